"""What every ruleset does: read a request, convert units, and turn its ratings into a result.

docs/adding-a-game.md shows how to write a ruleset.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf
from typing import Any, ClassVar

from bridge.errors import quoted
from bridge.inputs.models import Json, Length, Model, folded, read, without_nulls
from bridge.inputs.units import EDGE, METRES, Measure, Unit, measure_of, unit_of
from bridge.records.areas import InArea, Ring
from bridge.records.conditions import Conditions
from bridge.records.results import (
    OUT,
    CoverReason,
    Details,
    LightAtTarget,
    LightReason,
    Modifier,
    RangeReason,
    RuleWarning,
    Seen,
    TargetResult,
)
from bridge.records.situation import (
    Cover,
    CoverLevel,
    Light,
    LightLevel,
    MeasuringOptions,
    Metric,
    SenseRanges,
    Shape,
    Sight,
    Situation,
    Size,
)
from bridge.rules import text
from bridge.rules.condition_table import ConditionsTable
from bridge.rules.conditions import ConditionRules, add_conditions
from bridge.rules.perceived_light import PerceivedLight, perceive
from bridge.rules.ratings import Band, RangeRating, Rating
from bridge.rules.table_values import fixed_distance
from bridge.rules.tables import ANY_WEAPON, BandRow, Increments, Limit, RuleTable


class Options(Model):
    """The options that every ruleset takes."""

    distance: Metric = "grid"
    size: Size = "centre"
    light_shape: Shape = "cylinder"
    cover: bool = False
    marked_cover: bool = False
    unlit_is_dark: bool = False
    creature_cover: bool = False
    creature_cover_level: CoverLevel = "half"
    conditions: bool = False
    in_area: InArea = "centre"

    @property
    def cover_from_a_creature(self) -> CoverLevel | None:
        """The level of cover that a creature gives; None where creatures give none.

        Where they give cover only by a ruleset's default, switching cover off switches theirs off too.
        """
        counts = self.creature_cover and (self.cover or "creature_cover" in self.model_fields_set)
        return self.creature_cover_level if counts else None


class Actor(Model):
    """The actor's fields that every ruleset takes."""

    #: Its range in feet.
    darkvision: Length = 0


@dataclass(slots=True)
class Request:
    """What a message says about an attack, before a ruleset has read it."""

    weapon: Json
    actor: Json
    options: Json
    #: The scene's unit as it is written, and the length of a cell in it (None without a map).
    units: str
    cell: float | None
    #: Without a map, the length of a cell if the message gives it.
    given_cell: float | None = None


@dataclass(frozen=True)
class AddOn:
    """A modifier that depends on the attacker alone, and counts under every ruleset."""

    #: The field of `actor` without which it gives no modifier.
    switched_on_by: str
    actor_model: type[Model]
    #: Takes an instance of `actor_model`.
    modifiers: Callable[[Any], list[Modifier]]


@dataclass(frozen=True, eq=False)
class Ruleset:
    """A game's rules with the figures of one table: the built-in one, or a GM's."""

    name: str
    #: The built-in ruleset that this is or extends; None for house rules that stand alone.
    base: str | None
    rules_class: type["AttackRules"]
    #: An instance of the class's `table_model`.
    table: Any
    add_ons: Sequence[AddOn]
    #: What a house-rule file says; empty for a built-in ruleset.
    file_content: Json = field(default_factory=dict)
    #: The same as it was written, where that is known.
    file_text: str = ""

    @cached_property
    def higher_is_worse(self) -> bool:
        """Whether modifiers are added to the number that a roll has to reach."""
        return bool(getattr(self.table, "higher_is_worse", False))

    @property
    def actor_values(self) -> list[str]:
        return self.rules_class.actor_values(self.table)


class AttackRules:
    """One weapon in one actor's hands, ready to be rated against any number of targets.

    By itself it is the ruleset `none`, which reports distance and light with modifiers of 0. A game's subclass names
    its models, and overrides `prepare` and the three `rate_…` methods.
    """

    table_model: ClassVar[type[RuleTable]] = RuleTable
    weapon_model: ClassVar[type[Model]] = Model
    options_model: ClassVar[type[Options]] = Options
    actor_model: ClassVar[type[Actor]] = Actor
    #: The length of each unit, in any common measure.
    lengths: ClassVar[Mapping[Unit, float]] = METRES
    #: The sections of its table in which house rules may change a band, but add none.
    band_sections: ClassVar[tuple[str, ...]] = ("bands",)
    #: The sections of its table for which a request may bring a world's own values. House rules come before those.
    sections_of_the_world: ClassVar[tuple[str, ...]] = ()
    #: Its own fields in a target's result, with the values that hold until a rating gives others.
    result_defaults: ClassVar[tuple[Details, ...]] = ()
    #: For `check`, by the code of a warning: the finding under which a weapon is listed, or the faulty setting.
    weapon_faults: ClassVar[Mapping[str, str]] = {
        "unreadableRange": "unreadableRange",
        "unreadableAmmunition": "unreadableAmmunition",
        "doubtfulRange": "doubtfulRange",
        "zeroRange": "zeroRange",
    }
    setting_faults: ClassVar[Mapping[str, str]] = {}
    #: Whether creatures can give cover against an area.
    creatures_shield_from_areas: ClassVar[bool] = True
    #: What the sandbox offers, by name. The figures are invented.
    sample_weapons: ClassVar[Mapping[str, Json]] = {}

    @classmethod
    def sample_options(cls, cell: float) -> Json:
        """For the sandbox, the options that a game system would send. `cell` is in scene units."""
        return {}

    @classmethod
    def actor_values(cls, table: Any) -> list[str]:
        """The names of numbers of the actor that a table reads, beyond the fields of `actor_model`."""
        return []

    @classmethod
    def needs_no_weapon(cls, table: Any) -> bool:
        """Tell whether a table rates every attack without a weapon's range or class."""
        return False

    def __init_subclass__(cls) -> None:
        if "distance_limits" not in vars(cls):
            cls.distance_limits = AttackRules.distance_limits  # type: ignore[method-assign]

    def __init__(self, ruleset: Ruleset, request: Request) -> None:
        self.ruleset, self.request = ruleset, request
        self.options: Any = read(self.options_model, ruleset.table.options | without_nulls(request.options), "options")
        self.weapon: Any = read(self.weapon_model, request.weapon, "weapon")
        self.actor: Any = read(self.actor_model, request.actor, "actor")
        self.added_modifiers = [
            modifier
            for add_on in ruleset.add_ons
            if request.actor.get(add_on.switched_on_by) is not None
            for modifier in add_on.modifiers(read(add_on.actor_model, request.actor, "actor"))
        ]
        if ruleset.higher_is_worse:
            self.added_modifiers = [replace(modifier, value=-modifier.value) for modifier in self.added_modifiers]
        self.warnings: list[RuleWarning] = []
        self._lengths: dict[str, float] = {}
        #: From near to far; beyond the last, the target is out of range. Empty where range plays no part.
        self.bands: list[Band] = []
        #: In place of bands: a reach whose limit is in cells, between the tokens' nearest cells.
        self.cell_reach: Band | None = None
        #: Whether the weapon makes melee attacks, as far as that does not depend on the distance.
        self.is_melee = False
        #: The table's section; `prepare` may fit it to the options and the actor.
        self.conditions: ConditionsTable = ruleset.table.conditions
        self.unit: Unit = unit_of(request.units) or ("m" if ruleset.table.units == "cells" else ruleset.table.units)
        if ruleset.name != "none" and ruleset.table.units != "cells":
            self._check_units()
        options = self.options
        self.measuring = MeasuringOptions(
            options.distance,
            options.size,
            options.light_shape,
            options.cover,
            options.cover_from_a_creature,
            options.unlit_is_dark,
            SenseRanges(self.in_scene_units(self.actor.darkvision, "ft")),
            marked_cover=options.marked_cover,
        )
        self.prepare()
        if options.conditions:
            self.ask_for_conditions()

    def _check_units(self) -> None:
        if not unit_of(units := self.request.units):
            self.warn("unknownUnits", f"The unit {quoted(units)} is unknown and counts as {self.unit}.", units)

    def prepare(self) -> None:
        """Set `bands`, and whatever else depends on the weapon alone."""

    def ask_for_conditions(self) -> None:
        """Have geometry find what `conditions` has rows for, and no more."""
        table, measuring = self.conditions, self.measuring
        measuring.conditions = True
        if table.into_melee and not self.is_melee:
            measuring.beside = self.length_of(table.near_within or "0")
        if table.flanking and self.is_melee:
            measuring.flanking = "inReach"

    def distance_limits(self) -> list[float] | None:
        """Return the distances at which a rating can change, so that a field rates each stretch between them once.

        That is only for rules that read no more of a distance, and of cover not its share. With None, all is rated.
        A subclass may read more, and so does not inherit the limits.
        """
        return None

    def _limits_of_the_table(self) -> list[float]:
        """Return those that `bands`, a melee weapon's reach and the table of conditions have."""
        near = self.length_of(self.conditions.near_within or "0")
        return [*(band.limit for band in self.bands), self.measuring.melee_reach or 0, near]

    def rate_range(self, situation: Situation) -> RangeRating | None:
        """Rate the distance. None means that range gives no modifier."""
        return RangeRating()

    def rate_light(self, perceived: PerceivedLight) -> Rating:
        """Rate the light, where that is known."""
        return Rating()

    def rate_cover(self, cover: Cover) -> Rating:
        """Rate the cover, where cover of any kind is switched on."""
        return Rating(possible=cover.level != "total")

    def rate_conditions(self, result: TargetResult, situation: Situation, conditions: Conditions) -> Iterable[Modifier]:
        """Rate statuses, movement and the others in the fight, where the option `conditions` is on."""
        rules = ConditionRules(self.conditions, situation, conditions, self.length_of, is_melee=self.is_melee)
        return rules.modifiers()

    def save_bonus(self, cover: Cover) -> int | None:
        """Return what cover from an area's origin adds to a save against it; None in a game that has no such save."""
        return None

    def lets_hide(self, result: TargetResult, situation: Situation) -> bool:
        """Tell whether a target may hide from this attacker. Only light, sight and cover are measured for that."""
        return not (result.sight and result.sight.seen)

    def perception_of(self, result: TargetResult, score: int, *, is_hindered: bool) -> int | None:
        """Return what a passive Perception counts as against a target that is seen; None in a game that has none."""
        return None

    def usual_reach(self) -> float:
        """Return the reach that the game gives every melee weapon, in scene units; 0 if each has its own."""
        return 0

    def is_in_reach(self, situation: Situation, reach: float) -> bool:
        """Tell whether a melee attack gets to a target, where `is_in_reach` has been measured for that reach."""
        return bool(situation.is_in_reach)

    def rings_for(self, weapon_name: str) -> list[Ring]:
        """Return the table's rings for an area, from the inside out: the first set whose key is part of the name."""
        sets = self.ruleset.table.rings
        key = next((key for key in sets if folded(key) in folded(weapon_name)), ANY_WEAPON)
        rings = [Ring(name, self.length_of(limit)) for name, limit in sets.get(key, {}).items()]
        return sorted(rings, key=lambda ring: ring.up_to)

    def conclude(self, result: TargetResult, situation: Situation) -> None:
        """Add to a result what is neither range, light nor cover, or follows from several of them."""

    def kind_of_attack(self) -> str:
        """What kind of attack this is, in English, for the terminal and the viewer."""
        return "attack"

    def unused_weapon_fields(self) -> set[str]:
        """The fields of `weapon_model` that this table has no use for."""
        return set()

    def faulty_settings(self) -> dict[str, str]:
        """The keys of `setting_faults` that apply, each with the value in question."""
        return {warning.code: warning.text for warning in self.warnings if warning.code in self.setting_faults}

    def rate(self, situation: Situation) -> TargetResult:
        """Return the result for any target in this situation. It names no token, lamp or wall yet."""
        result = TargetResult(None, situation.distance, self.request.units, None, None, list(self.result_defaults))
        has_reach = self.measuring.melee_reach is not None
        if by_range := self._rate_melee_reach(situation) if has_reach else self.rate_range(situation):
            result.band, result.roll_type = by_range.band, by_range.roll_type
            by_range.add_to(result, "range", self._range_reason(by_range))
        if (light := situation.light) and (sight := situation.sight):
            self._add_light(result, light, sight, situation)
        if cover := situation.cover:
            by_cover = self.rate_cover(cover)
            result.cover = CoverReason(
                cover.level, cover.share, marked=cover.marked or None, details=by_cover.in_reason
            )
            by_cover.add_to(result, "cover", result.cover)
        result.friend_in_line = situation.friend_in_line or None
        result.higher_is_worse = self.ruleset.higher_is_worse or None
        self.conclude(result, situation)
        if situation.conditions:
            add_conditions(result, self.rate_conditions(result, situation, situation.conditions))
        add_conditions(result, self.added_modifiers)
        return result

    def _rate_melee_reach(self, situation: Situation) -> RangeRating:
        reach = self.measuring.melee_reach or 0
        is_in_reach = situation.distance <= reach + EDGE if situation.is_in_reach is None else situation.is_in_reach
        if is_in_reach:
            return RangeRating(band="melee", start=0, limit=reach)
        return RangeRating(possible=False, band=OUT, start=reach)

    def perceived(self, light: Light, level: LightLevel, sight: Sight, situation: Situation) -> PerceivedLight:
        """Return what the light on the target counts as for the attacker."""
        return perceive(light, level, sight, self.ruleset.table.sight)

    def _add_light(self, result: TargetResult, light: Light, sight: Sight, situation: Situation) -> None:
        level, sight_back = light.level(unlit_is_dark=self.measuring.unlit_is_dark), situation.sight_back
        result.light = LightAtTarget(light.darkness, light.source, light.global_light, level)
        result.sight = Seen(
            sight.seen, "detection" if sight.unveiled else sight.why, sight_back.seen if sight_back else None
        )
        perceived = self.perceived(light, level, sight, situation)
        rating = self.rate_light(perceived)
        reason = LightReason(perceived.level, details=rating.in_reason)
        reason.night_vision, reason.smoke = perceived.lifted or None, perceived.smoke or None
        rating.add_to(result, "light", reason)

    def _range_reason(self, rating: RangeRating) -> RangeReason:
        reason = RangeReason(rating.band, rating.start, rating.limit, rating.cells, details=rating.in_reason)
        if self.request.cell is not None:
            reason.distance = self.measuring.distance
            is_between_cells = rating.cells is not None or self.measuring.melee_reach is not None
            reason.size = "cell" if is_between_cells else self.measuring.size
        return reason

    def warn(self, code: str, message: str, about: str = "") -> None:
        """Add a warning to the answer, once. `about` is the text in question."""
        if (warning := RuleWarning(code, message, about)) not in self.warnings:
            self.warnings.append(warning)

    def _cell(self) -> float:
        request = self.request
        if cell := request.cell or request.given_cell:
            return cell
        if request.units.strip() and measure_of(request.units) != "cells":
            self.warn("unknownCell", f"Without a map, a cell counts as 1 {request.units}.", request.units)
        return 1

    def in_scene_units(self, value: float, unit: Measure) -> float:
        if unit == "cells":
            return value * self._cell()
        if value and self.ruleset.table.units == "cells":  # such rules need the scene's unit only for this
            self._check_units()
        return value if unit == self.unit else value * self.lengths[unit] / self.lengths[self.unit]

    def read_range(self, typed: str, bare: Measure, separators: str = "/", least: int = 1) -> list[float]:
        """The numbers of a range text in scene units. `bare` is the unit of a number that has none.

        Empty for a blank text, which means that range is not to count. Empty with a warning for a text that cannot
        be read in full, or has fewer numbers than `least`.
        """
        found = text.distances(typed, separators)
        knows_cells = bare == "cells" or self.request.cell or self.request.given_cell
        if any(one.doubtful or (one.unit == "cells" and not knows_cells) for one in found):
            message = f"The range {quoted(typed)} could mean several things, so it gives no modifier."
            self.warn("doubtfulRange", message, typed)
            return []
        if not found:
            self.cannot_read(typed)
        elif len(found) < least:
            message = f"The range {quoted(typed)} needs {least} numbers and has {len(found)}, so it gives no modifier."
            self.warnings.append(RuleWarning("unreadableRange", message, typed, least))
            return []
        return [self.in_scene_units(one.value, one.unit or bare) for one in found]

    def read_reach(self, typed: str, bare: Measure) -> None:
        """Limit a melee weapon to a reach, which then stands in for all bands. A blank text sets no limit."""
        if numbers := self.read_range(typed, bare):
            self.measuring.melee_reach = max(numbers)

    def length_of(self, in_the_table: str) -> float:
        """Return a fixed distance of the table in scene units."""
        if (length := self._lengths.get(in_the_table)) is None:
            fixed = fixed_distance(in_the_table)
            length = self.in_scene_units(fixed.value, fixed.unit or self.ruleset.table.units)
            self._lengths[in_the_table] = length
        return length

    def cannot_read(self, typed: str) -> None:
        """Warn of a range text, unless it is blank."""
        if typed.strip():
            self.warn("unreadableRange", f"The range {quoted(typed)} cannot be read, so it gives no modifier.", typed)

    def warn_of_zero_range(self, typed: str) -> None:
        self.warn("zeroRange", f"With the range {quoted(typed)}, the weapon cannot hit beyond its square.", typed)

    def read_ammunition(self, typed: str, *, bare_is_percent: bool) -> float:
        """The factor on a range: 1 for a blank text, and with a warning for one that cannot be read."""
        factor = text.factor(typed, bare_is_percent=bare_is_percent)
        if factor is None and typed.strip():
            message = f"The ammunition's range modifier {quoted(typed)} cannot be read, so it does not count."
            self.warn("unreadableAmmunition", message, typed)
        return 1 if factor is None else max(0, factor)

    def limit_of(self, row: Limit, numbers: Sequence[float]) -> float:
        """Where a row ends, in scene units, for a weapon with these range numbers.

        The last stands in for missing ones.
        """
        if limit_text := row.up_to or row.under:
            return self.length_of(limit_text)
        return inf if row.times is None else row.times * numbers[min(row.number, len(numbers)) - 1]

    def bands_of(self, rows: Mapping[str, BandRow], numbers: Sequence[float] = ()) -> list[Band]:
        """A table's bands for a weapon with these range numbers."""
        return [Band(name, self.limit_of(row, numbers), row.modifier, row.under is None) for name, row in rows.items()]

    def increments_of(self, table: Increments, increment: float, *, thrown: bool) -> list[Band]:
        """One band for each range increment of this length."""
        most = (thrown and table.most_thrown) or table.most
        bands = [Band(f"increment{n}", (n + 1) * increment, n * table.modifier, not table.at_edge) for n in range(most)]
        last = Band(f"increment{most}", most * increment, most * table.modifier)
        return [*bands, last] if table.at_edge else bands
