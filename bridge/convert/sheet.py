"""A character as people write it: JSON or TOML, with names in any case."""

import json
import re
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, PlainValidator, TypeAdapter

from bridge.convert.armour import Armour, armour_fields
from bridge.convert.callings import Calling, read_callings
from bridge.convert.choice import Game, plain
from bridge.convert.numbers import MOST_HEALTH
from bridge.convert.scores import FoundScores
from bridge.errors import Refusal, quoted
from bridge.inputs import limits
from bridge.inputs.mistakes import Mistake, as_typed
from bridge.inputs.models import CONFIG, Count, Json, Model, Score, Text, read
from bridge.inputs.pasted import as_written
from bridge.inputs.syntax import parse_json, parse_toml

MOST_CHARACTERS = 500
MOST_NAMES = 200
SIZES = {
    "fine": 8,
    "diminutive": 4,
    "tiny": 2,
    "small": 1,
    "medium": 0,
    "large": -1,
    "huge": -2,
    "gargantuan": -4,
    "colossal": -8,
}


def _listed(value: Any) -> Any:
    """The names in a list that was typed as text.

    A comma within brackets, as in "Weapon Focus (crossbow, light)", parts nothing.
    """
    if not isinstance(value, str):
        return value
    return [name.strip() for name in re.findall(r"(?:\([^()]*\)|[^,])+", value) if name.strip()]


def _callings(value: Any) -> Any:
    if isinstance(value, dict):
        value = [f"{name} {steps}" for name, steps in value.items()]
    return read_callings(_NAMES.validate_python(value), MOST_NAMES)


def _not_a_switch(value: Any) -> Any:
    if isinstance(value, bool):
        raise Mistake("notWhole", found=as_typed(value))
    return value


Rating = Annotated[Count, BeforeValidator(_not_a_switch)]
Names = Annotated[list[Text], Field(max_length=MOST_NAMES), BeforeValidator(_listed)]
Ratings = Annotated[dict[Text, Rating], Field(max_length=MOST_NAMES)]


_NAMES = TypeAdapter(Names, config=CONFIG)


class Sheet(Model):
    """The fields that convert, under names common to both games."""

    name: Text | None = None
    scores: dict[str, Rating | None] = Field(default_factory=dict)
    health: Annotated[Rating, Field(ge=1, le=MOST_HEALTH)] | None = None
    advancements: Rating | None = None
    level: Annotated[Rating, Field(ge=1)] | None = None
    callings: Annotated[list[Calling], PlainValidator(_callings)] = Field(default_factory=list)
    armour: Annotated[Armour, BeforeValidator(armour_fields)] | None = None
    difficulties: Ratings = Field(default_factory=dict)
    skills: Ratings = Field(default_factory=dict)
    points: Rating | None = None
    cap: Rating | None = None
    talents: Names = Field(default_factory=list)
    flaws: Names = Field(default_factory=list)
    spells: Names = Field(default_factory=list)
    size: Score = 0


_BOTH = {"name": "name", "armour": "armour", "armor": "armour", "skills": "skills", "spells": "spells"}
_BOTH |= {"skillpoints": "points", "rankcap": "cap", "flaws": "flaws"}
#: By the game converted to: what each written key means.
_KEYS: dict[Game, dict[str, str]] = {
    "d20": _BOTH
    | {"health": "health", "advancements": "advancements", "edges": "talents"}
    | {"order": "callings", "orders": "callings", "targetnumbers": "difficulties"},
    "coda": _BOTH
    | {"level": "level", "feats": "talents"}
    | {"class": "callings", "classes": "callings", "dcs": "difficulties"},
}


def parse(text: str) -> Any:
    """The content of a JSON or TOML text."""
    limits.check_file_text(text)
    text = as_written(text)
    is_json = re.match(r"\s*(?:\{|/[/*]|\[\s*[{\]])", text)  # a comment with slashes is a slip in JSON
    try:
        content = parse_json(text) if is_json else parse_toml(text)
        json.dumps(content, ensure_ascii=False, default=str).encode()  # JSON's escapes can spell what no text can hold
    except UnicodeEncodeError as error:
        raise Refusal(
            f"has half of an emoji, {quoted(error.object[error.start])}; delete it", cause="halfEmoji"
        ) from None
    return content


def characters_in(content: Any) -> list[Any] | None:
    """The characters of a list; None for a single character."""
    if (
        isinstance(content, dict)
        and len(content) == 1
        and plain(key := next(iter(content))) in ("characters", "character")
    ):
        content = content[key] if isinstance(content[key], list) else [content[key]]
    if isinstance(content, list) and not 0 < len(content) <= MOST_CHARACTERS:
        raise Refusal(
            f"expected 1 to {MOST_CHARACTERS} characters, not {len(content):,}",
            cause="characterCount",
            bound=MOST_CHARACTERS,
        )
    return content if isinstance(content, list) else None


def _is_our_own(key: str, value: Any) -> bool:
    """Whether a field is what an earlier conversion said about itself, and so no part of the character."""
    if not isinstance(value, list):
        return False
    return key == "unconverted" or (key == "notes" and all(isinstance(n, dict) and "codes" in n for n in value))


def read_sheet(typed: Any, to: Game) -> tuple[Sheet, Json]:
    """The fields that convert, and the rest."""
    if not isinstance(typed, dict):
        raise Refusal(f"a character should be an object with named fields, not {quoted(typed)}", cause="noCharacter")
    scores = FoundScores(typed, to)
    fields: Json = {"scores": scores.values} if scores.are_given else {}
    called: dict[str, str] = {}
    rest: Json = {}
    for key, value in scores.rest.items():
        meaning = _KEYS[to].get(plain(key))
        if meaning in called:
            raise Refusal(f"{called[meaning]} and {key} are the same field; give only one", cause="twice", field=key)
        if meaning:
            fields[meaning], called[meaning] = None if value == "" and meaning != "name" else value, key
        elif not _is_our_own(key, value):
            rest[key] = value
        if plain(key) == "size":
            fields["size"] = SIZES.get(plain(str(value)), 0)
    if not fields.keys() & {"scores", "health", "advancements", "level", "callings"}:
        expected = (
            "CODA character (attributes, health or order)"
            if to == "d20"
            else "d20 character (abilities, level or class)"
        )
        raise Refusal(f"expected a {expected} to convert to {to}", cause="noCharacter")
    try:
        return read(Sheet, fields), rest
    except Refusal as refusal:
        head, _, below = refusal.field.partition(".")
        field = scores.places[below] if head == "scores" else called.get(head, head) + refusal.field[len(head) :]
        message = field + str(refusal).removeprefix(refusal.field)
        raise refusal.reworded(message, field) from None
