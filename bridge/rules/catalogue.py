"""The rulesets on offer: the built-in ones, and house rules compiled from a GM's tables."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from bridge.errors import Refusal, quoted
from bridge.inputs import limits
from bridge.inputs.mistakes import Mistake, as_typed, key_text
from bridge.inputs.models import Json, Model, keys_of, read
from bridge.inputs.pasted import as_written
from bridge.inputs.syntax import parse_toml
from bridge.rules.base import AttackRules, Ruleset
from bridge.rules.d20 import D20
from bridge.rules.dnd5e import Dnd5e
from bridge.rules.dsa5 import Dsa5
from bridge.rules.heat import HEAT_ADD_ONS
from bridge.rules.house import House
from bridge.rules.mgt2e import Mgt2e
from bridge.rules.tables import LIMIT_KEYS, packaged
from bridge.rules.twodsix import Twodsix

#: The one place where a ruleset is registered. Its table is data/NAME.toml.
BUILT_IN: dict[str, type[AttackRules]] = {
    "twodsix": Twodsix,
    "dsa5": Dsa5,
    "d20": D20,
    "none": AttackRules,
    "dnd5e": Dnd5e,
    "mgt2e": Mgt2e,
}
#: House rules cannot have these names. They can have that of any later ruleset, since a GM's file may be older.
_RESERVED = ("twodsix", "dsa5", "d20", "none")
_MOVEMENT = ("attackerMoved", "targetMoved")
ADD_ONS = HEAT_ADD_ONS
#: The built-in rulesets that house rules can extend.
GAMES = tuple(name for name in BUILT_IN if name != "none")


@cache
def built_in(name: str) -> Ruleset:
    rules_class = BUILT_IN[name]
    return Ruleset(name, name, rules_class, read(rules_class.table_model, packaged(name)), ADD_ONS)


def find(name: str, house: Mapping[str, Ruleset]) -> Ruleset:
    """The ruleset that a message names. House rules come before a built-in ruleset of their name."""
    if name in house:
        return house[name]
    if name not in BUILT_IN:
        accepted = ", ".join(dict.fromkeys([*BUILT_IN, *sorted(house)]))
        raise Refusal(f"ruleset: {quoted(name)} is not one of {accepted}", "unknownRuleset")
    return built_in(name)


def on_offer(house: Mapping[str, Ruleset]) -> list[Ruleset]:
    return [find(name, house) for name in dict.fromkeys([*BUILT_IN, *house])]


def _merged(book: Json, changes: Json, band_sections: tuple[str, ...], path: tuple[str, ...] = ()) -> Json:
    """A built-in table with a GM's changes. A band's new limit replaces its old one, of whichever kind."""
    relimited = any(key in changes for key in LIMIT_KEYS)
    merged = {key: value for key, value in book.items() if not (relimited and key in LIMIT_KEYS)}
    for key, value in changes.items():
        if path and path[-1] in band_sections and key not in book:  # roll dialogs know the bands by name
            raise Mistake("unknownKey", key_text(key), case="unknownBand", choices=book).refusal(".".join(path))
        both = isinstance(value, dict) and isinstance(book.get(key), dict)
        if both and key in _MOVEMENT and not value.keys() <= book[key].keys():
            both = False  # rows of movement have an order, so new ones take the place of all
        merged[key] = _merged(book[key], value, band_sections, (*path, key)) if both else value
    return merged


def _with_likely_slip(refusal: Refusal, top_keys: list[str]) -> Refusal:
    """Return a refusal that names the slip behind a key in the wrong place, or behind a number in place of a row."""
    (section, *below), found = refusal.field.split("."), str(refusal.keys().get("found"))
    misplaced = next((key for key in below if key in top_keys), None)
    if misplaced and refusal.cause in ("unknownKey", "notASection"):
        return Mistake(refusal.cause, refusal.field, case="belowSection", found=misplaced).refusal()
    if below and section in ("bands", "size") and refusal.cause == "notASection" and re.fullmatch(r"-?\d+", found):
        return Mistake(refusal.cause, refusal.field, case="notARow", found=found).refusal()
    return refusal


def house_rules(name: str, content: Json) -> Ruleset:
    """Compile the content of one house-rule file, or raise a Refusal that names the key."""
    if name in _RESERVED:
        raise Mistake("builtInName", found=name).refusal()
    data = dict(content)
    base = data.pop("extends", None)
    if base is not None and base not in GAMES:
        raise Mistake("notAChoice", "extends", choices=GAMES, found=as_typed(base)).refusal()
    rules_class = BUILT_IN[base] if base else House
    data = {"title": name} | data
    try:
        table = read(
            rules_class.table_model, _merged(packaged(base), data, rules_class.band_sections) if base else data
        )
    except Refusal as refusal:
        raise _with_likely_slip(refusal, keys_of(rules_class.table_model)) from None
    if "conditions" in content:
        table.options = {"conditions": True} | table.options
    read(rules_class.options_model, table.options, "options")
    accepted = field_names(rules_class, "options")
    for key in table.options:
        if key not in accepted:
            raise Mistake("unknownKey", key_text(key), choices=accepted).refusal("options")
    return Ruleset(name, base, rules_class, table, ADD_ONS, content)


def house_rules_from_text(name: str, text: str) -> Ruleset:
    """Compile the TOML of one house-rule file, or raise a Refusal that names the key or the line."""
    if not name.isprintable():
        raise Mistake("oddName").refusal()
    limits.check_file_text(text)
    return replace(house_rules(name, parse_toml(as_written(text))), file_text=text)


def models_of(rules_class: type[AttackRules], part: str) -> list[type[Model]]:
    """What reads a request's `weapon`, `actor` or `options` under a ruleset."""
    return [getattr(rules_class, f"{part}_model"), *(add_on.actor_model for add_on in ADD_ONS if part == "actor")]


def field_names(rules_class: type[AttackRules], part: str) -> list[str]:
    """The fields of that part which the ruleset reads."""
    return [key for model in models_of(rules_class, part) for key in keys_of(model)]
