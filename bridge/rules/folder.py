"""A folder of house-rule files, read again when they change."""

from pathlib import Path

from bridge.errors import Refusal
from bridge.inputs import files, limits
from bridge.inputs.mistakes import Mistake
from bridge.inputs.models import Json
from bridge.rules.base import Ruleset
from bridge.rules.catalogue import house_rules_from_text


def _read(path: Path) -> Ruleset:
    with files.about(path):
        if path.suffix.lower() != ".toml":  # Notepad adds this, and Explorer hides it
            raise Mistake("txtEnding").refusal()
        try:
            return house_rules_from_text(path.stem, files.read_text(path, limits.FILE_BYTES))
        except (Refusal, OSError):
            raise
        except Exception as error:  # whatever one file does, the others go on being read
            raise Refusal(f"cannot be read: {error}") from None


def _shown(text: object) -> str:
    """A text that can be sent and logged, whatever bytes a file's name has."""
    return str(text).encode(errors="backslashreplace").decode()


class RuleFolder:
    """A file with a mistake keeps its last good rules in force."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._seen: dict[Path, tuple[int, int]] = {}
        self._good: dict[Path, Ruleset] = {}
        self._problems: dict[Path, Refusal] = {}
        with files.about(folder):
            self._update(self._listing())

    @property
    def rulesets(self) -> dict[str, Ruleset]:
        return {ruleset.name: ruleset for ruleset in self._good.values()}

    @property
    def problems(self) -> tuple[str, ...]:
        """One line for each file that has a mistake."""
        return tuple(map(_shown, self._problems.values()))

    @property
    def faults(self) -> tuple[Json, ...]:
        """The same mistakes as keys, each with its file."""
        return tuple({"file": _shown(path.name), **refusal.keys()} for path, refusal in self._problems.items())

    def _listing(self) -> dict[Path, tuple[int, int]]:
        paths = [path for path in sorted(self._folder.iterdir()) if path.name.lower().endswith((".toml", ".toml.txt"))]
        stats = {path: path.stat() for path in paths if path.is_file() and not path.name.startswith(".")}
        return {path: (stat.st_mtime_ns, stat.st_size) for path, stat in stats.items()}

    def _update(self, listing: dict[Path, tuple[int, int]]) -> None:
        self._good = {path: ruleset for path, ruleset in self._good.items() if path in listing}
        self._problems = {
            path: fault for path, fault in self._problems.items() if listing.get(path) == self._seen[path]
        }
        for path in [path for path in listing if listing[path] != self._seen.get(path)]:
            try:
                self._good[path] = _read(path)
            except Refusal as refusal:
                self._problems[path] = refusal
        self._seen = listing

    def refresh(self) -> bool:
        """Whether anything changed."""
        try:
            listing = self._listing()
        except OSError:  # an editor is replacing a file, or the drive is away: look again next time
            return False
        if listing == self._seen:
            return False
        self._update(listing)
        return True
