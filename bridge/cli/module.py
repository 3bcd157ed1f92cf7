"""`module`: deliver the Foundry module."""

from pathlib import Path
from typing import Annotated

import typer

from bridge.cli import module_files
from bridge.cli.foundry_folder import modules_folder
from bridge.cli.output import check_output
from bridge.cli.terminal import say
from bridge.errors import Refusal
from bridge.inputs import files

_ID = "dps-bridge"


def _contents(*engines: Path) -> dict[str, bytes]:
    """The module's files, with the first of some engines that fits this program.

    An older engine could answer otherwise than the server.
    """
    engine = next(filter(module_files.is_current, engines), None)
    if engine:
        say("The built-in engine is included, so the server is optional.")
    elif any(map(module_files.engine_versions, engines)):
        say("The built-in engine is of another version and is left out, so this copy needs the server.")
        say("To have it again, install the module's release, or build it with: run.py release --out dist")
    else:
        say("This copy has no built-in engine, so it needs the server.")
    return module_files.contents(engine)


def _install(given: Path | None) -> None:
    modules, why = modules_folder(given)
    target = modules / _ID
    with files.about(target):
        for name, content in _contents(module_files.BUILT_ENGINE, target / "engine").items():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            (target / name).write_bytes(content)
    worlds = sorted(path.parent.name for path in modules.parent.glob("worlds/*/world.json"))
    say(f"Installed in {target}, because {why}.")
    say(f"The worlds in that folder: {', '.join(worlds) or 'none'}.")
    say("If yours is not among them, as with a portable build, give its User Data Path after --install.")
    say("Restart Foundry, and enable DPS Bridge under Manage Modules in your world.")


def module(
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="Foundry's User Data Path, for --install.")
    ] = None,
    install: Annotated[bool, typer.Option("--install", help="Copy the module into Foundry's data folder.")] = False,
    zip_file: Annotated[
        Path | None, typer.Option("--zip", metavar="FILE", help="Write a zip for a hosted game.")
    ] = None,
) -> None:
    """Install the Foundry module, or write it as a zip."""
    if not (install or zip_file) or (folder and not install):
        raise Refusal("give --install [DIR] or --zip FILE")
    if install:
        _install(folder)
    if zip_file:
        check_output(zip_file)
        with files.about(zip_file):
            module_files.write_zip(zip_file, _contents(module_files.BUILT_ENGINE))
        say(f"Wrote {zip_file}")
