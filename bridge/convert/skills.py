"""Skills, edges, feats and flaws. Run and Track cross from one kind to the other."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bridge.convert import names, numbers
from bridge.convert.choice import Choice, Game, data
from bridge.convert.sheet import Sheet
from bridge.convert.stat_block import StatBlock, figure, named
from bridge.inputs.models import Json

#: In d20 a language is bought once, and has no ranks.
_LANGUAGE = "Speak Language"


@dataclass(slots=True, frozen=True)
class Budget:
    """What the new game allows. Without points, the ranks stay as they are, up to the cap."""

    points: int | None
    cap: int


@dataclass(slots=True)
class _Match:
    """A skill of the new game, with all that the character has for it."""

    choice: Choice
    sources: list[Json]
    #: The original rank that it goes by.
    weight: int


def _is_one_of(kind: str, name: str) -> str | None:
    return names.listed_as(names.split_subject(name)[0], data("equivalents")[kind])


def _matches(block: StatBlock, ranks: Mapping[str, int], to: Game) -> tuple[dict[str, _Match], dict[str, int]]:
    """The skills that have an equivalent, by its name; and those that have none."""
    matches: dict[str, _Match] = {}
    lost = {}
    for name, rank in ranks.items():
        if to == "d20" and _is_one_of("weaponSkills", name):
            choice = Choice(None, codes=("weaponSkill",))
            block.explain("skills", choice, [named(name, rank)], [figure("attackBonus")], {name: rank})
            continue
        own = to == "coda" and _is_one_of("featSkills", name)
        choice = Choice(own) if own else names.skill(name, to)
        block.note("skills", choice, name)
        if choice.value is None:
            block.origin([named(name, rank)], [], choice)
            lost[name] = rank
        else:
            match = matches.setdefault(choice.value, _Match(choice, [], rank))
            match.sources.append(named(name, rank))
            match.weight = max(match.weight, rank)
    return matches, lost


def _add_skills_for_feats(block: StatBlock, matches: dict[str, _Match], feats: Sequence[str]) -> None:
    """Add the skills that stand for some feats.

    A feat has no rank. Tracking in d20 is a Survival check; else the skill is as good as the character's average.
    """
    weights = [match.weight for match in matches.values() if match.weight]
    average = max(1, sum(weights) // max(1, len(weights)))
    for feat in feats:
        survival = matches.get("Survival") if feat == "Track" else None
        choice = Choice(feat, codes=("skillIsFeat", "rankOfFeat"))
        block.note("skills", choice, feat)
        matches.setdefault(feat, _Match(choice, [named(feat)], (survival and survival.weight) or average))


def _bought(weights: Mapping[str, int], budget: Budget) -> dict[str, int]:
    languages = [name for name, weight in weights.items() if weight and name.startswith(_LANGUAGE)]
    known = dict.fromkeys(languages[: budget.points], min(1, budget.cap))
    others = {name: 0 if name in languages else weight for name, weight in weights.items()}
    if budget.points is None:
        return {name: min(weight, budget.cap) for name, weight in others.items()} | known
    return numbers.share_skills(others, budget.points - sum(known.values()), budget.cap) | known


def _buy_skills(block: StatBlock, matches: Mapping[str, _Match], budget: Budget) -> None:
    weights = {name: match.weight for name, match in matches.items()}
    ranks = block.fields["skills"] = _bought(weights, budget)
    method = "noBudget" if budget.points is None else "proportion"
    block.note("skills", Choice(ranks, codes=(method,)), weights)
    capped = {name: weights[name] for name, rank in ranks.items() if rank == budget.cap}
    are_evened = len(set(capped.values())) > 1
    if are_evened:
        block.note("skills", Choice(dict.fromkeys(capped, budget.cap), codes=("evened",)), capped)
    for name, match in matches.items():
        applies = {
            "merged": len(match.sources) > 1,
            "language": name.startswith(_LANGUAGE),
            method: not name.startswith(_LANGUAGE),
            "evened": are_evened and name in capped,
            "cutToCap": budget.points is None and name in capped and match.weight > budget.cap,
        }
        codes = (*match.choice.codes, *(code for code in applies if applies[code]))
        block.origin(match.sources, [named(name, ranks[name])], Choice(name, match.choice.alternatives, codes))
    if budget.points is not None and (unspent := budget.points - sum(ranks.values())):
        block.put("unspentSkillPoints", Choice(unspent, codes=("unspent",)), [figure("skillPoints", budget.points)])


def convert_skills(block: StatBlock, sheet: Sheet, to: Game, budget: Budget) -> None:
    """Find each skill's equivalent, and buy its ranks afresh."""
    ranks = {
        name: rank
        for name, rank in sheet.skills.items()
        if not (to == "d20" and rank and _is_one_of("featSkills", name))
    }
    matches, lost = _matches(block, ranks, to)
    if to == "coda":
        _add_skills_for_feats(
            block, matches, [skill for feat in sheet.talents if (skill := _is_one_of("featSkills", feat))]
        )
    if matches or (sheet.skills and budget.points):
        _buy_skills(block, matches, budget)
    if lost:
        block.fields.setdefault("skills", {})
        block.carry("skills", lost)


def convert_talents(block: StatBlock, sheet: Sheet, to: Game) -> None:
    """Convert edges to feats, or the reverse.

    Those with no counterpart become special abilities, as flaws do in d20.
    """
    field = "feats" if to == "d20" else "edges"
    talents: list[str] = []
    abilities: list[str] = []
    for name in sheet.talents:
        crossing = _is_one_of("featSkills", name)
        if crossing and to == "coda":
            continue
        choice = Choice(crossing, codes=("skillIsFeat",)) if crossing else names.talent(name, to)
        block.explain(
            field, choice, [named(name)], [named(choice.value) if choice.value else figure("specialAbility")], name
        )
        (talents if choice.value else abilities).append(choice.value or name)
    for name, rank in sheet.skills.items():
        if to == "d20" and rank and (feat := _is_one_of("featSkills", name)):
            choice = Choice(feat, codes=("skillIsFeat",))
            block.explain(field, choice, [named(name, rank)], [figure("feat")], rank)
            talents.append(feat)
    if sheet.talents or talents:
        block.fields[field] = list(dict.fromkeys(talents))
    if sheet.flaws and to == "coda":
        block.fields["flaws"] = sheet.flaws
    elif sheet.flaws:
        choice = Choice(sheet.flaws, codes=("similar",))
        block.explain("specialAbilities", choice, [named(flaw) for flaw in sheet.flaws], [figure("specialAbility")])
        abilities += sheet.flaws
    if abilities:
        block.fields["specialAbilities"] = abilities
