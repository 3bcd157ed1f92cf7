"""Builds the module's `engine` folder: Pyodide, the Python packages, and their licences."""

import hashlib
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from bridge.cli.module_files import BUILT_ENGINE, engine_sources, engine_versions, source_fingerprint
from bridge.errors import Refusal

HERE = Path(__file__).parent
NODE_MODULES = HERE.parent / "node_modules"
PYODIDE = NODE_MODULES / "pyodide"

_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
#: pydantic's copy of its old version, which nothing here imports; and type stubs.
_UNUSED = re.compile(r"pydantic/v1/.*|.*\.pyi")
_LICENCE = re.compile(r"[^/]+\.dist-info/(licenses|sboms)/.+")


def _download_wheels(folder: Path) -> list[Path]:
    """Download the wheels for the Python and the platform that this Pyodide is."""
    info = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    target = ["--platform", f"pyemscripten_{info['abi_version']}_wasm32", "--python-version", info["python"]]
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--require-hashes"]
    wanted = ["--only-binary=:all:", "--requirement", str(HERE / "wheels.txt"), "--dest", str(folder)]
    if subprocess.call([*pip, *target, *wanted]):
        raise Refusal("the Python packages could not be downloaded; pip says why above")
    return sorted(folder.glob("*.whl"))


def _unpack(wheel: Path, packages: Path, licences: Path) -> None:
    with ZipFile(wheel) as archive:
        for name in archive.namelist():
            if _LICENCE.fullmatch(name):
                folder = licences / wheel.name.partition("-")[0]
                folder.mkdir(exist_ok=True)
                (folder / Path(name).name).write_bytes(archive.read(name))
            elif ".dist-info/" not in name and not _UNUSED.fullmatch(name):
                archive.extract(name, packages)


def _write_notices(licences: Path) -> None:
    """Write the notices, and the text of each licence that they name."""
    notices = shutil.copyfile(HERE / "NOTICES.txt", licences / "NOTICES.txt").read_text(encoding="utf-8")
    for name in re.findall(r"\[(.+?)\]", notices):
        licence = json.loads((NODE_MODULES / "spdx-license-list" / "licenses" / f"{name}.json").read_bytes())
        (licences / f"{name}.txt").write_text(licence["licenseText"], encoding="utf-8")


def _recipe_fingerprint() -> str:
    """A hash that changes with the pinned versions, and with this way of building."""
    files = [*sorted(path for path in HERE.iterdir() if path.is_file()), HERE.parent / "package-lock.json"]
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


def _build(scratch: Path, fingerprints: dict[str, str]) -> Path:
    engine, packages = scratch / "engine", scratch / "packages"
    (licences := engine / "licences").mkdir(parents=True)
    _write_notices(licences)
    for name in _PYODIDE_FILES:
        shutil.copyfile(PYODIDE / name, engine / name)
    wheels = _download_wheels(scratch / "wheels")
    for wheel in wheels:
        _unpack(wheel, packages, licences)
    for name, path in engine_sources().items():
        (packages / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, packages / name)
    subprocess.run(["node", HERE / "run-in-pyodide.js", scratch, HERE / "precompile.py"], check=True)

    versions = {"pyodide": json.loads((PYODIDE / "package.json").read_bytes())["version"]}
    versions |= {name: version for name, version, *_ in (wheel.name.split("-") for wheel in wheels)}
    (engine / "versions.json").write_text(json.dumps(versions | fingerprints, indent=2), encoding="utf-8")
    return engine


def build_engine() -> None:
    """Build the browser's engine into BUILT_ENGINE, unless what is there is up to date."""
    fingerprints = {"source": source_fingerprint(), "recipe": _recipe_fingerprint()}
    if engine_versions(BUILT_ENGINE).items() >= fingerprints.items():
        return
    print("Building the engine for the browser.", file=sys.stderr)
    BUILT_ENGINE.parent.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=BUILT_ENGINE.parent) as scratch:
        engine = _build(Path(scratch), fingerprints)
        shutil.rmtree(BUILT_ENGINE, ignore_errors=True)
        engine.rename(BUILT_ENGINE)


if __name__ == "__main__":
    build_engine()
