"""`rules`."""

from pathlib import Path
from typing import Annotated

import typer

from bridge.cli.terminal import AsJson, fields_of, say, say_json
from bridge.engine import Engine, HouseRules
from bridge.errors import Refusal
from bridge.rules import catalogue
from bridge.rules.folder import RuleFolder
from bridge.rules.starters import starters
from bridge.rules.tables import packaged_text


def rules(
    folder: Annotated[Path | None, typer.Argument(metavar="[DIR]", help="A folder of house-rule files.")] = None,
    show: Annotated[
        str | None, typer.Option(metavar="NAME", help="Print a built-in table, a worked example, or `coda` to fill in.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the rulesets, and the mistakes in a folder of house rules."""
    if show:
        texts = starters() | {game: f'extends = "{game}"\n{packaged_text(game)}' for game in catalogue.GAMES}
        if show not in texts:
            raise Refusal(f"--show: should be one of {', '.join(texts)}")
        print(texts[show], end="")
        return
    loaded = folder and RuleFolder(folder)
    reply = Engine(HouseRules(loaded.rulesets, loaded.problems, loaded.faults) if loaded else None).ask(
        {"type": "rulesets"}
    )
    if as_json:
        say_json(fields_of(reply))
    else:
        for ruleset in reply["rulesets"]:
            extends = f" (extends {ruleset['extends']})" if ruleset["extends"] not in (None, ruleset["name"]) else ""
            say(f"{ruleset['name']:<16} {ruleset['title']}{extends}")
        for problem in reply["problems"]:
            say(problem)
    raise typer.Exit(1 if reply["problems"] else 0)
