"""The options of the commands that compute logs again."""

from pathlib import Path
from typing import Annotated

import typer

from bridge.cli import settings
from bridge.replay.player import WhatIf

Token = Annotated[
    str | None,
    typer.Option("--token", metavar="NAME", help="Only attacks by or on this token, and areas that it is in."),
]
SceneName = Annotated[str | None, typer.Option("--scene", metavar="NAME", help="Only this scene.")]
Numbers = Annotated[str | None, typer.Option("--attack", metavar="N", help="Only these attacks, such as 3 or 3,7-9.")]
LogDir = Annotated[Path | None, typer.Option("--log-dir", metavar="DIR", help="Where to look if no log is named.")]
Every = Annotated[bool, typer.Option("--all", help="Take every log in the folder, not only the last evening's.")]
DEFAULT_LOGS = "Logs or a folder. By default, the last evening with attacks."


def what_if_of(ruleset: str | None, rules: Path | None, **given: list[str] | None) -> WhatIf:
    house = settings.house(rules)
    fields = {part: settings.fields(part, entries, house) for part, entries in given.items() if entries}
    return WhatIf(ruleset, fields, house.rulesets)
