"""The options that say where a scene's background is."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from bridge.cli.foundry_folder import modules_folder
from bridge.errors import Refusal
from bridge.inputs import files
from bridge.scene.backgrounds import Image, read_image

DataFolder = Annotated[
    Path | None, typer.Option("--data", metavar="DIR", help="Foundry's User Data Path, for the scene's background.")
]
GivenPicture = Annotated[Path | None, typer.Option("--picture", metavar="FILE", help="A picture of the whole map.")]


def data_folder(given: Path | None, opened: Path) -> Path | None:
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


def given_image(path: Path | None) -> Image | None:
    if path is None:
        return None
    with files.about(path):
        return read_image(path)
