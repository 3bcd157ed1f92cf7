"""`view`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from bridge.cli import pictures, scenes, settings
from bridge.cli.logs import chosen_logs, steps_of
from bridge.cli.output import write_output
from bridge.cli.replay_options import DEFAULT_LOGS, Every, LogDir, Numbers, SceneName, Token, what_if_of
from bridge.cli.terminal import complain
from bridge.engine import Engine
from bridge.errors import Refusal
from bridge.inputs import files
from bridge.replay import reader
from bridge.replay.player import WhatIf
from bridge.replay.selection import Selection, number_ranges
from bridge.sandbox.saving import SavedFight, fight_saved_in
from bridge.viewer.attacks import MOST_ATTACKS, Viewer
from bridge.viewer.backgrounds import Backgrounds, BackgroundsOf, without_backgrounds
from bridge.viewer.html import viewer_page


def _has_lost_its_start(path: Path) -> bool:
    with files.about(path), path.open("rb") as file:
        return bool((reader.header_of(file) or {}).get("olderDropped"))


def logs_viewed(
    paths: list[Path], selection: Selection, what_if: WhatIf, backgrounds_of: BackgroundsOf = without_backgrounds
) -> tuple[Viewer, Engine]:
    """A frame for each selected attack; without attacks, one for each scene. The engine is as the logs leave it."""
    viewer, last = Viewer(backgrounds_of), None
    with steps_of(paths, selection, what_if) as steps:
        for last in steps:
            if last.number:
                if len(viewer.frames) == MOST_ATTACKS:
                    held = f"the page holds the first {MOST_ATTACKS:,} attacks only"
                    advice = f"--attack {last.number}-{last.number + MOST_ATTACKS - 1} gives the next"
                    complain(f"warning: {held}; {advice}")
                    viewer.notices.append(f"{held.capitalize()}; {advice}.")
                    break
                viewer.add_attack(last)
            viewer.add_roll(last)
        if not viewer.frames and last and not selection.narrows:
            for geometry in last.engine.geometries.values():
                viewer.add_scene(geometry)
        if not viewer.frames or not last:
            cause = "has no attack that matches" if selection.narrows else "holds no attack and no scene"
            raise Refusal(f"{paths[-1]}: {cause}")
    if any(map(_has_lost_its_start, paths)):
        viewer.notices.append(f"{reader.OLDER_DROPPED.capitalize()}.")
    if len(viewer.scene_ids) > 1 and all(one.given for one in viewer.backgrounds):
        raise Refusal(f"--picture: fits one scene, and these are {len(viewer.scene_ids)}; choose one with --scene")
    return viewer, last.engine


def is_log(path: Path) -> bool:
    with files.about(path), path.open("rb") as file:
        return path.suffix == ".jsonl" or reader.header_of(file) is not None


def saved_fight(logs: list[Path]) -> SavedFight | None:
    with files.about(logs[-1]):
        return fight_saved_in(logs[-1])


def backgrounds_for_logs(saved: SavedFight | None, backgrounds: Backgrounds) -> BackgroundsOf:
    """Only a log that the sandbox has saved knows its scene's background."""
    source = saved.source(backgrounds) if saved else None
    return lambda scene: source.backgrounds if source and source.is_of(scene) else backgrounds


def _scene_viewed(path: Path, selection: Selection, what_if: WhatIf, backgrounds: Backgrounds) -> Viewer:
    engine, stored = Engine(), scenes.stored_in(path, selection.scene)
    scene = scenes.load(engine, path, stored)
    viewer = Viewer(lambda _: replace(backgrounds, scene=stored.data, embedded=stored.picture))
    with files.about(path):
        if selection.numbers or what_if != WhatIf():
            raise Refusal("is a scene and has no attacks to choose or to compute again; try the command sandbox")
        found = scenes.token_named(scene, selection.token) if selection.token else None
    viewer.add_scene(engine.geometry_of(scene.settings.id), found)
    return viewer


def _supposition(what_if: WhatIf) -> str:
    parts = [f"ruleset {what_if.ruleset}"] if what_if.ruleset else []
    parts += [f"{name}={value}" for fields in what_if.fields.values() for name, value in fields.items()]
    return ", ".join([*parts, *(f"house rules {name}" for name in what_if.rules)])


def view(
    sources: Annotated[list[Path] | None, typer.Argument(metavar="[LOG... | SCENE]", help=DEFAULT_LOGS)] = None,
    out: Annotated[Path, typer.Option("--out", metavar="FILE.html", help="The page to write.")] = Path(
        "dps-bridge-view.html"
    ),
    token: Token = None,
    scene: SceneName = None,
    attack: Numbers = None,
    ruleset: settings.Ruleset = None,
    options: settings.Options = None,
    weapon: settings.Weapon = None,
    actor: settings.Actor = None,
    rules: settings.Rules = None,
    log_dir: LogDir = None,
    every_evening: Every = False,
    data: pictures.DataFolder = None,
    picture: pictures.GivenPicture = None,
) -> None:
    """Write a page that shows the attacks of logs, or a scene, on a map.

    With --ruleset, --option, --weapon, --actor or --rules, it marks the attacks whose totals would change.
    """
    selection = Selection(token, scene, number_ranges(attack) if attack else ())
    what_if = what_if_of(ruleset, rules, weapon=weapon, actor=actor, options=options)
    paths = chosen_logs(sources, log_dir, every_evening=every_evening)
    backgrounds = pictures.backgrounds(data, picture, paths[0])
    if len(paths) > 1 or is_log(paths[0]):
        viewer, _ = logs_viewed(paths, selection, what_if, backgrounds_for_logs(saved_fight(paths), backgrounds))
    else:
        viewer = _scene_viewed(paths[0], selection, what_if, backgrounds)
    if supposition := _supposition(what_if):
        viewer.notices.append(f"What if: {supposition}.")
    write_output(out, viewer_page(paths[0].name, viewer.data()), [*paths, *filter(None, [picture])])
