"""The `convert` message: whole characters, or single values."""

from typing import Annotated, Any

from pydantic import Field
from pydantic_core import to_jsonable_python

from bridge.convert import names, numbers
from bridge.convert.choice import Game
from bridge.convert.conversion import ToCoda, ToD20
from bridge.convert.scores import score_named, score_names
from bridge.convert.sheet import characters_in, parse, read_sheet
from bridge.errors import Refusal, quoted
from bridge.inputs import limits
from bridge.inputs.models import Count, Json, Model, Text


class ConvertQuery(Model):
    to: Game
    #: A character or a list of them: as data, or as JSON or TOML text.
    character: Any = None
    text: str | None = None
    skill_points: Count | None = None
    rank_cap: Count | None = None
    score: Count | None = None
    attribute: Text | None = None
    #: A target number, or a difficulty class.
    difficulty: Count | None = None
    health: Annotated[int, Field(ge=1, le=numbers.MOST_HEALTH)] | None = None
    spell: Text | None = None
    #: An order, or a class.
    calling: Text | None = None


def _look_up(query: ConvertQuery) -> Json:
    to = query.to
    if query.score is not None:
        name = query.attribute and score_named(query.attribute, to)
        if query.attribute and not name:
            raise Refusal(f"attribute: should be one of {', '.join(score_names(to))}, not {quoted(query.attribute)}")
        return numbers.score(query.score, to, strength=name == "strength").json()
    if query.difficulty is not None:
        return numbers.difficulty(query.difficulty, to).json()
    if query.health is not None:
        if to == "coda":
            raise Refusal("health: converts to d20 only; going to CODA, Health comes from the abilities")
        return numbers.hit_dice(query.health).json()
    if query.spell is not None:
        details = {"details": names.spell_details(query.spell)} if to == "d20" else {}
        return names.spell(query.spell, to).json() | details
    return names.calling(query.calling or "", to).json()


def convert(query: ConvertQuery) -> Json:
    """`character`, or `characters` for a list, with the `origins` of each; or `lookUp` for a single value."""
    singles = (query.score, query.difficulty, query.health, query.spell, query.calling)
    if sum(given is not None for given in (query.character, query.text, *singles)) != 1:
        raise Refusal(
            "give exactly one thing to convert: a character, a score, a TN or DC, Health, a spell, an order or a class"
        )
    if query.character is None and query.text is None:
        return {"lookUp": _look_up(query)}

    content = query.character if query.text is None else parse(query.text)
    limits.check_nesting(content)
    listed = characters_in(content)
    blocks = []
    for place, typed in enumerate(listed or [content], 1):
        try:
            sheet, rest = read_sheet(typed, query.to)
            conversion = ToD20(sheet) if query.to == "d20" else ToCoda(sheet)
            blocks.append(conversion.run(rest, query.skill_points, query.rank_cap))
        except Refusal as refusal:
            raise (refusal.within(f"character {place}") if listed else refusal) from None
    try:
        # TOML has dates and infinities.
        converted = to_jsonable_python([block.character() for block in blocks], inf_nan_mode="strings")
    except ValueError:
        raise Refusal("holds text that is not valid Unicode") from None
    characters = {"characters": converted} if listed else {"character": converted[0]}
    return characters | {"origins": [block.origins for block in blocks]}
