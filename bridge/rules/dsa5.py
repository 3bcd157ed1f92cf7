"""DSA5's range bands, reach and vision levels. docs/dsa5.md gives the rules."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil, inf
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AliasChoices, BeforeValidator, Field, model_validator

from bridge.inputs.mistakes import Mistake, as_typed
from bridge.inputs.models import Count, Length, Model, Number, Score, Text
from bridge.inputs.units import EDGE, STEPS
from bridge.records.conditions import Conditions, SizeClass
from bridge.records.record import Public
from bridge.records.results import OUT, Details, LightReason, Modifier, Seen, TargetResult, ValueEffect
from bridge.records.situation import Cover, Light, Metric, Shape, Situation
from bridge.rules import base
from bridge.rules.condition_table import ConditionsTable
from bridge.rules.perceived_light import PerceivedLight
from bridge.rules.ratings import Band, RangeRating, Rating, rate_by_bands
from bridge.rules.spell_range import SpellRange, spell_range
from bridge.rules.tables import BandRow, ByCover, RuleTable, check_order, packaged

Roll = Literal["ranged", "melee", "defence", "spell"]


def _known_effect(typed: object) -> object:
    if isinstance(typed, str) and any(map(str.isalpha, typed)) and typed not in get_args(ValueEffect):
        raise Mistake("notAChoice", case="numberOrChoice", choices=get_args(ValueEffect), found=as_typed(typed))
    return typed


VisionRow = Annotated[
    list[Annotated[Score | ValueEffect, BeforeValidator(_known_effect)]], Field(min_length=5, max_length=5)
]

_SAMPLES = {
    "Bow": {"reach": "10/40/70"},
    "Throwing knife": {"reach": "2/8/12"},
    "Sword": {"kind": "melee"},
    "Flame": {"kind": "spell", "reach": "QS x 4 Schritt"},
}
_KINDS = {"ranged": "ranged attack", "melee": "melee attack", "defence": "defence", "spell": "spell"}
_VIEWS = ("clear view", "impaired view", "poor view", "very poor view", "no view")
_SIZES: tuple[SizeClass, ...] = get_args(SizeClass)
#: The widths in cells from which a token is small, medium, large and huge, where it has no class of its own.
_WIDTH_FROM = (0.6, 1, 2, 4)
BLIND = 4
BEST_QUALITY = 6
_NEIGHBOUR = 1.99  # steps, for a typed distance: a corner in three dimensions is 1.73 away, the next cell but one 2


class Dsa5Table(RuleTable):
    bands: dict[str, BandRow]
    damage: dict[Literal["short", "medium", "long", "extreme"], Score]
    sense_of_range: Score
    melee_reach: Length
    smoke_levels: Annotated[int, Field(ge=0, le=BLIND)]
    vision: dict[Roll, VisionRow]
    sizes: dict[SizeClass, Score]
    smaller_by: ByCover
    #: For house rules, in place of `smaller_by`.
    cover: ByCover = ByCover()

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        check_order(self.bands, self.units)
        self.conditions.refuse_roll_types()
        if "cover" in self.model_fields_set:
            self.options = {"cover": True} | self.options
        return self


class Weapon(Model):
    kind: Roll = "ranged"
    reach: Annotated[Text, Field(validation_alias=AliasChoices("reach", "range"))] = ""
    ammo_multiplier: Text = "1"
    #: A melee attack that is made as the target leaves, so that its present distance does not count.
    opportunity: bool = False


class Actor(base.Actor):
    sense_of_range: bool = False
    darksight: Count = 0
    sight_modifier: Score = 0
    max_level: Count = 3
    skill_rating: Count | None = None
    #: A rider's own movement does not count, since the dialog has a field for the mount's gait.
    riding: bool = False


def _split(thresholds: Any) -> Any:
    """The thresholds as a list, since DSA5 stores them as one text."""
    return thresholds.replace(",", ".").split("|") if isinstance(thresholds, str) else thresholds


class Options(base.Options):
    distance: Metric = "euclidean"
    light_shape: Shape = "sphere"
    thresholds: Annotated[tuple[Number, Number, Number, Number], BeforeValidator(_split)] = (0.5, 0.7, 0.85, 0.95)
    very_far_factor: Annotated[Number, Field(ge=1)] | None = None
    bright_removes: Annotated[int, Field(ge=0, le=BLIND)] = 2
    dim_removes: Annotated[int, Field(ge=0, le=BLIND)] = 1
    #: False where the game system rates movement by itself.
    movement: bool = True


def vision_level(light: Light, actor: Actor, options: Options) -> int:
    """The vision level of a light for an actor, from 0 (clear) to 4 (complete darkness).

    >>> vision_level(Light(0.95, "bright"), Actor(), Options()), vision_level(Light(1), Actor(darksight=2), Options())
    (2, 4)
    """
    darkness = 1 if options.unlit_is_dark and light.is_unlit else light.darkness
    level = sum([threshold <= darkness + EDGE for threshold in options.thresholds])
    if light.source == "darkness":
        level = BLIND
    elif "bright" in (light.source, light.global_light):
        level -= max(options.bright_removes, options.dim_removes)
    elif light.source == "dim":
        level -= options.dim_removes
    if not 0 < level <= (actor.max_level or 3):
        return max(level, 0)
    return 0 if actor.darksight > 1 else min(BLIND, max(0, level + actor.sight_modifier - actor.darksight))


@dataclass(slots=True)
class Shot(Details):
    damage: Public[int]
    sense_of_range: Public[bool | None] = None

    def phrases(self) -> list[str]:
        phrases = ["Sense of Range"] if self.sense_of_range else []
        return [*phrases, f"damage {self.damage:+d}"] if self.damage else phrases


@dataclass(slots=True)
class Damage(Details):
    damage: Public[int]
    #: Where house rules change it: what DSA5's own option gives, and what to add to that.
    standard_damage: Public[int | None] = None
    house_rule_damage: Public[int | None] = None


@dataclass(slots=True)
class MeleeReach(Details):
    #: In cells.
    reach: Public[float]


@dataclass(slots=True)
class SpellNeeds(Details):
    """What a spell whose range depends on the roll or the caster needs, to reach the target."""

    quality_needed: Public[int | None] = None
    rating_needed: Public[int | None] = None


@dataclass(slots=True, kw_only=True)
class Spell(SpellNeeds):
    spell: Public[str]
    #: Given where the target is out of range because the spell reaches no one else.
    caster_only: Public[bool | None] = None

    def phrases(self) -> list[str]:
        least_needed = {"quality level": self.quality_needed, "skill rating": self.rating_needed}
        return [f"needs {what} {least}" for what, least in least_needed.items() if least]


@dataclass(slots=True)
class SmallerTarget(Details):
    #: The size classes by which cover makes the target smaller; 0 for one that is tiny already.
    sizes_smaller: Public[int]

    def phrases(self) -> list[str]:
        classes = f"{self.sizes_smaller} size class{'' if self.sizes_smaller == 1 else 'es'}"
        return [f"counts as {classes} smaller" if self.sizes_smaller else "it is tiny already"]


@dataclass(slots=True)
class Vision(Details):
    vision: Public[int]
    #: The level to choose in DSA5's own list, where house rules make that another one.
    vision_option: Public[int | None] = None


@dataclass(slots=True)
class VisionReason(Details):
    vision: Public[int]
    #: The actor's traits, each given where it changed the level.
    darksight: Public[int | None] = None
    sight_modifier: Public[int | None] = None

    def title(self) -> str:
        return _VIEWS[self.vision]

    def phrases(self) -> list[str]:
        traits = [f"Darksight {'II' if self.darksight > 1 else 'I'}"] if self.darksight else []
        traits += [f"a sight modifier of {self.sight_modifier:+d}"] if self.sight_modifier else []
        level = f"level {self.vision} of {BLIND}"
        return [f"with {' and '.join(traits)}, that is {level}" if traits else f"that is {level}"]


class Dsa5(base.AttackRules):
    table_model = Dsa5Table
    weapon_model = Weapon
    options_model = Options
    actor_model = Actor
    lengths = STEPS
    sample_weapons = _SAMPLES
    result_defaults = (Damage(0), Vision(0))
    weapon: Weapon
    options: Options
    actor: Actor

    def prepare(self) -> None:
        self.table: Dsa5Table = self.ruleset.table
        self.spell = spell_range(self.weapon.reach) if self.weapon.kind == "spell" else None
        if self.weapon.kind == "ranged":
            self.bands = self._ranged_bands()
        elif self.weapon.kind == "melee" and not self.weapon.opportunity:
            self.cell_reach = Band("melee", self.table.melee_reach, 0)
        elif self.weapon.kind == "spell":
            self._prepare_spell()
        self.measuring.cells = self.cell_reach is not None
        self.is_melee = self.weapon.kind == "melee"
        self.conditions = self._conditions_that_count()

    def _conditions_that_count(self) -> ConditionsTable:
        """Return the table's rows for this roll. A spell or a defence has none."""
        if self.weapon.kind in ("spell", "defence"):
            return ConditionsTable()
        unrated = {
            "attacker_moved": self.actor.riding or not self.options.movement,
            "target_moved": not self.options.movement,
        }
        return self.conditions.model_copy(update={section: {} for section, is_unrated in unrated.items() if is_unrated})

    def _ranged_bands(self) -> list[Band]:
        numbers = self.read_range(self.weapon.reach, "step", "[/|;-]", least=3)
        if not numbers:
            return []
        if len(numbers) > 4 or numbers != sorted(numbers):
            self.cannot_read(self.weapon.reach)
            return []
        if not any(numbers):
            self.warn_of_zero_range(self.weapon.reach)
        factor = self.read_ammunition(self.weapon.ammo_multiplier, bare_is_percent=False) or 1
        _, _, far, very_far = bands = self.bands_of(self.table.bands, [number * factor for number in numbers])
        if len(numbers) == 4:
            very_far.limit = numbers[3] * factor
        elif self.options.very_far_factor:
            very_far.limit = far.limit * self.options.very_far_factor
        if self.actor.sense_of_range:
            far.modifier = self.table.sense_of_range
        return bands

    def _prepare_spell(self) -> None:
        if self.spell is None:
            self.cannot_read(self.weapon.reach)
        elif self.spell.kind == "touch":
            self.cell_reach = Band("touch", _NEIGHBOUR, 0)
        else:
            rating = inf if self.actor.skill_rating is None else self.actor.skill_rating
            times = {"perQuality": BEST_QUALITY, "perSkillRating": rating}.get(self.spell.kind, 1)
            steps = inf if self.spell.kind in ("sight", "unlimited") else self.spell.steps and self.spell.steps * times
            self.bands = [Band("within", self.in_scene_units(steps, "step"), 0)]

    def kind_of_attack(self) -> str:
        return _KINDS[self.weapon.kind]

    def usual_reach(self) -> float:
        return self.in_scene_units(self.table.melee_reach, "cells")

    def is_in_reach(self, situation: Situation, reach: float) -> bool:
        return self.in_scene_units(situation.cells or 0, "cells") <= reach + EDGE

    def distance_limits(self) -> list[float] | None:
        return None if self.spell else self._limits_of_the_table()

    def rate_range(self, situation: Situation) -> RangeRating | None:
        steps = situation.distance * STEPS[self.unit]
        if self.cell_reach:
            return self._rate_reach(self.cell_reach, situation, steps)
        if self.spell:
            return self._rate_spell(self.spell, situation.distance, steps)
        return self._rate_shot(situation.distance) if self.bands else None

    def _rate_reach(self, reach: Band, situation: Situation, steps: float) -> RangeRating:
        cells = steps if situation.cells is None else situation.cells
        within = situation.is_adjacent if self.spell and situation.cells is not None else reach.holds(cells)
        details = Spell(spell="touch") if self.spell else MeleeReach(reach.limit)
        return RangeRating(possible=within, in_reason=details, band=reach.name if within else OUT, cells=cells)

    def _rate_spell(self, spell: SpellRange, distance: float, steps: float) -> RangeRating:
        rating = rate_by_bands(self.bands, distance, 0)
        times = max(1, ceil((steps - EDGE) / spell.steps)) if spell.steps else None
        quality = times if spell.kind == "perQuality" else None
        skill_rating = times if spell.kind == "perSkillRating" else None
        caster_only = spell.kind == "self" and not rating.possible
        rating.in_reason = Spell(quality, skill_rating, spell=spell.kind, caster_only=caster_only or None)
        rating.in_result = SpellNeeds(quality, skill_rating)
        return rating

    def _rate_shot(self, distance: float) -> RangeRating:
        """Rate a ranged attack's distance. Out of range carries Very Far's values, for a GM who allows the roll."""
        rating = rate_by_bands(self.bands, distance, self.bands[-1].modifier)
        band: Any = "extreme" if rating.band == OUT else rating.band
        sensed = band == "long" and self.actor.sense_of_range
        rating.in_result = damage = Damage(self.table.damage[band])
        rating.in_reason = Shot(damage.damage, sensed or None)

        # The dialog's own option applies the book's values. What house rules change is added beside it.
        book = packaged("dsa5")
        standard = book["senseOfRange"] if sensed else book["bands"][band]["modifier"]
        if rating.value != standard:
            rating.standard, rating.house_rule = standard, rating.value - standard
        if damage.damage != (standard_damage := book["damage"][band]):
            damage.standard_damage, damage.house_rule_damage = standard_damage, damage.damage - standard_damage
        return rating

    def _vision(self, perceived: PerceivedLight, actor: Actor) -> int:
        """The vision level. Darksight is DSA5's own night vision, and is no help against smoke."""
        if perceived.detected:
            return 0
        if perceived.is_hidden:
            return BLIND
        light = Light(perceived.light.darkness, "darkness") if perceived.as_in_darkness else perceived.light
        vision = vision_level(light, actor, self.options)
        if perceived.night_vision:
            vision = min(vision, 0 if perceived.night_vision == "bright" else 1)
        return min(BLIND, vision + self.table.smoke_levels) if perceived.smoke else vision

    def _counted(self, trait: str, perceived: PerceivedLight, vision: int) -> int | None:
        """The value of one of the actor's traits, if the level would be another without it."""
        value: int = getattr(self.actor, trait)
        return value if value and self._vision(perceived, self.actor.model_copy(update={trait: 0})) != vision else None

    def rate_light(self, perceived: PerceivedLight) -> Rating:
        vision = self._vision(perceived, self.actor)
        value = self.table.vision[self.weapon.kind][vision]
        rating = Rating(effect=value) if isinstance(value, str) else Rating(value)
        option = vision
        if value != (standard := packaged("dsa5")["vision"][self.weapon.kind][vision]):
            rating.standard = standard
            if rating.effect:  # only the option for complete darkness has an effect
                option = BLIND
            elif isinstance(standard, str):  # a number replaces the effect, so the dialog must not apply that
                option, rating.house_rule = 0, rating.value
            else:
                rating.house_rule = rating.value - standard
        traits = (self._counted(trait, perceived, vision) for trait in ("darksight", "sight_modifier"))
        rating.in_reason = VisionReason(vision, *traits)
        rating.in_result = Vision(vision, None if option == vision else option)
        return rating

    def rate_cover(self, cover: Cover) -> Rating:
        value = self.table.cover.of(cover.level) if self.weapon.kind == "ranged" else 0
        return Rating(value, possible=cover.level != "total", house_rule=value or None)

    def rate_conditions(self, result: TargetResult, situation: Situation, conditions: Conditions) -> Iterator[Modifier]:
        """Rate the table's rows. The dialog's own box applies the book's value for a shot into melee."""
        standard = packaged("dsa5")["conditions"]["intoMelee"]
        for modifier in super().rate_conditions(result, situation, conditions):
            if modifier.kind == "intoMelee" and modifier.value != standard:
                modifier.standard, modifier.house_rule = standard, modifier.value - standard
            yield modifier

    def _count_cover_as_size(self, result: TargetResult, situation: Situation, size: SizeClass | None) -> None:
        """Have a shot's cover make the target smaller, unless house rules give cover values of their own."""
        if not result.cover or self.weapon.kind != "ranged" or "cover" in self.table.model_fields_set:
            return
        if not (classes := self.table.smaller_by.of(result.cover.level)):
            return
        own = _SIZES.index(size) if size else bisect_right(_WIDTH_FROM, situation.target_size or 1)
        left = min(max(0, own - classes), len(_SIZES) - 1)
        modifier = next(modifier for modifier in result.modifiers if modifier.kind == "cover")
        modifier.value = self.table.sizes[_SIZES[left]] - self.table.sizes[_SIZES[own]]
        result.cover.details = SmallerTarget(own - left)
        result.total += modifier.value

    def conclude(self, result: TargetResult, situation: Situation) -> None:
        if situation.conditions:
            self._count_cover_as_size(result, situation, situation.conditions.target.size_class)
        self._correct_sight(result)

    def _correct_sight(self, result: TargetResult) -> None:
        """Make the target seen where Darksight shows it, and unseen where there is no view."""
        light = next(
            (modifier.reason for modifier in result.modifiers if isinstance(modifier.reason, LightReason)), None
        )
        if not (result.sight and light and isinstance(view := light.details, VisionReason)):
            return
        if result.sight.why in ("unlit", "darkness") and view.darksight:
            result.sight = Seen(True, "nightVision")
        elif result.sight.seen and view.vision == BLIND:
            result.sight = Seen(False, "unlit")
