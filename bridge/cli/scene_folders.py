"""Which files of a folder may hold scenes."""

import os
from contextlib import suppress
from glob import glob
from pathlib import Path

from bridge.scene import universal_vtt
from bridge.scene.exports import YAML_SUFFIXES, is_level_db

NAME_A_FILE = "is a folder; name a file in it. The command check lists its scenes"
_SUFFIXES = (".json", ".db", *universal_vtt.SUFFIXES)
#: Windows keeps its previews in the first, and it is no pack.
_PASSED_OVER = ("thumbs.db", "node_modules")


def _is_wanted(name: str) -> bool:
    return not name.startswith(".") and name.casefold() not in _PASSED_OVER


def may_hold_scenes(path: Path) -> bool:
    """Of a folder's YAML files, only those with walls are worth their remedy."""
    if path.suffix.casefold() in YAML_SUFFIXES:
        with suppress(OSError), path.open("rb") as file:
            return any(line.lstrip().startswith(b"walls:") for line in file)
    return path.suffix.casefold() in _SUFFIXES


def scene_files_in(path: Path) -> list[Path]:
    """Return the files and LevelDB packs in a folder and below it; or what a pattern matches; or the path itself.

    Windows leaves a pattern such as *.json to the program.
    """
    if not os.path.lexists(path) and (matches := sorted(glob(str(path)))):  # noqa: PTH207
        return [found for match in matches for found in scene_files_in(Path(match))]
    if not path.is_dir():
        return [path]
    found = []
    for folder, subfolders, names in os.walk(path):
        if is_level_db(Path(folder)):
            found.append(Path(folder))
        subfolders[:] = sorted(filter(_is_wanted, subfolders))
        found += filter(may_hold_scenes, (Path(folder, name) for name in sorted(filter(_is_wanted, names))))
    return found
