"""Runs under Pyodide, since bytecode is for one version of Python. It packs /build/packages and the standard library.

Compiling is most of Pyodide's start. So each module that the engine imports goes in as bytecode. The others stay
source, which is smaller.
"""

import marshal
import sys
from collections.abc import Mapping
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

BUILD = Path("/build")
PACKAGES = BUILD / "packages"
#: The rest of a bytecode file's header: it says that there is no source to compare it with.
UNCHECKED = (1).to_bytes(4, "little") + bytes(8)


def pack(target: Path, files: Mapping[str, bytes], folder: str, imported: set[str | None]) -> None:
    """Zip some files, the imported ones as bytecode. They are by their names within `folder`."""
    with ZipFile(target, "w") as archive:
        for name, content in sorted(files.items()):
            if name.endswith(".py") and f"{folder}/{name}" in imported:
                code = compile(content, name, "exec", dont_inherit=True)
                name, content = f"{name}c", MAGIC_NUMBER + UNCHECKED + marshal.dumps(code)
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, 9)


def main() -> None:
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(PACKAGES))
    import_module("bridge.hosts.browser").BrowserEngine().answer('{"type": "rulesets"}')
    imported = {getattr(module, "__file__", None) for module in sys.modules.values()}

    packages = {str(path.relative_to(PACKAGES)): path.read_bytes() for path in PACKAGES.rglob("*") if path.is_file()}
    pack(BUILD / "engine" / "packages.zip", packages, str(PACKAGES), imported)
    library = next(entry for entry in sys.path if entry.endswith(".zip"))
    with ZipFile(library) as archive:
        standard = {name: archive.read(name) for name in archive.namelist()}
    pack(BUILD / "engine" / "python_stdlib.zip", standard, library, imported)


if __name__ == "__main__":
    main()
