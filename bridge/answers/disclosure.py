"""What a player may learn of tokens and lamps. All else that a player is told is marked `Public` in its record."""

from collections.abc import Mapping
from dataclasses import replace

from bridge.answers.knowledge import Knowledge
from bridge.geometry.attack.measure import can_see_source
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.inputs.limits import Budget
from bridge.inputs.models import Json
from bridge.records.evidence import Lamp
from bridge.records.record import Record, as_json
from bridge.records.results import AttackResult, ConditionReason, CoverReason, Effect, Modifier, TargetResult
from bridge.records.situation import TYPICAL_SHARE
from bridge.rules.dnd5e import EnemyNearby, Unseen
from bridge.scene.documents import Token

_FRIENDLY, _SECRET = 1, -2
_NAMED_TO_EVERYONE = (30, 50)
#: The fields of a target, and of its modifiers' reasons, that tell where it is or what light it stands in.
_OF_ITS_PLACE = frozenset(
    (
        "sight",
        "targetUnseen",
        "friendInLine",
        "leftReachAt",
        "cells",
        "lamp",
        "creatures",
        "qualityNeeded",
        "ratingNeeded",
    )
)
#: The statuses that tell whether a token can be seen at all.
_OF_ITS_PRESENCE = frozenset(("dead", "invisible", "fly", "burrow", "ethereal"))


def as_shown(token: Token) -> Token:
    """Return a token with the statuses that a player sees on it. Foundry shows none on one that is Secret."""
    if token.disposition != _SECRET or _OF_ITS_PRESENCE.issuperset(token.statuses):
        return token
    return replace(token, statuses=tuple(one for one in token.statuses if one in _OF_ITS_PRESENCE))


def name_is_public(token: Token, attacker: Token | None, *, seen: bool) -> bool:
    """Whether the attacker's player may be told a token's name."""
    if token.disposition == _SECRET:
        return False
    return token is attacker or (seen and (token.disposition == _FRIENDLY or token.display_name in _NAMED_TO_EVERYONE))


def _without_its_place(part: Json) -> Json:
    kept = {key: value for key, value in part.items() if key not in _OF_ITS_PLACE}
    return kept | {"share": TYPICAL_SHARE[kept["level"]]} if "share" in kept else kept


def concealed(target: Json) -> Json:
    """Return the result of a roll against a token that the player does not see: its modifiers, and no more.

    That a wall is in the way is still said, since it warns of a wasted shot.
    """
    modifiers = [modifier | {"reason": _without_its_place(modifier["reason"])} for modifier in target["modifiers"]]
    concealed = _without_its_place(target) | {"distance": None, "light": None, "modifiers": modifiers}
    if target["sight"]["why"] == "wall":
        concealed["sight"] = {"seen": False, "why": "wall"}
    return concealed | {"cover": _without_its_place(target["cover"])} if "cover" in target else concealed


def _tells_a_secret(modifier: Modifier, target: Token, tokens: Mapping[str, Token], knowledge: Knowledge) -> bool:
    """Tell whether a condition is owed to a token that the player does not know of, or to a status that is not shown.

    Foundry shows no statuses on a token of the Secret disposition.
    """
    reason = modifier.reason
    if isinstance(reason, Unseen) and (cause := reason.attacker_unseen):
        return not knowledge.knows(target) or (target.disposition == _SECRET and cause == "blind")
    if isinstance(reason, EnemyNearby):
        return not any(knowledge.knows(tokens[enemy]) for enemy in reason.enemies)
    if not isinstance(reason, ConditionReason):
        return False
    if modifier.kind.startswith("target"):
        return target.disposition == _SECRET or not knowledge.knows(target)
    others = [tokens[token_id] for token_id in reason.creatures or ()]
    return bool(others) and not (knowledge.knows(target) and any(map(knowledge.knows, others)))


def _without_secret_conditions(target: TargetResult, tokens: Mapping[str, Token], knowledge: Knowledge) -> TargetResult:
    """Return a result in which such conditions count without a name: one modifier for each effect among them."""
    token = tokens.get(target.token or "")
    secret = [one for one in target.modifiers if token and _tells_a_secret(one, token, tokens, knowledge)]
    if not secret:
        return target
    sums = dict[Effect | None, int]()
    for modifier in secret:
        sums[modifier.effect] = sums.get(modifier.effect, 0) + modifier.value
    nameless = [
        Modifier(
            f"concealed{effect[0].upper()}{effect[1:]}" if effect else "concealed", value, ConditionReason(), effect
        )
        for effect, value in sums.items()
        if effect or value
    ]
    return replace(target, modifiers=[*(one for one in target.modifiers if one not in secret), *nameless])


def for_player(geometry: SceneGeometry, knowledge: Knowledge, result: AttackResult, budget: Budget) -> Json:
    """The public fields of a result, without any lamp or token that the player does not know or any secret name."""
    attacker, tokens = knowledge.attacker, geometry.scene.tokens

    def sees_source(lamp: Lamp) -> bool:
        return can_see_source(geometry, geometry.body(attacker), lamp.kind, lamp.id, budget)

    def lamp_as_seen(lamp: Lamp) -> Lamp | None:
        if lamp.kind == "light":  # placed lights are named for the GM
            return replace(lamp, name="") if sees_source(lamp) else None
        carrier = tokens[lamp.id]
        if not knowledge.knows(carrier) or not (carrier is attacker or sees_source(lamp)):
            return None
        return lamp if name_is_public(carrier, attacker, seen=True) else replace(lamp, name="")

    def disclose(part: Record) -> Record | None:
        if isinstance(part, CoverReason) and part.creatures:
            return replace(part, creatures=[one for one in part.creatures if knowledge.knows(tokens[one])])
        return lamp_as_seen(part) if isinstance(part, Lamp) else part

    def as_known(target: Json) -> Json:
        token = tokens.get(target["token"])
        if not token or not (knowledge.is_stated or target.get("nameIsPublic")) or knowledge.knows(token):
            return target
        return (concealed(target) if knowledge.is_stated else target) | {"nameIsPublic": False}

    targets = [_without_secret_conditions(target, tokens, knowledge) for target in result.targets]
    told = as_json(AttackResult(result.ruleset, result.extends, result.warnings, targets), disclose)
    return told | {"targets": list(map(as_known, told["targets"]))}
