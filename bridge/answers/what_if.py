"""The tokens of an attack, which may be asked about at places where they are not."""

from collections import Counter
from contextlib import AbstractContextManager
from dataclasses import dataclass
from math import hypot

from bridge.errors import Refusal
from bridge.geometry.attack.light import light_at
from bridge.geometry.attack.line_of_fire import LineOfFire
from bridge.geometry.attack.measure import is_in_view, situation_on
from bridge.geometry.attack.viewpoint import Viewpoint
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.cells import target_at
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walking import centre_on, stays_on_its_side
from bridge.geometry.plane.segments import Box, Point, box_of
from bridge.inputs.limits import WORK_PER_TARGET, Budget
from bridge.inputs.models import Json, read, without_nulls
from bridge.protocol.requests import DocumentId, Measure
from bridge.records.situation import MeasuringOptions
from bridge.scene.documents import Token
from bridge.scene.state import read_document, write_document

#: All that a player may suppose of a token on the scene. Other senses or lights would show what it cannot see.
_PLACE = ("x", "y", "elevation", "level", "rotation")


def _token(geometry: SceneGeometry, given: str | Json, field: str, *, by_player: bool) -> Token:
    hidden_too = field == "from" or not by_player
    if isinstance(given, str):
        return geometry.token(given, field, hidden_too=hidden_too)
    fields = without_nulls(given)
    if "_id" in fields:
        known = geometry.token(read(DocumentId, fields, field).id, field, hidden_too=hidden_too)
        fields = write_document("token", known) | {k: v for k, v in fields.items() if k in _PLACE or not by_player}
    elif by_player and field == "from":
        raise Refusal("from: needs the _id of the player's token", field=field)
    token: Token = read_document("token", fields, field)
    return token


@dataclass(slots=True)
class Participants:
    """An attack's tokens. One that is given by its id alone is the scene's own object."""

    geometry: SceneGeometry
    attacker: Token
    targets: list[Token]

    @classmethod
    def of(cls, geometry: SceneGeometry, message: Measure) -> "Participants":
        by_player = message.audience == "player"
        attacker = _token(geometry, message.attacker, "from", by_player=by_player)
        return cls(geometry, attacker, [_token(geometry, given, "to", by_player=by_player) for given in message.to])

    @property
    def supposed(self) -> list[Token]:
        """The tokens that are not as the scene has them."""
        real = self.geometry.scene.tokens
        return [token for token in (self.attacker, *self.targets) if real.get(token.id) is not token]

    def in_place(self) -> AbstractContextManager[None]:
        """Move the tokens and their lights for a while.

        A target that is given several times is left to `at_its_place`.
        """
        entries = Counter(token.id for token in self.targets)
        entries[self.attacker.id] = 0
        moved = [t for t in self.supposed if t.id and (t is self.attacker or entries[t.id] == 1)]
        return self.geometry.supposing(moved)

    def at_its_place(self, target: Token) -> AbstractContextManager[None]:
        return self.geometry.supposing([target] if target.id and target.id != self.attacker.id else [])


def box_around(bodies: list[Body], margin: float = 0) -> Box:
    """A box that holds every line of fire between some bodies, and a margin more."""
    margin += max(hypot(body.width, body.height) for body in bodies)
    return box_of([(body.x, body.y) for body in bodies], margin)


def is_place_in_view(viewpoint: Viewpoint, body: Body) -> bool:
    """Tell whether a player's token has a line of sight to the centre of a token that is not there."""
    geometry = viewpoint.geometry
    viewpoint.budget.grant(WORK_PER_TARGET)
    line = LineOfFire(viewpoint, target_at(geometry, body, body.x, body.y))
    lighting = light_at(geometry, line.target, viewpoint.measuring, viewpoint.budget)
    return is_in_view(line, situation_on(line, lighting)[0])


def keeps_its_centre_in_view(
    geometry: SceneGeometry, body: Body, cell: Point, viewpoint: Viewpoint | None, budget: Budget
) -> bool:
    """Tell whether a token on a cell has its centre on that side of the walls, and in a player's view.

    The cell itself is taken to be in view, so only a large token can fail.
    """
    if not body.is_large:
        return True
    if not stays_on_its_side(geometry, body, cell, budget):
        return False
    return not viewpoint or is_place_in_view(
        viewpoint, target_at(geometry, body, *centre_on(geometry.grid, body, cell))
    )


def check_places(participants: Participants, viewer: Body, measuring: MeasuringOptions, budget: Budget) -> None:
    """Refuse a place that a player's token has no line of sight to from where it is."""
    geometry = participants.geometry
    for token in participants.supposed:
        if not is_place_in_view(Viewpoint(geometry, viewer, measuring, budget), geometry.body(token)):
            field = "from" if token is participants.attacker else "to"
            raise Refusal(f"{field}: the token has no line of sight to that place", cause="outOfSight", field=field)
