"""`sandbox`."""

import asyncio
import secrets
import sys
import webbrowser
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Annotated

import typer

from bridge.cli import pictures, scenes, settings
from bridge.cli.listening import run_until_stopped
from bridge.cli.logs import chosen_logs, steps_of
from bridge.cli.replay_options import Numbers
from bridge.cli.terminal import say
from bridge.cli.view import backgrounds_for_logs, is_log, logs_viewed, saved_fight
from bridge.errors import Refusal
from bridge.inputs import files
from bridge.replay.player import WhatIf
from bridge.replay.selection import Selection, number_ranges
from bridge.sandbox.openings import Opener, Opening, at_attack
from bridge.sandbox.server import HOST, SandboxServer, sandbox_page
from bridge.sandbox.session import Session
from bridge.sandbox.suggestions import DEMO, SUGGESTIONS
from bridge.scene.backgrounds import read_image
from bridge.viewer.attacks import Viewer


def _at_attack(logs: list[Path], opener: Opener, saved: Opening | None, number: int) -> Opening:
    with steps_of(logs, Selection(), WhatIf(rules=opener.rulesets)) as steps:
        return at_attack(steps, number, opener.backgrounds, saved)


def _on_logs(logs: list[Path], selection: Selection, opener: Opener, key: str) -> tuple[Session, Viewer]:
    """A sandbox and a viewer for some logs.

    A saved fight opens as it was left, and other logs without attacks on the last scene that they hold.
    """
    saved = saved_fight(logs)
    backgrounds_of = backgrounds_for_logs(saved, opener.backgrounds)
    viewer, engine = logs_viewed(logs, selection, WhatIf(rules=opener.rulesets), backgrounds_of)
    with_logged_rules = replace(opener, rulesets=engine.rulesets)
    with files.about(logs[-1]):
        left = with_logged_rules.saved(saved) if saved else None
    if viewer.frames[0].get("number"):
        return Session(
            key, opener, None if selection.narrows else left, partial(_at_attack, logs, opener, left)
        ), viewer
    return Session(key, opener, left or with_logged_rules.logged(list(engine.geometries.values())[-1])), Viewer()


def _on_a_scene(path: Path, which: str | None, opener: Opener, key: str) -> Session:
    stored = scenes.stored_in(path, which)
    with files.about(path):
        return Session(key, opener, opener.stored(stored))


def _on_the_demo(opener: Opener, key: str) -> Session:
    path = files.bundled("scenes") / DEMO
    backgrounds = replace(opener.backgrounds, given=opener.backgrounds.given or read_image(path.with_suffix(".svg")))
    opening = replace(opener, backgrounds=backgrounds).stored(scenes.stored_in(path, None))
    return Session(key, opener, opening, suggestions=SUGGESTIONS)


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
        typer.Argument(
            metavar="[FILE]", help="A scene, pack, adventure, Universal VTT map or log. By default, a demo."
        ),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 0,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    which: scenes.WhichScene = None,
    attack: Numbers = None,
    rules: settings.Rules = None,
    diagonals: scenes.Diagonals = None,
    data: pictures.DataFolder = None,
    picture: pictures.GivenPicture = None,
) -> None:
    """Build a fight and watch the answers change, with no Foundry. The file is never changed."""
    key = secrets.token_hex(16)
    paths = chosen_logs([source or files.bundled("scenes") / DEMO], None, every_evening=False)
    opener = Opener(settings.house(rules).rulesets, pictures.backgrounds(data, picture, paths[0]), diagonals)
    if is_log(paths[0]):
        if diagonals:
            raise Refusal("--diagonals: is for a scene; a log holds its own rule")
        selection = Selection(scene=which, numbers=number_ranges(attack) if attack else ())
        session, viewer = _on_logs(paths, selection, replace(opener, diagonals=None), key)
    elif attack:
        raise Refusal(f"--attack: is for a log, and {paths[0]} is none")
    else:
        session, viewer = _on_a_scene(paths[0], which, opener, key) if source else _on_the_demo(opener, key), Viewer()
    server = SandboxServer(session, sandbox_page("Sandbox", viewer.data()), key)
    with closing(session):
        run_until_stopped(partial(_listen, server, port, opens_browser=not no_browser), HOST, port)
