"""A converted character in the terminal: its figures, where each came from, and each note once."""

import re
from typing import Any

from bridge.cli.terminal import say
from bridge.convert.choice import reason_for
from bridge.inputs.models import Json
from bridge.replay.words import counted

_HEADINGS = {"dcs": "DCs", "dc": "DC", "tn": "TN", "armorClass": "Armour class"}
#: Figures that are written with their sign.
_BONUSES = re.compile(r"baseAttackBonus|melee|ranged|fortitude|reflex|will|sizeModifier|reactions|\w+Reaction")
#: What stands under the heading of the scores and is none is carried over as "HEADING.NAME".
_UNDER_A_HEADING = re.compile(r"(\w+)\.(\S.*)")


def text_of(value: Any, field: str = "") -> str:
    if isinstance(value, dict):
        signed_as = {key: field if field == "reactions" else key for key in value}
        return ", ".join(f"{key[:1].upper()}{key[1:]} {text_of(value[key], signed_as[key])}" for key in value)
    if isinstance(value, list):
        return ", ".join(map(text_of, value))
    if _BONUSES.fullmatch(field) and type(value) is int:
        return f"{value:+d}"
    return "-" if value is None else str(value)


def with_alternatives(text: str, alternatives: list[Any]) -> str:
    return f"{text} (or {text_of(alternatives)})" if alternatives else text


def _heading(field: str) -> str:
    if below := _UNDER_A_HEADING.fullmatch(field):
        return f"{_heading(below[1])}, {below[2]}"
    spaced = re.sub(r"(?<=[a-z])[A-Z]", lambda letter: f" {letter[0].lower()}", field.removesuffix("Reaction"))
    return _HEADINGS.get(field) or spaced[:1].upper() + spaced[1:]


def _term(term: Json) -> str:
    field, value = term.get("field", ""), term["value"]
    if field == "advancements" and value is not None:
        return counted(value, "advancement")
    name = "level" if field == "level" else term.get("name", _heading(field))
    return name if value is None else f"{name} {text_of(value, field)}"


def _say_figures(character: Json, blanks: list[Json]) -> None:
    unconverted = character["unconverted"]
    figures = {field: value for field, value in character.items() if field not in ("name", "notes", "unconverted")}
    if "spellLevels" in figures and "spellLevels" not in unconverted:
        levels = figures.pop("spellLevels")
        figures["spells"] = [name if level is None else f"{name} (level {level})" for name, level in levels.items()]
    for field, value in figures.items():
        if field in unconverted:
            say(f"  {_heading(field):<20} {text_of(value)}  [not converted]")
        elif value not in (None, [], {}) and not any(term.get("field") == field for term in blanks):
            say(f"  {_heading(field):<20} {text_of(value, field)}")
    for term in blanks:
        say(f"  {term.get('name') or _heading(term['field']):<20} ____  [to be filled in]")


def say_stat_block(character: Json, origins: list[Json], to: str) -> None:
    say(f"{character.get('name') or 'Character'} ({'CODA' if to == 'coda' else to})")
    _say_figures(character, [term for origin in origins if origin.get("blank") for term in origin["to"]])
    codes = list(dict.fromkeys(code for origin in origins for code in origin["codes"]))
    say("Where the figures come from")
    for origin in origins:
        sources = ", ".join(map(_term, origin["from"])) or "not given"
        results = with_alternatives(", ".join(map(_term, origin["to"])) or "none", origin["alternatives"])
        results += " ____" if origin.get("blank") else ""
        marks = ", ".join(map(str, sorted(codes.index(code) + 1 for code in origin["codes"])))
        say(f"  {sources} -> {results}{f'  [{marks}]' if marks else ''}")
    if codes:
        say("Notes")
    for number, code in enumerate(codes, 1):
        say(f"  [{number}] {reason_for(code)}")
