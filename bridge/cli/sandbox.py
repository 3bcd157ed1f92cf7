"""`sandbox`."""

import asyncio
import secrets
import sys
import webbrowser
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Annotated

import typer

from bridge.cli import scenes, settings
from bridge.cli.listening import run_until_stopped
from bridge.cli.logs import chosen_logs, steps_of
from bridge.cli.replay_options import Numbers
from bridge.cli.terminal import say
from bridge.cli.view import is_log, logs_viewed
from bridge.engine import Engine
from bridge.errors import Refusal
from bridge.inputs import files
from bridge.replay.player import WhatIf
from bridge.replay.selection import Selection, number_ranges
from bridge.sandbox import openings
from bridge.sandbox.server import HOST, SandboxServer, sandbox_page
from bridge.sandbox.session import Session
from bridge.viewer.attacks import Viewer

_DEMO = "starship.json"


def _at_attack(logs: list[Path], what_if: WhatIf, number: int) -> openings.Opening:
    with steps_of(logs, Selection(), what_if) as steps:
        return openings.at_attack(steps, number)


def _on_logs(logs: list[Path], selection: Selection, what_if: WhatIf, key: str) -> tuple[Session, Viewer]:
    """A sandbox and a viewer for some logs. Logs without attacks open on the last scene that they hold."""
    viewer, engine = logs_viewed(logs, selection, what_if)
    if viewer.frames[0].get("number"):
        return Session(key, None, partial(_at_attack, logs, what_if)), viewer
    return Session(key, openings.on_scene(list(engine.geometries.values())[-1], engine)), Viewer()


async def _listen(server: SandboxServer, port: int, stop: asyncio.Event, *, opens_browser: bool) -> None:
    async with server.listening(port) as address:
        say("The sandbox is at this address, for this computer only:")
        say()
        say(f"    {address}")
        say()
        say("Leave this window open. Ctrl-C stops the sandbox; to keep your work, click Save log on the page first.")
        sys.stdout.flush()
        if opens_browser:  # some browsers do not return until they are closed
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        await stop.wait()


def sandbox(
    source: Annotated[
        Path | None,
        typer.Argument(metavar="[SCENE_OR_LOG]", help="A scene, a log or a folder of logs. By default, a demo."),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 0,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    which: scenes.WhichScene = None,
    attack: Numbers = None,
    rules: settings.Rules = None,
    diagonals: scenes.Diagonals = 0,
) -> None:
    """Drag tokens and watch the answer change, with no Foundry. The file is never changed."""
    key, house = secrets.token_hex(16), settings.house(rules)
    paths = chosen_logs([source or files.bundled("scenes") / _DEMO], None, every_evening=False)
    if is_log(paths[0]):
        if diagonals:
            raise Refusal("--diagonals: is for a scene; a log holds its own rule")
        selection = Selection(scene=which, numbers=number_ranges(attack) if attack else ())
        session, viewer = _on_logs(paths, selection, WhatIf(rules=house.rulesets), key)
    else:
        if attack:
            raise Refusal(f"--attack: is for a log, and {paths[0]} is none")
        scene = scenes.load(engine := Engine(house), paths[0], scenes.stored_in(paths[0], which), diagonals)
        session, viewer = Session(key, openings.on_scene(engine.geometry_of(scene.settings.id), engine)), Viewer()
    server = SandboxServer(session, sandbox_page(paths[0].name, viewer.data()), key)
    run_until_stopped(partial(_listen, server, port, opens_browser=not no_browser), HOST, port)
