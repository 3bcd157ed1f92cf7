"""The options that say where a scene's background is."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from bridge.cli.foundry_folder import modules_folder
from bridge.errors import Refusal
from bridge.inputs import files
from bridge.scene.backgrounds import read_image
from bridge.viewer.backgrounds import Backgrounds

DataFolder = Annotated[
    Path | None, typer.Option("--data", metavar="DIR", help="Foundry's User Data Path, for the scene's background.")
]
GivenPicture = Annotated[Path | None, typer.Option("--picture", metavar="FILE", help="A picture of the whole map.")]


def _data_folder(given: Path | None, opened: Path) -> Path | None:
    """Return Foundry's Data folder: the one that is named, or that holds the opened file, or the usual one."""
    if given:
        if not given.is_dir():
            raise Refusal(f"--data: {given} is not a folder; Foundry shows its User Data Path under Configure")
        with suppress(Refusal):
            return modules_folder(given)[0].parent
        return given
    for folder in opened.resolve().parents:
        if folder.name == "Data" and any((folder / name).is_dir() for name in ("worlds", "modules")):
            return folder
    with suppress(Refusal):
        return modules_folder(None)[0].parent
    return None


def backgrounds(data: Path | None, picture: Path | None, opened: Path) -> Backgrounds:
    """Return what the two options say, for no scene yet."""
    with files.about(picture or opened):
        given = read_image(picture) if picture else None
    return Backgrounds(folder=_data_folder(data, opened), given=given)
