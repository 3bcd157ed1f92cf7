"""Where one looks from: a token's eye, or a bare point."""

from bridge.geometry.attack.corners import standpoints
from bridge.geometry.attack.light import light_at
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walls import Origin, Sense
from bridge.inputs.limits import Budget
from bridge.records.evidence import Lighting
from bridge.records.situation import MeasuringOptions, SenseRanges


class Viewpoint:
    """One viewer during one request. Its lines of fire share what depends on it alone.

    The body is a token's, or that of `SceneGeometry.point`. The senses are by default those that the ruleset has read
    from the attacker. Its lines are `stopped_by` what stops sight, or for a blast by what stops movement.
    """

    def __init__(
        self,
        geometry: SceneGeometry,
        body: Body,
        measuring: MeasuringOptions,
        budget: Budget,
        senses: SenseRanges | None = None,
        *,
        stopped_by: Sense = "sight",
    ) -> None:
        self.geometry, self.body, self.measuring, self.budget = geometry, body, measuring, budget
        self.senses = senses or measuring.senses
        self.eye = geometry.origin(body, stopped_by)
        self.eye.past_marks = True
        self._leaning: list[Origin] | None = None
        self._lighting: Lighting | None = None
        #: The ids of the enemies that threaten it, once threats.py has looked for them.
        self.threats: list[str] | None = None

    @property
    def leaning(self) -> list[Origin]:
        """The places at its corners, for the corner rule."""
        if self._leaning is None:
            self._leaning = standpoints(self.geometry, self.body, self.eye, self.budget)
        return self._leaning

    @property
    def lighting(self) -> Lighting:
        """The light that it stands in."""
        if self._lighting is None:
            self._lighting = light_at(self.geometry, self.body, self.measuring, self.budget)
        return self._lighting
