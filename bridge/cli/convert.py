"""`convert`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from bridge.cli.stat_block import say_stat_block, text_of, with_alternatives
from bridge.cli.terminal import AsJson, say, say_json
from bridge.engine import Engine
from bridge.errors import Refusal, quoted
from bridge.inputs import files, limits
from bridge.inputs.models import Json


def _choice(choice: Json) -> str:
    value = "none" if choice["value"] is None else text_of(choice["value"])
    return ". ".join(filter(None, (with_alternatives(value, choice["alternatives"]), choice["reason"])))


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
        for character, origins in zip(reply.get("characters") or [reply["character"]], reply["origins"], strict=True):
            say_stat_block(character, origins, to)
