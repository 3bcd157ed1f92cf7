"""The files of the Foundry module, with or without the built-in engine."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from bridge.inputs import terms
from bridge.inputs.files import bundled

_PACKAGE = Path(__file__).parent.parent
#: Where `run.py release` leaves the engine in a checkout.
BUILT_ENGINE = _PACKAGE.parent / "dist" / "engine"

_SHIPPED = ("module.json", "scripts/**/*.js", "scripts/**/*.json", "styles/*.css", "lang/*.json", "engine/*.json")
_NOT_IN_THE_BROWSER = ("bridge/cli/", "bridge/sandbox/", "bridge/viewer/")
_READABLE_FILE = 0o100644 << 16


def engine_sources() -> dict[str, Path]:
    """The files of this package that go into the built-in engine, by their names there."""
    paths = (path for pattern in ("*.py", "*.toml") for path in _PACKAGE.rglob(pattern))
    named = {path.relative_to(_PACKAGE.parent).as_posix(): path for path in paths}
    shared = (terms.MANIFEST, *terms.english_files())
    named |= {f"bridge/bundled/foundry-module/{name}": bundled("foundry-module") / name for name in shared}
    return {name: named[name] for name in sorted(named) if not name.startswith(_NOT_IN_THE_BROWSER)}


def source_fingerprint() -> str:
    """A hash that is the same for two copies of this package whose engines give the same answers."""
    texts = [(name, path.read_text(encoding="utf-8")) for name, path in engine_sources().items()]
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()


def engine_versions(folder: Path) -> dict[str, str]:
    """What the engine in a folder was built from; nothing where there is none."""
    try:
        return dict(json.loads((folder / "versions.json").read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def is_current(engine: Path) -> bool:
    """Whether a folder holds an engine that was built from this very package."""
    return engine_versions(engine).get("source") == source_fingerprint()


def contents(engine: Path | None) -> dict[str, bytes]:
    """The module's files, by their names within it. Without an engine's folder, the module says that it has none."""
    source = bundled("foundry-module")
    paths = {path.relative_to(source).as_posix(): path for pattern in _SHIPPED for path in source.glob(pattern)}
    if engine:
        paths |= {f"engine/{path.relative_to(engine).as_posix()}": path for path in engine.rglob("*") if path.is_file()}
    return {name: paths[name].read_bytes() for name in sorted(paths)}


def write_zip(path: Path, files: Mapping[str, bytes]) -> None:
    """Write the module's files as a zip. They have no dates, so that the same files give the same zip."""
    with ZipFile(path, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)
            entry.external_attr = _READABLE_FILE
            archive.writestr(entry, content, ZIP_DEFLATED)
