"""`replay` and `demo`."""

from pathlib import Path
from typing import Annotated

import typer

from bridge.cli import report, settings
from bridge.cli.logs import chosen_logs, steps_of
from bridge.cli.output import write_output
from bridge.cli.replay_options import DEFAULT_LOGS, Every, LogDir, Numbers, SceneName, Token, what_if_of
from bridge.cli.terminal import AsJson, complain
from bridge.errors import Refusal
from bridge.inputs import files
from bridge.replay.cut import cut
from bridge.replay.player import WhatIf
from bridge.replay.selection import Selection, number_ranges


def _cut_out(paths: list[Path], selection: Selection, out: Path) -> None:
    if sum(map(len, selection.numbers)) != 1:
        raise Refusal("--cut: needs --attack with one number")
    with steps_of(paths, selection) as steps:
        if (step := next(steps, None)) is None:
            raise Refusal(f"{paths[-1]}: has no attack {selection.numbers[0][0]}")
        content = cut(step)
    write_output(out, content, paths)


def replay(
    logs: Annotated[list[Path] | None, typer.Argument(metavar="[LOG]...", help=DEFAULT_LOGS)] = None,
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
    what_if = what_if_of(ruleset, rules, weapon=weapon, actor=actor, options=options)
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
    name: Annotated[str, typer.Argument(metavar="[NAME]", help="starship, camp, hex-field or grenade.")] = "starship",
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
        from bridge.cli.view import view  # here, since the table needs none of the libraries that draw

        view([logs[name]], out=out)
    else:
        replay([logs[name]], as_json=as_json)
