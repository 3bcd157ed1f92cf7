"""`replay`, `demo` and `view`."""

from pathlib import Path
from typing import Annotated

import typer

from bridge.cli import report, scenes, settings
from bridge.cli.logs import chosen_logs, steps_of
from bridge.cli.output import check_output
from bridge.cli.terminal import AsJson, complain, say
from bridge.engine import Engine
from bridge.errors import Refusal, quoted
from bridge.inputs import files
from bridge.replay import reader
from bridge.replay.cut import cut
from bridge.replay.player import WhatIf
from bridge.replay.selection import Selection, number_ranges
from bridge.viewer.attacks import MOST_ATTACKS, Viewer
from bridge.viewer.html import viewer_page

Token = Annotated[str | None, typer.Option("--token", metavar="NAME", help="Only attacks by or on this token.")]
SceneName = Annotated[str | None, typer.Option("--scene", metavar="NAME", help="Only attacks on this scene.")]
Numbers = Annotated[str | None, typer.Option("--attack", metavar="N", help="Only these attacks, such as 3 or 3,7-9.")]
LogDir = Annotated[Path | None, typer.Option("--log-dir", metavar="DIR", help="Where to look if no log is named.")]
Every = Annotated[bool, typer.Option("--all", help="Take every log in the folder, not only the last evening's.")]
_DEFAULT_LOGS = "Logs or a folder. By default, the last evening with attacks."


def _write(path: Path, content: bytes, sources: list[Path]) -> None:
    check_output(path, sources)
    with files.about(path):
        path.write_bytes(content)
    say(f"Wrote {path}")


def _what_if(ruleset: str | None, rules: Path | None, **given: list[str] | None) -> WhatIf:
    house = settings.house(rules)
    fields = {part: settings.fields(part, entries, house) for part, entries in given.items() if entries}
    return WhatIf(ruleset, fields, house.rulesets)


def _cut_out(paths: list[Path], selection: Selection, out: Path) -> None:
    if sum(map(len, selection.numbers)) != 1:
        raise Refusal("--cut: needs --attack with one number")
    with steps_of(paths, selection) as steps:
        if (step := next(steps, None)) is None:
            raise Refusal(f"{paths[-1]}: has no attack {selection.numbers[0][0]}")
        content = cut(step)
    _write(out, content, paths)


def replay(
    logs: Annotated[list[Path] | None, typer.Argument(metavar="[LOG]...", help=_DEFAULT_LOGS)] = None,
    token: Token = None,
    scene: SceneName = None,
    attack: Numbers = None,
    ruleset: settings.Ruleset = None,
    options: settings.Options = None,
    weapon: settings.Weapon = None,
    actor: settings.Actor = None,
    rules: settings.Rules = None,
    cut_to: Annotated[
        Path | None, typer.Option("--cut", metavar="FILE", help="Write one --attack as a small log without names.")
    ] = None,
    log_dir: LogDir = None,
    every_evening: Every = False,
    as_json: AsJson = False,
) -> None:
    """Compute scene logs again, and show where the answers differ.

    --ruleset, --option, --weapon, --actor and --rules ask what would have changed with other settings.
    """
    selection = Selection(token, scene, number_ranges(attack) if attack else ())
    what_if = _what_if(ruleset, rules, weapon=weapon, actor=actor, options=options)
    paths = chosen_logs(logs, log_dir, every_evening=every_evening)
    if cut_to:
        if rules or what_if != WhatIf():
            raise Refusal("--cut: writes the attack as it was played, and takes no other settings")
        return _cut_out(paths, selection, cut_to)
    with steps_of(paths, selection, what_if) as steps:
        tally = report.as_json(steps) if as_json else report.as_table(steps, merges=not selection.numbers)
    if selection.narrows and not tally.attacks:
        complain("no attack matches; a token or scene is given by its id or its whole name")
    raise typer.Exit(1 if tally.differing else 0)


def demo(
    name: Annotated[str, typer.Argument(metavar="[NAME]", help="starship, camp or hex-field.")] = "starship",
    out: Annotated[
        Path | None, typer.Option("--out", metavar="FILE.html", help="Write it as a map page instead.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Replay a bundled fight. It needs no Foundry."""
    logs = {path.stem: path for path in sorted(files.bundled("scenes").glob("*.jsonl"))}
    if name not in logs:
        raise Refusal(f"the demos are {', '.join(logs)}")
    if out:
        view([logs[name]], out=out)
    else:
        replay([logs[name]], as_json=as_json)


def _has_lost_its_start(path: Path) -> bool:
    with files.about(path), path.open("rb") as file:
        return bool((reader.header_of(file) or {}).get("olderDropped"))


def logs_viewed(paths: list[Path], selection: Selection, what_if: WhatIf) -> tuple[Viewer, Engine]:
    """A frame for each selected attack; without attacks, one for each scene. The engine is as the logs leave it."""
    viewer, last = Viewer(), None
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
    return viewer, last.engine


def is_log(path: Path) -> bool:
    with files.about(path), path.open("rb") as file:
        return path.suffix == ".jsonl" or reader.header_of(file) is not None


def _scene_viewed(path: Path, selection: Selection, what_if: WhatIf) -> Viewer:
    engine, viewer = Engine(), Viewer()
    scene = scenes.load(engine, path)
    with files.about(path):
        if selection.numbers or what_if != WhatIf():
            raise Refusal("is a scene and has no attacks to choose or to compute again; try the command sandbox")
        if selection.scene and not selection.is_about(scene.settings):
            raise Refusal(f"is the scene {quoted(scene.settings.name)}, not {quoted(selection.scene)}")
        found = scenes.token_named(scene, selection.token) if selection.token else None
    viewer.add_scene(engine.geometry_of(scene.settings.id), found)
    return viewer


def _supposition(what_if: WhatIf) -> str:
    parts = [f"ruleset {what_if.ruleset}"] if what_if.ruleset else []
    parts += [f"{name}={value}" for fields in what_if.fields.values() for name, value in fields.items()]
    return ", ".join([*parts, *(f"house rules {name}" for name in what_if.rules)])


def view(
    sources: Annotated[list[Path] | None, typer.Argument(metavar="[LOG... | SCENE]", help=_DEFAULT_LOGS)] = None,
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
) -> None:
    """Write a page that shows the attacks of logs, or a scene, on a map.

    With --ruleset, --option, --weapon, --actor or --rules, it marks the attacks whose totals would change.
    """
    selection = Selection(token, scene, number_ranges(attack) if attack else ())
    what_if = _what_if(ruleset, rules, weapon=weapon, actor=actor, options=options)
    paths = chosen_logs(sources, log_dir, every_evening=every_evening)
    if len(paths) > 1 or is_log(paths[0]):
        viewer, _ = logs_viewed(paths, selection, what_if)
    else:
        viewer = _scene_viewed(paths[0], selection, what_if)
    if supposition := _supposition(what_if):
        viewer.notices.append(f"What if: {supposition}.")
    _write(out, viewer_page(paths[0].name, viewer.data()), paths)
