"""The reason for each of a target's modifiers, in English."""

from collections.abc import Sequence
from dataclasses import replace
from math import floor, inf
from typing import NamedTuple

from bridge.geometry.attack.light import light_at
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.inputs.limits import Budget
from bridge.inputs.units import EDGE, rounded
from bridge.records.results import (
    ConditionReason,
    CoverReason,
    Details,
    LightAtTarget,
    LightReason,
    Modifier,
    RangeReason,
    Seen,
    TargetResult,
)
from bridge.records.situation import DARK_FROM, DIM_FROM
from bridge.replay import words
from bridge.replay.choices import choice_title
from bridge.replay.names import Landmarks, Mention, TokenNames, length, place
from bridge.rules.base import AttackRules

_SIGHT = {
    "detection": "found by a special sense",
    "blind": "not seen: the attacker is blind",
    "wall": "not seen: no line of sight",
    "darkness": "not seen: a darkness source",
    "smoke": "not seen: heavy smoke",
    "invisible": "not seen: invisible",
    "burrow": "not seen: under the ground",
    "ethereal": "not seen: ethereal",
    "tooFar": "not seen: beyond its Light Perception",
    "light": "seen by light",
    "nightVision": "seen by night vision",
    "unlit": "not seen: unlit",
}
#: The causes for which the light that falls on the target does not count.
_WHATEVER_THE_LIGHT = {
    "detection": "the target is found by a special sense",
    "blind": "the attacker is blind",
    "darkness": "a darkness source hides the target",
    "smoke": "heavy smoke hides the target",
    "invisible": "the target is invisible",
    "burrow": "one of the two is under the ground",
    "ethereal": "the target is ethereal",
    "tooFar": "the attacker does not see that far",
}


class Line(NamedTuple):
    kind: str
    value: str
    reason: str
    mentions: Sequence[Mention] = ()


def _phrases(details: Details | None) -> list[str]:
    return details.phrases() if details else []


def _percent(share: float) -> str:
    """A share in percent, rounded down so that it never reaches the next level of cover."""
    whole = floor(share * 100 + EDGE)
    return "under 1%" if share and not whole else f"{whole}%"


class Reasons:
    """For a typed distance. The subclass adds what a map tells."""

    def __init__(self, target: TargetResult, rules: AttackRules) -> None:
        self._target, self._rules = target, rules

    def lines(self) -> list[Line]:
        """A line for each modifier, one where advantage and disadvantage meet, and one on sight."""
        target = self._target
        lines = [self._line(m.kind, words.amount(m.value, m.effect), self._reason(m)) for m in target.modifiers]
        if {"advantage", "disadvantage"} <= {modifier.effect for modifier in target.modifiers}:
            lines.append(Line("dice", "", "advantage and disadvantage cancel, however many there are of each"))
        return [*lines, self._line("sight", "", self._sight(target.sight))] if target.sight else lines

    def _line(self, kind: str, value: str, reason: str) -> Line:
        return Line(kind, value, reason)

    def _reason(self, modifier: Modifier) -> str:
        match modifier.reason:
            case RangeReason() as why:
                return self._range(why)
            case LightReason() as why:
                assert self._target.light  # a light modifier comes with the light that it rates
                return self._light(why, self._target.light)
            case CoverReason() as why:
                return self._cover(why)
            case ConditionReason() as why:
                return self._with_tokens(words.condition(modifier, why, self._target.units), why)
            case details:
                return self._with_tokens(details.phrases(), details)

    def _with_tokens(self, phrases: list[str], details: Details) -> str:
        named = " and ".join(self._token_names(details.tokens()))
        return ", ".join(phrases) + (f" ({named})" if named else "")

    def _range(self, why: RangeReason) -> str:
        distance, units = self._target.distance, self._target.units
        parts = [words.band(why.band, self._rules.ruleset.base)] if why.band else []
        if why.cells is not None:
            parts.append(f"{rounded(why.cells, round(why.cells))} cells away")
        elif why.up_to is not None:
            parts.append(f"{rounded(why.from_ or 0, distance)} to {rounded(why.up_to, distance)} {units}".strip())
        elif why.from_:
            parts.append(f"beyond {rounded(why.from_, distance)} {units}".strip())
        parts += [" ".join(map(choice_title, phrase.split(" "))) for phrase in _phrases(why.details)]
        if why.size:
            parts.append(f"{why.distance} distance by {why.size}")
        return ", ".join(parts) or "as given"

    def _light(self, why: LightReason, light: LightAtTarget) -> str:
        parts = [f"darkness {rounded(light.darkness, DIM_FROM, DARK_FROM)}{self._where_dark(why)}"]
        if light.source != "none":
            how = "darkened" if light.source == "darkness" else f"{light.source}ly lit"
            parts.append(how + self._by_lamp(why, light))
        if light.global_ != "none":
            parts.append(f"{light.global_} global light")
        elif light.source == "none" and self._rules.measuring.unlit_is_dark:
            parts.append("but unlit ground counts as dark")
        sight = self._target.sight
        has_own_line = sight and any(modifier.kind == sight.why for modifier in self._target.modifiers)  # as smoke may
        if (
            sight
            and sight.why in _WHATEVER_THE_LIGHT
            and not (has_own_line or (sight.seen and why.level == light.level))
        ):
            parts.append(f"but {_WHATEVER_THE_LIGHT[sight.why]}")
        elif why.smoke:
            parts.append("through smoke")
        parts += ["lifted by night vision"] if why.night_vision else []
        clauses = [", ".join(parts), *_phrases(why.details), *self._missing_light(why, light)]
        return f"{words.rated_light(self._target)}: {'; '.join(clauses)}"

    def _cover(self, why: CoverReason) -> str:
        text = why.level if why.marked or why.creatures else f"{why.level}, {_percent(why.share)} hidden"
        text += f" by {sources}" if (sources := " and ".join(self._cover_sources(why))) else ""
        return "; ".join([f"{text}, as marked" if why.marked else text, *_phrases(why.details)])

    def _sight(self, sight: Seen) -> str:
        return _SIGHT[sight.why]

    def _where_dark(self, why: LightReason) -> str:
        return ""

    def _by_lamp(self, why: LightReason, light: LightAtTarget) -> str:
        return ""

    def _missing_light(self, why: LightReason, light: LightAtTarget) -> list[str]:
        return []

    def _cover_sources(self, why: CoverReason) -> list[str]:
        return []

    def _token_names(self, ids: Sequence[str]) -> list[str]:
        return []


class ReasonsOnAMap(Reasons):
    """The scene has to be as it was for the attack, with any what-if tokens in place."""

    def __init__(
        self,
        target: TargetResult,
        rules: AttackRules,
        geometry: SceneGeometry,
        names: TokenNames,
        attacker: Body,
        body: Body,
    ) -> None:
        super().__init__(target, rules)
        self._geometry, self._names, self._attacker, self._body = geometry, names, attacker, body
        self._landmarks = Landmarks(geometry, names, (body.x, body.y), "the target")

    def lines(self) -> list[Line]:
        """The same lines, after one on the target's place where that is not plain from its name."""
        attacker, body, where = self._attacker, self._body, []
        if self._target.opportunity:
            where.append("an attack of opportunity, rated where the target left the reach")
        if self._target.opportunity or self._names.of(self._geometry.scene, body.token) != body.token.name:
            where.append(place(self._geometry, (body.x, body.y), (attacker.x, attacker.y), "the attacker"))
        if rise := body.token.elevation - attacker.token.elevation:
            where.append(f"{length(self._geometry, abs(rise))} {'above' if rise > 0 else 'below'} the attacker")
        first = [Line("place", "", ", ".join(where), [Mention("token", body.token.id)])] if where else []
        return first + super().lines()

    def _line(self, kind: str, value: str, reason: str) -> Line:
        return Line(kind, value, reason, self._landmarks.take_mentions())

    def _where_dark(self, why: LightReason) -> str:
        return f" in {self._landmarks.region(why.region)}" if why.region else ""

    def _by_lamp(self, why: LightReason, light: LightAtTarget) -> str:
        text = f" by {self._landmarks.lamp(why.lamp)}" if why.lamp else ""
        measuring = self._rules.measuring
        if measuring.light_reach != 1:
            for_others = light_at(self._geometry, self._body, replace(measuring, light_reach=1), Budget(inf))
            text += " thanks to low-light vision" if for_others.light.source != light.source else ""
        return text

    def _missing_light(self, why: LightReason, light: LightAtTarget) -> list[str]:
        """Why a lamp that seems to reach the target does not."""
        named, blocked = self._landmarks, why.blocked
        stopped = [f"{named.obstacle(blocked.obstacle)} stops {named.lamp(blocked.lamp)}"] if blocked else []
        return stopped if light.source in ("bright", "darkness") else stopped + self._out_of_height(light)

    def _out_of_height(self, light: LightAtTarget) -> list[str]:
        geometry, body = self._geometry, self._body
        whatever_the_height = light_at(
            geometry, body, replace(self._rules.measuring, light_shape="column"), Budget(inf)
        )
        if whatever_the_height.light.source == light.source or not (lamp := whatever_the_height.lamp):
            return []
        rise = body.feet - geometry.sources[lamp.kind, lamp.id].base
        reach = "reach" if light.source == "none" else "bright light"
        above = f"{length(geometry, abs(rise))} {'above' if rise > 0 else 'below'}"
        return [f"the target is {above} {self._landmarks.lamp(lamp)}, and so out of its {reach}"]

    def _cover_sources(self, why: CoverReason) -> list[str]:
        named = self._landmarks
        sources = [named.walls(why.walls)] if why.walls else []
        sources += [named.region(why.region)] if why.region else []
        return sources + self._token_names(why.creatures or ())

    def _token_names(self, ids: Sequence[str]) -> list[str]:
        return [self._landmarks.token(token_id) for token_id in ids]

    def _sight(self, sight: Seen) -> str:
        text, why = super()._sight(sight), words.light_of(self._target)
        text += f" ({self._landmarks.obstacle(why.hidden_by)})" if why and why.hidden_by else ""
        return f"{text}; a friend is in the line of fire" if self._target.friend_in_line else text
