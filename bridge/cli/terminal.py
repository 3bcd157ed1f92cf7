"""Printing. Users' names pass through `plain`, so that they cannot steer the terminal."""

import json
import re
import sys
from collections.abc import Sequence
from typing import Annotated

import typer
from rich.cells import cell_len, set_cell_size

from bridge.inputs.models import Json
from bridge.replay import words
from bridge.replay.account import TargetAccount
from bridge.replay.areas import AreaAccount

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_WIDTHS = (4, 8, 16, 16, 14, 14)
HEADINGS = ("#", "Time", "Attacker", "Target", "Distance", "Light", "Total")


def plain(text: str) -> str:
    r"""A text with its control characters spelt out.

    >>> print(plain("Orc\x1b[2J\n"))
    Orc\x1b[2J\n
    """
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def say(text: str = "") -> None:
    print(plain(text))


def complain(text: str) -> None:
    """Print a warning or an error."""
    print(f"dps-bridge: {plain(text)}", file=sys.stderr)


def say_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def fields_of(reply: Json) -> Json:
    """A reply without its envelope."""
    return {key: value for key, value in reply.items() if key not in ("type", "id")}


def row(cells: Sequence[str]) -> None:
    """Print one line of the table of attacks.

    Its columns are fixed, so that a long log can be printed as it is read.
    """
    padded = []
    for cell, width in zip(map(plain, cells), _WIDTHS, strict=False):
        padded.append(set_cell_size(cell, max(width, cell_len(cell))))
    say("  ".join((*padded, cells[-1])))


def say_target(start: Sequence[str], target: TargetAccount) -> None:
    """Print a target's row and its reasons. `start` holds the attack's number, time and attacker."""
    result = target.result
    row((*start, target.name, words.distance(result), words.rated_light(result), words.total(result)))
    _say_reasons(target)


def _say_reasons(target: TargetAccount) -> None:
    for kind, value, why, _ in target.lines:
        say(f"      {words.kind(kind):<5} {value:>3}  {why}")


def say_area(area: AreaAccount) -> None:
    """Print an area's place, its best aims, each token inside it, and its throw."""
    say(f"      area       {area.description}")
    for rank, aim in enumerate(area.aims or (), 1):
        say(f"      aim {rank}      {aim}")
    for one in area.victims:
        fate = "FRIEND" if one.fate == "friend" else one.fate
        say(f"      {fate:<9}  {one.name}: {'; '.join(filter(None, (one.effect, one.reason)))}")
    if throw := area.throw:
        say(f"      throw      {words.distance(throw.result)}: {words.total(throw.result)}")
        _say_reasons(throw)
