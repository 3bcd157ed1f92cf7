"""Finding the folder in which Foundry looks for modules."""

import json
import os
import sys
from pathlib import Path

import platformdirs

from bridge.errors import Refusal
from bridge.inputs import files, limits

_WHERE = "Foundry shows its User Data Path under Configure on the setup screen; give that after --install"
_PORTABLE = "For the portable build, that is the folder that holds App and Data"


def _moved_to(root: Path) -> Path | None:
    """The User Data Path that a folder's options name, if that is another folder."""
    options = root / "Config" / "options.json"
    if not options.is_file():
        return None
    with files.about(options):
        try:
            named = root / (json.loads(files.read_text(options, limits.FILE_BYTES))["dataPath"] or "")
        except (ValueError, KeyError, TypeError):
            raise Refusal(f"has no readable dataPath. {_WHERE}") from None
    return None if named.resolve() == root.resolve() else named


def _checked(root: Path, why: str) -> tuple[Path, str]:
    if not (root / "Data").is_dir():
        raise Refusal(f"{root}: {why}, but Foundry does not use it: it has no Data folder. {_WHERE}. {_PORTABLE}")
    return root / "Data" / "modules", why


def _from_given(folder: Path) -> tuple[Path, str]:
    """The modules folder at or under a folder that the user named, and why it is taken to be that one.

    The folder may be the User Data Path, its Data or modules folder, or the App folder of a portable build.
    """
    if not folder.is_dir():
        raise Refusal(f"{folder}: is not a folder. {_WHERE}")
    folder, why = folder.resolve(), "you named this folder"
    if folder.name.casefold() == "modules" and (folder.parent.name == "Data" or (folder.parent / "worlds").is_dir()):
        return folder, why
    if (folder / "worlds").is_dir() and not (folder / "Data").is_dir():  # a host's own name for Data
        return folder / "modules", why
    root = folder.parent if folder.name in ("Data", "App") else folder
    # The options of a folder that was copied, or is mounted into a container, name a path that is not here.
    if (moved := _moved_to(root)) and (moved / "Data").is_dir():
        return _checked(moved, f"the options in {root} name this folder")
    return _checked(root, why)


def modules_folder(given: Path | None) -> tuple[Path, str]:
    """Foundry's modules folder, and why it is taken to be that one."""
    if given:
        return _from_given(given)
    if chosen := os.environ.get("FOUNDRY_VTT_DATA_PATH"):
        return _checked(Path(chosen), "FOUNDRY_VTT_DATA_PATH names this folder")
    usual = platformdirs.user_data_path("FoundryVTT", appauthor=False)
    for root in (usual, *([Path.home() / "FoundryVTT"] if sys.platform == "linux" else [])):
        if moved := _moved_to(root):
            return _checked(moved, f"the options in {root} name this folder")
        if (root / "Config" / "options.json").is_file() or any((root / "Data").glob("worlds/*/world.json")):
            return _checked(root, "it is Foundry's usual folder on this computer")
    raise Refusal(f"{usual}: Foundry has not been run from its usual folder. {_WHERE}. {_PORTABLE}")
