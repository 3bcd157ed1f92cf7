"""Orders, classes, skills, edges, feats and spells, by names that may be misspelt."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache, lru_cache

from bridge.convert.choice import Choice, Game, data, plain
from bridge.inputs.models import Json

_LIKENESS = 0.85
#: A number beside a name, as in "Wizard 5", "Wiz5", "level 5 wizard" and "5th-level wizard".
COUNT = re.compile(
    r"(?i:\b(?:level|lvl?)\.? ?)?(?<!\d)(\d+)(?i:st|nd|rd|th)?(?i:[ -]?(?:levels?|lvl|advancements?|adv)\b)?(?![a-z\d])"
)


@lru_cache(maxsize=4096)
def _short(name: str) -> str:
    return plain(COUNT.sub("", name)).removesuffix("spell").removesuffix("advanced")


def _look_up(name: str, names: Iterable[str]) -> tuple[str | None, tuple[str, ...]]:
    """The known name that is meant, and a note if it was a guess. Digits are never taken for a misspelling."""
    by_short, short = {_short(one): one for one in names}, _short(name)
    if short in by_short:
        return by_short[short], ()
    close = short.isalpha() and get_close_matches(short[:60], by_short, 1, _LIKENESS)
    return (by_short[close[0]], ("spelling",)) if close else (None, ())


def listed_as(name: str, names: Iterable[str]) -> str | None:
    """The one of these names that is meant."""
    return _look_up(name, names)[0]


def _first_of(names: list[str], codes: tuple[str, ...]) -> Choice:
    return Choice(names[0] if names else None, tuple(names[1:]), (("firstListed",) if names[1:] else ()) + codes)


def calling(name: str, to: Game) -> Choice:
    """The class for an order, or the order for a class."""
    table = data()["classOf" if to == "d20" else "orderOf"]
    found, guess = _look_up(data("srd")["abbreviations"].get(_short(name), name), table)
    if found is None:
        return Choice(None, codes=("notCovered",))
    entry = table[found]
    return _first_of(entry["names"], guess + ((entry["why"],) if "why" in entry else ()))


def split_subject(name: str) -> tuple[str, str]:
    """A skill, an edge or a feat, and the subject or speciality that follows it.

    >>> split_subject("Lore: Realm (Gondor)"), split_subject("Observe (Spot)"), split_subject("Swim")
    (('Lore', 'Realm (Gondor)'), ('Observe', 'Spot'), ('Swim', ''))
    """
    head, mark, subject = [*re.split(r"([:(/,]| [-–] )", name, maxsplit=1), "", ""][:3]
    return head.strip(), (subject.strip().removesuffix(")") if mark == "(" else subject).strip()


def skill(name: str, to: Game) -> Choice:
    """The equivalents of a skill, by our own table.

    >>> skill("Observe", "d20").value, skill("observe (listen)", "d20").value, skill("Lore: Gondor", "d20").value
    ('Spot', 'Listen', 'Knowledge (Gondor)')
    """
    equivalents = data("equivalents")
    table = equivalents["skillToD20" if to == "d20" else "skillToCoda"]
    head, subject = split_subject(name)
    whole = next((known for known in table if _short(known) == _short(name)), None)
    found, guess = (whole, ()) if whole else _look_up(head, table)
    if found is None or not table[found]:
        return Choice(None, codes=("noSkill",))
    listed = [other for other in table[found] if plain(other) == plain(subject)] or table[found]
    if subject and not whole:
        listed = [f"{other} ({subject})" if other in equivalents["withSubject"] else other for other in listed]
    return _first_of(listed, guess if table[found] == [found] else (*guess, "ourTable"))


def talent(name: str, to: Game) -> Choice:
    """The feat that is like an edge, or the reverse, by our own table."""
    pairs: dict[str, str] = data("equivalents")["featOfEdge"]
    table = pairs if to == "d20" else {feat: edge for edge, feat in pairs.items()}
    head, subject = split_subject(name)
    found, guess = _look_up(head, table)
    if found is None:
        return Choice(None, codes=("noTalent",))
    return Choice(f"{table[found]} ({subject})" if subject else table[found], codes=(*guess, "ourTable"))


@cache
def _by_d20_name() -> dict[str, list[str]]:
    spells = data("spells")
    reverse: dict[str, list[str]] = {}
    for coda, rows in spells["spells"].items():
        for row in rows:
            if "name" in row:
                reverse.setdefault(row["name"], []).append(coda)
    halves = {half: codas for name, codas in reverse.items() for half in name.split("/")}  # Clairaudience/Clairvoyance
    return reverse | halves | {other: reverse[name] for name, other in spells["alsoCalled"].items()}


def _d20_rows(name: str) -> tuple[list[Json] | None, tuple[str, ...]]:
    spells = data("spells")["spells"]
    found, guess = _look_up(name, spells)
    return (spells[found] if found else None), guess


def spell(name: str, to: Game) -> Choice:
    """The counterparts of a spell in the other game.

    >>> spell("blade-shatering", "d20").value, spell("shatter", "coda").alternatives
    ('Shatter', ('Shatter', 'Sundering'))
    """
    if to == "coda":
        found, guess = _look_up(name, _by_d20_name())
        return _first_of(_by_d20_name()[found], guess) if found else Choice(None, codes=("notCovered",))
    rows, guess = _d20_rows(name)
    if rows is None:
        return Choice(None, codes=("notCovered",))
    why = (rows[0]["why"],) if rows and "why" in rows[0] else () if rows else ("noEquivalent",)
    return _first_of([row["name"] for row in rows if "name" in row], guess + why)


def spell_details(name: str) -> list[Json]:
    """Each d20 counterpart of a CODA spell, with the level that the notes print and its other name."""
    others = data("spells")["alsoCalled"]
    rows = [row for row in _d20_rows(name)[0] or () if "name" in row]
    return [{"name": row["name"], "level": row.get("level"), "alsoCalled": others.get(row["name"])} for row in rows]


@cache
def spell_level(d20_name: str) -> Choice:
    """The level that the notes print for this spell on any row, else the SRD's."""
    rows = (row for rows in data("spells")["spells"].values() for row in rows)
    if printed := [row["level"] for row in rows if row.get("name") == d20_name and "level" in row]:
        return Choice(printed[0])
    level = data("srd")["spellLevels"].get(d20_name)
    return Choice(level, codes=("noSpellLevel" if level is None else "srdSpellLevel",))
