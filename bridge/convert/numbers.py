"""Scores, Health, hit dice, levels, target numbers and skill points."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil, exp, floor

from bridge.convert.choice import Choice, Game, data

MOST_HEALTH = 100
_STEEP_HEALTH = 25


def score(value: int, to: Game, *, strength: bool = False) -> Choice:
    """An attribute or ability score in the other game.

    >>> score(7, "d20").value, score(7, "d20").alternatives, score(14, "d20", strength=True).value
    (11, (12,), 24)
    """
    tables, side = data(), "ToD20" if to == "d20" else "ToCoda"
    if value >= len(tables[f"score{side}"]):
        return Choice(value + tables["offset"] * (1 if to == "d20" else -1), codes=("extrapolated",))
    chosen, *others = (strength and tables[f"strength{side}"].get(str(value))) or tables[f"score{side}"][value]
    if to == "d20":
        why = "ditto" if value > 21 else "nearestModifier"
    else:
        why = {1: "aboveZero", 2: "roundTrip"}.get(value, "lowestStrength")
    return Choice(chosen, tuple(others), ((why,) if others else ()) + (("zero",) if value == 0 else ()))


def coda_modifier(value: int) -> Choice:
    modifiers = data()["modifiers"]
    return Choice(modifiers[value]) if value < len(modifiers) else Choice(value // 2 - 3, codes=("extrapolated",))


def d20_modifier(value: int) -> int:
    return (value - 10) // 2


def health(vitality: int | None, strength: int | None) -> Choice:
    """CODA's Health: Vitality plus the Strength modifier."""
    if vitality is None or strength is None:
        return Choice(None, codes=("noHealth",))
    modifier = coda_modifier(strength)
    return Choice(max(1, vitality + modifier.value), codes=modifier.codes)


def reaction(attributes: Sequence[int | None]) -> Choice:
    """One of CODA's reactions: the higher of its attributes' modifiers. One that is missing does not count.

    >>> reaction([10, 8]).value, reaction([3, None]).value, reaction([None, None]).value
    (2, -1, None)
    """
    best = max((value for value in attributes if value is not None), default=None)
    if best is None:
        return Choice(None)
    modifier = coda_modifier(best)
    return Choice(modifier.value, codes=("reaction", *modifier.codes))


def hit_dice(health: int) -> Choice:
    """The d20 hit dice for this much Health.

    >>> hit_dice(11).value, hit_dice(17).value
    (2, 6)
    """
    return Choice(ceil(0.3615 * exp(0.1548 * health)), codes=("steep",) if health > _STEEP_HEALTH else ())


def level(advancements: int) -> Choice:
    """The d20 level for a count of CODA advancements."""
    whole = 1 + advancements // 3
    return Choice(whole, (whole + 1,), ("roundedDown",)) if advancements % 3 else Choice(whole)


def levels_by_class(level: int, classes: Sequence[tuple[str | None, int]]) -> dict[str, int]:
    """Share a level among classes by the advancements in each. The first takes the rest, and what has no class.

    >>> levels_by_class(6, [("Fighter", 6), ("Ranger", 6), (None, 3)])
    {'Fighter': 4, 'Ranger': 2}
    """
    spent: dict[str, int] = {}
    for name, count in classes:
        if name:
            spent[name] = spent.get(name, 0) + count
    if not spent:
        return {}
    first, *later = spent
    total = max(1, sum(count for _, count in classes))
    shares = {name: share for name in later if (share := spent[name] * (level - 1) // total)}
    return {first: level - sum(shares.values())} | shares


def advancements(level: int) -> Choice:
    """The CODA advancements for a d20 level."""
    fewest = 3 * (level - 1)
    return Choice(fewest, (fewest + 1, fewest + 2), ("fewest",))


def difficulty(value: int, to: Game) -> Choice:
    """A target number as a difficulty class, or the reverse."""
    if to == "coda":
        return Choice((2 * value + 1) // 3, codes=("nearest",) if value % 3 else ())
    rounded = (3 * value + 1) // 2
    return Choice(rounded, (rounded - 1,), ("halfUp",)) if value % 2 else Choice(rounded)


def share_skills(ranks: Mapping[str, int], points: int, cap: int) -> dict[str, int]:
    """Share points among skills in the proportions of their ranks, with none above the cap.

    >>> share_skills({"Ride": 6, "Lore": 4, "Swim": 2}, 16, 7)
    {'Ride': 7, 'Lore': 6, 'Swim': 3}
    """
    shared = dict.fromkeys(ranks, 0)
    waiting = sorted((name for name in ranks if ranks[name]), key=lambda name: ranks[name])
    weight = sum(ranks.values())
    while waiting and ranks[waiting[-1]] * points > cap * weight:
        highest = waiting.pop()
        shared[highest] = cap
        points, weight = points - cap, weight - ranks[highest]
    exact = {name: Fraction(ranks[name] * points, weight) for name in waiting}
    shared |= {name: floor(part) for name, part in exact.items()}
    leftover = points - sum(shared[name] for name in waiting)
    for name in sorted(waiting, key=lambda name: (-(exact[name] % 1), -ranks[name], name))[:leftover]:
        shared[name] += 1
    return shared
