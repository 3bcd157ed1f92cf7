"""What a player may learn of tokens and lamps. All else that a player is told is marked `Public` in its record."""

from dataclasses import replace
from functools import cache

from bridge.geometry.attack.measure import can_see_source, can_see_token
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.inputs.limits import WORK_PER_TARGET, Budget
from bridge.inputs.models import Json
from bridge.records.evidence import Lamp
from bridge.records.record import Record, as_json
from bridge.records.results import AttackResult, CoverReason
from bridge.records.situation import MeasuringOptions
from bridge.scene.documents import Token

_FRIENDLY = 1
_NAMED_TO_EVERYONE = (30, 50)


def name_is_public(token: Token, attacker: Token, *, seen: bool) -> bool:
    """Whether the attacker's player may be told a token's name."""
    return token is attacker or (seen and (token.disposition == _FRIENDLY or token.display_name in _NAMED_TO_EVERYONE))


def for_player(
    geometry: SceneGeometry, attacker: Body, measuring: MeasuringOptions, result: AttackResult, budget: Budget
) -> Json:
    """The public fields of a result, without any lamp or token that the attacker cannot see or any secret name."""

    @cache
    def sees(token_id: str) -> bool:
        budget.grant(WORK_PER_TARGET)
        token = geometry.scene.tokens[token_id]
        return token is attacker.token or can_see_token(geometry, attacker, geometry.body(token), measuring, budget)

    def lamp_as_seen(lamp: Lamp) -> Lamp | None:
        if lamp.kind == "light":  # placed lights are named for the GM
            return replace(lamp, name="") if can_see_source(geometry, attacker, lamp.kind, lamp.id, budget) else None
        carrier = geometry.scene.tokens[lamp.id]
        if carrier is not attacker.token and not (
            sees(lamp.id) and can_see_source(geometry, attacker, lamp.kind, lamp.id, budget)
        ):
            return None
        return lamp if name_is_public(carrier, attacker.token, seen=True) else replace(lamp, name="")

    def disclose(part: Record) -> Record | None:
        if isinstance(part, CoverReason) and part.creatures:
            return replace(part, creatures=list(filter(sees, part.creatures)))
        return lamp_as_seen(part) if isinstance(part, Lamp) else part

    return as_json(result, disclose)
