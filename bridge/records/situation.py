"""What geometry knows about one attacker and one target: all that it shares with the rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Protocol

from bridge.inputs.units import EDGE
from bridge.records.conditions import Conditions, Flanking

Brightness = Literal["none", "dim", "bright"]
Strongest = Literal["none", "dim", "bright", "darkness"]
LightLevel = Literal["dark", "dim", "bright"]
CoverLevel = Literal["none", "partial", "half", "three-quarters", "total"]
Metric = Literal["grid", "euclidean"]
Size = Literal["centre", "cell", "edge"]
Shape = Literal["sphere", "cylinder", "column"]
CornerVerdict = Literal["clear", "creature", "obstacle", "blocked"]

#: Why a target is seen or not, in the order in which the causes are tried.
SightCause = Literal[
    "detection",
    "burrow",
    "blind",
    "wall",
    "darkness",
    "smoke",
    "ethereal",
    "invisible",
    "tooFar",
    "light",
    "nightVision",
    "unlit",
]
#: The causes for which a target counts as standing in a darkness source, whatever light falls on it.
HIDES_IN_ANY_LIGHT: tuple[SightCause, ...] = ("burrow", "blind", "darkness", "ethereal", "invisible", "tooFar")

#: The share that each level stands for where it was not measured, from the least cover to the most.
TYPICAL_SHARE: dict[CoverLevel, float] = {"none": 0, "partial": 0.25, "half": 0.5, "three-quarters": 0.75, "total": 1}
DIM_FROM = 0.25
DARK_FROM = 0.75


def is_within(distance: float, reach: float) -> bool:
    """Whether a sense of this reach gets to a distance. A reach of 0 is a sense that one does not have."""
    return reach > 0 and distance <= reach + EDGE


class SenseRanges(NamedTuple):
    """How far each of a creature's senses reaches, in scene units. None of them passes a wall."""

    darkvision: float = 0
    #: Needs no eyes, and so finds all.
    blindsight: float = 0
    #: Sees in any darkness, a darkness source's too. Truesight also sees the invisible.
    in_darkness: float = 0
    truesight: float = 0

    def sees_in_any_darkness(self, distance: float) -> bool:
        return is_within(distance, max(self.blindsight, self.in_darkness, self.truesight))


class GivenSenses(Protocol):
    """Those of an actor or a token, with ranges in feet."""

    @property
    def darkvision(self) -> float: ...
    @property
    def blindsight(self) -> float: ...
    @property
    def truesight(self) -> float: ...
    @property
    def feats(self) -> Sequence[str]: ...


@dataclass(slots=True)
class MeasuringOptions:
    """What a ruleset asks geometry to measure."""

    distance: Metric = "grid"
    size: Size = "centre"
    light_shape: Shape = "cylinder"
    #: Whether to measure cover from walls, floors and marks; and the cover that a creature gives, if any counts.
    cover: bool = False
    creature_cover: CoverLevel | None = None
    unlit_is_dark: bool = False
    senses: SenseRanges = field(default_factory=SenseRanges)
    #: Whether marks count even without `cover`.
    marked_cover: bool = False
    #: Whether one who is felt by tremor counts as seen.
    tremor_is_sight: bool = True
    #: Also count the cells between the tokens' nearest cells.
    cells: bool = False
    #: Factor on the radius of every light.
    light_reach: float = 1
    #: When set, also apply the corner rule, in which a low obstacle counts this near to the target (scene units).
    corner_rule: float | None = None
    #: When set, also tell whether the target sees the attacker. It turns a token's senses into ranges.
    senses_of: Callable[[GivenSenses], SenseRanges] | None = None
    #: With `senses_of`, also find the enemies this near to the attacker (scene units), or adjacent to it.
    threat_reach: float = 0
    #: When set, also tell whether a melee weapon of this reach gets to the target (scene units).
    melee_reach: float | None = None
    #: Also read the statuses and the movement of both tokens. The next two count only with this.
    conditions: bool = False
    #: When set, also find who is this near to the target (scene units), or adjacent to it.
    beside: float | None = None
    flanking: Flanking | None = None

    def for_sight_alone(self) -> "MeasuringOptions":
        return replace(self, cover=False, marked_cover=False, creature_cover=None)

    def for_watching(self) -> "MeasuringOptions":
        """Return these with no more than decides sight and cover."""
        return replace(self, cells=False, senses_of=None, threat_reach=0, melee_reach=None, conditions=False)

    @property
    def heeds_marks(self) -> bool:
        return self.cover or self.marked_cover

    @property
    def asks_adjacency(self) -> bool:
        return self.cells or self.conditions or self.senses_of is not None

    @property
    def asks_for_melee(self) -> bool:
        return self.conditions and (self.beside is not None or self.flanking is not None)


class Light(NamedTuple):
    """The light that falls on a target's centre."""

    darkness: float
    source: Strongest = "none"
    global_light: Brightness = "none"

    @property
    def is_unlit(self) -> bool:
        return self.source == self.global_light == "none"

    def level(self, *, unlit_is_dark: bool = False) -> LightLevel:
        """Bright, dim or dark, from the darkness and the best light.

        >>> Light(0.25).level(), Light(1, "bright").level(), Light(0, "darkness", "bright").level()
        ('dim', 'bright', 'dark')
        """
        if self.source == "darkness" or (unlit_is_dark and self.is_unlit):
            return "dark"
        lights = (self.source, self.global_light)
        if self.darkness < DIM_FROM or "bright" in lights:
            return "bright"
        return "dim" if self.darkness < DARK_FROM or "dim" in lights else "dark"


class Cover(NamedTuple):
    """How much of a target is hidden."""

    level: CoverLevel = "none"
    share: float = 0.0
    #: What is in the way by the corner rule.
    corners: CornerVerdict | None = None
    #: Whether a GM's mark gives the level.
    marked: bool = False


class Sight(NamedTuple):
    """Whether one token sees another."""

    why: SightCause
    #: Whether the other is within night vision, and whether it is seen through light smoke.
    night_vision: bool = False
    light_smoke: bool = False
    #: Whether the other is invisible or ethereal, and a sense makes it count as plainly there. It still needs light.
    unveiled: bool = False

    @property
    def seen(self) -> bool:
        return self.why in ("detection", "light", "nightVision")

    @staticmethod
    def by_light(*, is_lit: bool, night_vision: bool, light_smoke: bool = False) -> "Sight":
        """Return the sight of a target that nothing hides but the dark."""
        return Sight("light" if is_lit else "nightVision" if night_vision else "unlit", night_vision, light_smoke)


class Situation(NamedTuple):
    """What geometry has measured between an attacker and one target.

    It is a plain value, and all that a ruleset learns of the map. So a field of fire can rate equal ones once.
    """

    #: In scene units.
    distance: float
    light: Light | None = None
    #: Given with the light.
    sight: Sight | None = None
    cover: Cover | None = None
    friend_in_line: bool = False
    #: Between the nearest cells; None without a map, or when not asked for.
    cells: float | None = None
    #: The cells along the target's longer side; None without a map.
    target_size: float | None = None
    #: For a ruleset that asks whether the target sees the attacker.
    sight_back: Sight | None = None
    #: Whether the tokens are neighbours; given with `cells`, `sight_back` or `conditions`.
    is_adjacent: bool = False
    #: The ids of the enemies near the attacker that see it and can act.
    threats: tuple[str, ...] = ()
    #: For a melee weapon with a reach; None without a map.
    is_in_reach: bool | None = None
    conditions: Conditions | None = None

    def at(self, distance: float, cells: float | None, cover: Cover | None) -> "Situation":
        """Return the same at another distance, and in another cover if one is given. It is quicker than `_replace`."""
        return Situation(distance, self.light, self.sight, cover or self.cover, self.friend_in_line, cells, *self[6:])
