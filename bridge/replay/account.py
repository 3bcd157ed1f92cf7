"""One attack in English: who attacked with what, and each target's reasons, or why it was refused."""

from contextlib import suppress
from dataclasses import dataclass, replace

from bridge.answers.what_if import Participants
from bridge.errors import Refusal
from bridge.inputs.models import Json, read
from bridge.inputs.units import rounded
from bridge.protocol.requests import Measure, id_of
from bridge.records.results import TargetResult
from bridge.replay import words
from bridge.replay.choices import choice_title
from bridge.replay.player import Step
from bridge.replay.reasons import Line, Reasons, ReasonsOnAMap
from bridge.rules.base import AttackRules


@dataclass(slots=True)
class TargetAccount:
    name: str
    result: TargetResult
    lines: list[Line]


def participants_of(step: Step) -> Participants | None:
    """The tokens of an attack on a map, as a GM sees them. Targets that the scene lacks are left out."""
    if (geometry := step.geometry) and step.message.get("type") == "measure":
        with suppress(Refusal):
            request = read(Measure, step.message)
            if not step.attack:
                request.to = [one for one in request.to if not id_of(one) or id_of(one) in geometry.scene.tokens]
                request.audience = "gm"
            return Participants.of(geometry, request)
    return None


def field_text(name: str, value: object) -> str:
    """One of the fields of a weapon, an actor or the options, in words.

    >>> field_text("rangeBand", "rifle"), field_text("thrown", True), field_text("weight", 2.0)
    ('range band rifle', 'thrown', 'weight 2')
    """
    shown = "" if value is True else "off" if value is False else rounded(value) if isinstance(value, float) else value
    return f"{words.spaced(name)} {choice_title(str(shown))}".strip()


def manner(message: Json, rules: AttackRules) -> str:
    """The ruleset, the kind of attack and the weapon."""
    given = rules.weapon.model_dump(by_alias=True, exclude_defaults=True, exclude={"kind"})
    values = ", ".join(field_text(key, value) for key, value in given.items() if not isinstance(value, dict))
    name = message.get("weaponName")
    weapon = f" with {name}" if isinstance(name, str) and name else ""
    title = rules.ruleset.table.title or rules.ruleset.name
    kind = "area attack" if message.get("type") == "area" else rules.kind_of_attack()
    return f"{title}: {kind}{weapon}" + (f" ({values})" if values else "")


def refusal(step: Step) -> str:
    """Why there is no answer, or nothing. A player was told less, so as not to learn of a hidden token."""
    reply, geometry = step.now or {}, step.geometry
    if reply.get("code") == "unknownToken" and geometry:
        tokens = geometry.scene.tokens
        if step.attacker and step.attacker not in tokens:
            return "the attacker is not on the scene"
        for token_id in step.aimed_at:
            if token_id not in tokens:
                return "a target is not on the scene"
            if tokens[token_id].hidden and step.message.get("audience") == "player":
                return f"{step.title_of(token_id)} is hidden, and a player gets no answer about a hidden token"
    return str(reply.get("message", ""))


def attacker_name(step: Step) -> str:
    if step.message.get("type") == "rate":
        return "(typed distance)"
    if step.is_area and not step.attacker:
        return "(no caster)"
    name = step.title_of(step.attacker)
    return f"{name} (what if)".lstrip() if isinstance(step.message.get("from"), dict) else name


def target_accounts(step: Step) -> list[TargetAccount]:
    """Each target's name, result and reasons. They have to be read before the next step is taken."""
    if (rules := step.rules) is None:
        return []
    if (participants := participants_of(step)) is None:
        return [TargetAccount("", result, Reasons(result, rules).lines()) for result in step.targets]
    geometry, accounts = participants.geometry, []
    with participants.in_place():
        for token, result in zip(participants.targets, step.targets, strict=True):
            at = result.left_reach_at
            with participants.at_its_place(rated := replace(token, x=at[0], y=at[1]) if at else token):
                bodies = geometry.body(participants.attacker), geometry.body(rated)
                lines = ReasonsOnAMap(result, rules, geometry, step.names, *bodies).lines()
            accounts.append(TargetAccount(step.names.of(geometry.scene, token), result, lines))
    return accounts
