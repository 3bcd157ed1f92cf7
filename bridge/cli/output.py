"""Writing the file that a flag names, without losing what a user keeps."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from bridge.cli.terminal import say
from bridge.errors import Refusal
from bridge.inputs import files
from bridge.replay import reader
from bridge.scene.exports import SceneFile


def _what_would_be_lost(path: Path) -> str | None:
    with path.open("rb") as file:
        if reader.header_of(file) is not None:
            is_a_cut = len(list(islice(file, 3))) == 2
            return None if is_a_cut else "a scene log"
    with suppress(Refusal):
        if any(SceneFile(path)):
            return "a scene"
    return "a file of rules or a character" if path.suffix.casefold() == ".toml" else None


def check_output(path: Path, sources: Sequence[Path] = ()) -> None:
    """Refuse to write over a file that would be lost. An earlier page, cut or zip may be replaced."""
    with files.about(path):
        if not path.is_file():
            return
        if any(source.exists() and path.samefile(source) for source in sources):
            raise Refusal("is the file being read; choose another name for the output")
        if what := _what_would_be_lost(path):
            raise Refusal(f"is {what}, and would be lost; choose another name for the output")


def write_output(path: Path, content: bytes, sources: list[Path]) -> None:
    check_output(path, sources)
    with files.about(path):
        path.write_bytes(content)
    say(f"Wrote {path}")
