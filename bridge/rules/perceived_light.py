"""What the light on a target counts as, for the eye that looks."""

from dataclasses import dataclass

from bridge.records.situation import HIDES_IN_ANY_LIGHT, Light, LightLevel, Sight
from bridge.rules.tables import SightTable

_BRIGHTNESS: dict[LightLevel, int] = {"dark": 0, "dim": 1, "bright": 2}
_ONE_BRIGHTER: dict[LightLevel, LightLevel] = {"dark": "dim", "dim": "bright", "bright": "bright"}


@dataclass(slots=True)
class PerceivedLight:
    light: Light
    #: Enough for a ruleset that has one modifier for each level. The other fields say how it came about.
    level: LightLevel
    #: Found by a detection mode, whatever the light.
    detected: bool = False
    #: To be rated as if it stood in a darkness source.
    as_in_darkness: bool = False
    #: Whether that is for another cause than darkness, so that no gift for the dark helps.
    is_hidden: bool = False
    #: Within night vision, what the dark counts as at least.
    night_vision: LightLevel | None = None
    #: Whether night vision made the level better, and whether smoke lies before the target.
    lifted: bool = False
    smoke: bool = False
    #: What the light counts as at best through that smoke.
    at_best: LightLevel = "bright"


def perceive(light: Light, level: LightLevel, sight: Sight, table: SightTable) -> PerceivedLight:
    """What a light counts as for one who sees the target in this way. `level` is that of the light itself.

    >>> perceive(Light(1), "dark", Sight("nightVision", night_vision=True, light_smoke=True), SightTable()).level
    'dim'
    """
    if sight.why == "detection":
        return PerceivedLight(light, "bright", detected=True)
    hidden_by_smoke = sight.why == "smoke" and table.heavy_smoke == "dark"
    if sight.why in HIDES_IN_ANY_LIGHT or hidden_by_smoke or light.source == "darkness":
        return PerceivedLight(light, "dark", as_in_darkness=True, is_hidden=sight.why not in ("darkness", "wall"))
    perceived = PerceivedLight(light, level)
    if sight.night_vision and table.night_vision != "dark":
        perceived.night_vision = _ONE_BRIGHTER[level] if table.night_vision == "brighter" else table.night_vision
        perceived.level = max(level, perceived.night_vision, key=_BRIGHTNESS.__getitem__)
        perceived.lifted = perceived.level != level
    if sight.why == "smoke" or sight.light_smoke:
        perceived.at_best = table.heavy_smoke if sight.why == "smoke" else table.light_smoke
        perceived.level, perceived.smoke = min(perceived.level, perceived.at_best, key=_BRIGHTNESS.__getitem__), True
    return perceived
