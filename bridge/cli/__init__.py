"""The `dps-bridge` command. docs/commands.md is its reference."""

import io
import sys
from importlib import import_module
from typing import Annotated

import typer

from bridge import __version__
from bridge.cli.terminal import complain
from bridge.errors import Refusal

#: The module that has each command's function, in the order of the help.
_COMMANDS = {
    "demo": "replay",
    "sandbox": "sandbox",
    "serve": "serve",
    "module": "module",
    "measure": "scenes",
    "area": "area",
    "replay": "replay",
    "view": "view",
    "check": "check",
    "rules": "rules",
    "heat": "heat",
    "convert": "convert",
}


def overview(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False
) -> None:
    """Range and light modifiers for Foundry VTT. Try the command sandbox or demo."""
    if version or context.invoked_subcommand is None:
        print(f"dps-bridge {__version__}" if version else context.get_help())
        raise typer.Exit


def _app_for(arguments: list[str]) -> typer.Typer:
    """Has only the command that is named, since importing them all takes longer than most of them run."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(overview)
    for name in [first for first in arguments[:1] if first in _COMMANDS] or _COMMANDS:
        app.command()(getattr(import_module(f"bridge.cli.{_COMMANDS[name]}"), name))
    return app


def main() -> None:
    """Run a command. Input that cannot be used gets one line and the exit status 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a redirected Windows console cannot encode every name
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        sys.exit(_app_for(sys.argv[1:])(prog_name="dps-bridge", standalone_mode=False))
    except Refusal as refusal:
        complain(str(refusal))
    except typer.TyperException as mistake:
        complain(f"{mistake.format_message().rstrip('.')}. See --help.")
    except typer.Abort:
        sys.exit(130)
    sys.exit(2)
