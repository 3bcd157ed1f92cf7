"""`convert`."""

import re
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

import typer

from bridge import files, limits
from bridge.cli.terminal import AsJson, say, say_json
from bridge.engine import Engine
from bridge.errors import Refusal, quoted
from bridge.models import Json

_HEADINGS = {"dcs": "DCs", "armorClass": "Armour class"}


def _text(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key[:1].upper()}{key[1:]} {_text(inner)}" for key, inner in value.items())
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    return "-" if value is None else str(value)


def _heading(field: str) -> str:
    head, dot, name = field.partition(".")
    title = _HEADINGS.get(head) or re.sub(r"(?<=[a-z])(?=[A-Z])", " ", head).capitalize()
    return f"{title}, {name}" if dot else title


def _choice(choice: Json) -> str:
    others = f" (or {_text(choice['alternatives'])})" if choice["alternatives"] else ""
    value = "none" if choice["value"] is None else _text(choice["value"])
    return ". ".join(filter(None, (value + others, choice["reason"])))


def _say_block(character: Json, to: str) -> None:
    say(f"{character.get('name', 'Character')} ({'CODA' if to == 'coda' else to})")
    for field, value in character.items():
        carried = field in character["unconverted"]
        if field not in ("name", "notes", "unconverted") and (value is not None or carried):
            say(f"  {_heading(field):<18} {_text(value)}{'  [not converted]' if carried else ''}")
    notes = [note for note in character["notes"] if note["codes"] != ["carried"]]
    if notes:
        say("  Notes")
    for note in notes:
        start = "" if note["from"] is None else f"{_text(note['from'])} -> "
        say(f"  - {_heading(note['field'])}: {start}{_choice(note)}")


def convert(
    to: Annotated[str, typer.Option("--to", metavar="d20|coda", help="The game to convert to.")],
    path: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A character or a list of them, as JSON or TOML.")
    ] = None,
    skill_points: Annotated[int | None, typer.Option(help="The points to buy skills with in the new game.")] = None,
    rank_cap: Annotated[int | None, typer.Option(help="The highest rank of a skill.")] = None,
    score: Annotated[int | None, typer.Option(help="Look up one score.")] = None,
    attribute: Annotated[str | None, typer.Option(help="Whose score it is; Strength has its own scale.")] = None,
    difficulty: Annotated[int | None, typer.Option("--tn", "--dc", help="Look up a target number or a DC.")] = None,
    health: Annotated[int | None, typer.Option(help="Look up the hit dice for this Health.")] = None,
    spell: Annotated[str | None, typer.Option(help="Look up a spell.")] = None,
    calling: Annotated[str | None, typer.Option("--order", "--class", help="Look up an order or a class.")] = None,
    as_json: AsJson = False,
) -> None:
    """Convert characters, or single values, between CODA and d20."""
    if (to := to.casefold()) not in ("d20", "coda"):
        raise Refusal(f"--to: should be d20 or coda, not {quoted(to)}")
    message: Json = {"type": "convert", "to": to, "skillPoints": skill_points, "rankCap": rank_cap, "score": score}
    message |= {"attribute": attribute, "difficulty": difficulty, "health": health, "spell": spell, "calling": calling}
    with files.about(path) if path else nullcontext():
        reply = Engine().ask(message | {"text": path and files.read_text(path, limits.FILE_BYTES)})
    if as_json:
        say_json(reply.get("lookUp") or reply.get("character") or reply["characters"])
    elif found := reply.get("lookUp"):
        say(_choice(found))
        for detail in found.get("details", ()):
            facts = [f"level {detail['level']}"] * (detail["level"] is not None) + [
                f"also called {detail['alsoCalled']}"
            ] * bool(detail["alsoCalled"])
            if facts:
                say(f"  {detail['name']}: {', '.join(facts)}")
    else:
        for character in reply.get("characters") or [reply["character"]]:
            _say_block(character, to)
