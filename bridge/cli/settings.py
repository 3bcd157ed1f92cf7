"""What several commands take: NAME=VALUE settings, house rules, and the user's folders."""

import json
from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any

import platformdirs
import typer

from bridge.engine import HouseRules
from bridge.errors import Refusal, quoted
from bridge.inputs.models import Json
from bridge.rules import catalogue
from bridge.rules.folder import RuleFolder
from bridge.rules.house import House

_MANY = "May be repeated, or be one JSON object."
Weapon = Annotated[
    list[str] | None, typer.Option("--weapon", metavar="NAME=VALUE", help=f"Such as range=50/200. {_MANY}")
]
Actor = Annotated[list[str] | None, typer.Option("--actor", metavar="NAME=VALUE", help=f"Such as darksight=1. {_MANY}")]
Options = Annotated[
    list[str] | None, typer.Option("--option", "--options", metavar="NAME=VALUE", help=f"Such as cover=true. {_MANY}")
]
Rules = Annotated[Path | None, typer.Option("--rules", metavar="DIR", help="A folder of house-rule files.")]
Ruleset = Annotated[
    str | None,
    typer.Option("--ruleset", metavar="NAME", help=f"{', '.join(catalogue.GAMES)}, or a house-rule file's name."),
]

USER = platformdirs.PlatformDirs("dps-bridge", appauthor=False)


def log_folder() -> Path:
    return USER.user_data_path / "logs"


def _value(text: str) -> Any:
    """The value of a typed field. Plain words and numbers stay text, which the engine reads as its field needs."""
    if text.lstrip().startswith(("[", "{")):
        with suppress(ValueError, RecursionError):
            return json.loads(text)
    return text.strip()


def fields(part: str, given: list[str] | None, house_rules: HouseRules) -> Json:
    """A request's `weapon`, `actor` or `options`. A name that no ruleset reads is a typing mistake."""
    classes = [*catalogue.BUILT_IN.values(), House]
    names = [name for rules_class in classes for name in catalogue.field_names(rules_class, part)]
    if part == "actor":
        names += [name for ruleset in house_rules.rulesets.values() for name in ruleset.actor_values]
    return named_values(f"--{part.removesuffix('s')}", given, names)


def named_values(flag: str, given: list[str] | None, names: Iterable[str]) -> Json:
    """Return the fields that a flag sets, each as NAME=VALUE or as a JSON object."""
    accepted = {name.casefold(): name for name in names}
    found: Json = {}
    for entry in given or ():
        name, equals, text = entry.partition("=")
        if isinstance(whole := _value(entry), dict):
            found |= whole
        elif not equals:
            raise Refusal(f"{flag}: expected NAME=VALUE or a JSON object, not {quoted(entry)}")
        elif (key := name.strip().casefold()) in accepted:
            found[accepted[key]] = _value(text)
        else:
            close = get_close_matches(key, accepted, 1) or accepted
            raise Refusal(f"{flag}: {quoted(name)} is unknown; expected {', '.join(accepted[one] for one in close)}")
    return found


def house(folder: Path | None) -> HouseRules:
    """The house rules in a folder. A mistake in any file is refused."""
    if folder is None:
        return HouseRules()
    loaded = RuleFolder(folder)
    if loaded.problems:
        raise Refusal(loaded.problems[0])
    return HouseRules(loaded.rulesets)
