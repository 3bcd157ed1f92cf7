"""The form for a weapon, an actor and the options, made from the fields that a ruleset reads."""

from functools import lru_cache

from bridge.inputs.models import Json
from bridge.replay.choices import choice_title
from bridge.replay.words import spaced
from bridge.rules import catalogue
from bridge.rules.base import Ruleset

_KINDS = {"boolean": "flag", "integer": "number", "number": "number"}


def _field(name: str, schema: Json, defaults: Json) -> Json:
    """The form's field for a model's. A list or a table of values is typed as JSON, into a field of text."""
    allowed = schema.get("anyOf", [schema])[0]  # the other choice is null
    label = spaced(name)
    field = {"name": name, "label": label[0].upper() + label[1:], "default": defaults.get(name, schema.get("default"))}
    if "enum" in allowed:
        return field | {"kind": "choice", "choices": [(key, choice_title(str(key))) for key in allowed["enum"]]}
    return field | {"kind": _KINDS.get(allowed.get("type"), "text")}


@lru_cache(maxsize=32)
def form_of(ruleset: Ruleset) -> Json:
    """By part, each field's name, label, kind and default; and the names of the sample weapons."""
    parts = {
        part: [
            _field(name, schema, ruleset.table.options if part == "options" else {})
            for model in catalogue.models_of(ruleset.rules_class, part)
            for name, schema in model.model_json_schema(mode="serialization")["properties"].items()
        ]
        for part in ("weapon", "actor", "options")
    }
    parts["actor"] += [_field(name, {"type": "number"}, {}) for name in ruleset.actor_values]
    return {"parts": parts, "samples": list(ruleset.rules_class.sample_weapons)}
