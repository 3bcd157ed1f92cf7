"""Warnings of fields that a request gives and its ruleset does not read."""

from pydantic import AliasChoices

from bridge.errors import quoted
from bridge.inputs.models import Json, folded
from bridge.rules import catalogue
from bridge.rules.base import AttackRules

_MOST_WARNINGS = 10
_OWNERS = {"weapon": "the weapon's", "actor": "the actor's", "options": "the option"}


def _spellings(rules_class: type[AttackRules], part: str) -> frozenset[str]:
    fields = [field for model in catalogue.models_of(rules_class, part) for field in model.model_fields.values()]
    choices = [field.validation_alias.choices for field in fields if isinstance(field.validation_alias, AliasChoices)]
    return frozenset((*catalogue.field_names(rules_class, part), *(str(name) for names in choices for name in names)))


def _unread(rules: AttackRules, part: str, given: Json) -> list[str]:
    """The names of the given fields that go unread, but for those that are blank, 0 or false."""
    ruleset = rules.ruleset
    read = _spellings(ruleset.rules_class, part)
    if part == "weapon":
        read -= rules.unused_weapon_fields()
    if part == "actor" and ruleset.table.sight.night_vision == "dark":
        read -= {"darkvision"}
    values = {folded(name) for name in ruleset.actor_values} if part == "actor" else ()
    return [name for name, value in given.items() if value and name not in read and folded(name) not in values]


def warn_of_unread_fields(rules: AttackRules) -> None:
    given = {part: getattr(rules.request, part) for part in _OWNERS}
    unread = [(part, name) for part, fields in given.items() if fields for name in _unread(rules, part, fields)]
    for part, name in unread[:_MOST_WARNINGS]:
        message = f"These rules do not read {_OWNERS[part]} {quoted(name)}, so it changes no modifier."
        rules.warn("unreadField", message, f"{part}.{name[:80]}")
