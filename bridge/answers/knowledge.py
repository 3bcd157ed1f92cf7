"""Which tokens a player knows of. Their picture is worked out as if the others were not there."""

from bridge.errors import Refusal
from bridge.geometry.attack.measure import foundry_shows
from bridge.geometry.attack.melee import melee_radius
from bridge.geometry.attack.viewpoint import Viewpoint
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.plane.segments import Box
from bridge.inputs.limits import WORK_PER_TARGET, Budget
from bridge.protocol.requests import AskedOfAToken
from bridge.records.situation import SenseRanges, Situation
from bridge.rules.base import AttackRules
from bridge.scene.documents import Token


class Knowledge:
    """For one request of a player. Ask it while all tokens are where the scene has them.

    The module lists the tokens that Foundry draws for the player. Without that list, it is worked out from what the
    attacker sees, or else the request's witnesses.
    """

    def __init__(
        self, geometry: SceneGeometry, attacker: Token, request: AskedOfAToken, rules: AttackRules, budget: Budget
    ) -> None:
        self._geometry, self._rules, self._budget = geometry, rules, budget
        self.attacker = attacker
        self._drawn = frozenset(request.drawn) if isinstance(request.drawn, list) else request.drawn
        self._witnesses = [geometry.token(token_id, "witnesses") for token_id in request.witnesses]
        #: Whether the request says what its audience sees, so that it is not merely inferred from the attacker.
        self.is_stated = request.drawn is not None or bool(request.witnesses)
        self._known: dict[str, bool] = {}

    def knows(self, token: Token) -> bool:
        """Tell whether the player knows where one of the scene's tokens is."""
        if token is self.attacker and not self._witnesses:
            return True
        if token.hidden:
            return False
        if self._drawn is not None:
            return self._drawn == "all" or token.id in self._drawn
        if token.id not in self._known:
            self._known[token.id] = any(self._sees(viewer, token) for viewer in self._witnesses or [self.attacker])
        return self._known[token.id]

    def _sees(self, viewer: Token, token: Token) -> bool:
        if viewer is token:
            return True
        self._budget.grant(WORK_PER_TARGET)
        geometry, measuring = self._geometry, self._rules.measuring
        is_attacker = viewer is self.attacker
        own_senses = measuring.senses_of(viewer.senses) if measuring.senses_of else SenseRanges()
        senses = None if is_attacker else own_senses
        viewpoint = Viewpoint(geometry, geometry.body(viewer), measuring.for_sight_alone(), self._budget, senses)
        return foundry_shows(viewpoint, geometry.body(token), self._rules_see if is_attacker else lambda _: False)

    def _rules_see(self, situation: Situation) -> bool:
        sight = self._rules.rate(situation).sight
        return bool(sight and sight.seen)

    def check_target(self, token: Token, field: str) -> None:
        """Refuse a question about a token that the player does not know of, since any answer would give it away."""
        if not self.knows(token):
            raise Refusal(f"{field}: the target is out of sight", cause="outOfSight", field=field)

    def unknown_creatures(self, box: Box) -> list[str]:
        """Return the ids of the unknown ones in a box that would give cover, be in a melee, or be in the way."""
        measuring, side = self._rules.measuring, self.attacker.disposition
        if measuring.threat_reach or measuring.asks_for_melee:
            radius = max(measuring.threat_reach, melee_radius(self._geometry, measuring))
            bodies = self._geometry.fighters_near(box, radius, self._budget)
        else:
            bodies = self._geometry.creatures.within(box, self._budget)
            bodies = [body for body in bodies if measuring.creature_cover or body.token.disposition == side]
        return [body.token.id for body in bodies if body.token is not self.attacker and not self.knows(body.token)]
