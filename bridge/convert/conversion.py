"""One whole character, field by field. Each figure is worked out from those before it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar

from bridge.convert import d20_figures, names, numbers
from bridge.convert.armour import Armour
from bridge.convert.callings import advancements_in_each
from bridge.convert.choice import Choice, Game, data
from bridge.convert.scores import score_names
from bridge.convert.sheet import Sheet
from bridge.convert.skills import Budget, convert_skills, convert_talents
from bridge.convert.stat_block import StatBlock, figure, named
from bridge.errors import Refusal
from bridge.inputs.models import Json

_CODA_RANK_CAP = 12


class Conversion(ABC):
    """The steps that both directions share."""

    to: ClassVar[Game]
    #: What the new game calls these fields.
    scores_field: ClassVar[str]
    calling_field: ClassVar[str]
    difficulties_field: ClassVar[str]

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.block = sheet, StatBlock(sheet.name)
        self.scores: dict[str, int | None] = {}

    @abstractmethod
    def _experience(self) -> None:
        """Convert the level or advancements, the classes or orders, and what follows from them."""

    @abstractmethod
    def _armour(self, armour: Armour | None) -> None:
        """Convert the armour's rating, and rebuild the total with it."""

    @abstractmethod
    def _usual_budget(self, given_points: int | None) -> Budget:
        """The new game's cap, and its skill points unless they are given."""

    def _score(self, name: str) -> Json:
        return figure(name, self.scores[name])

    def _scores(self) -> None:
        for old, new in score_names(self.to).items():
            value = self.sheet.scores.get(old)
            choice = (
                Choice(None, codes=("missing",))
                if value is None
                else numbers.score(value, self.to, strength=old == "strength")
            )
            self.scores[new] = self.block.derived(f"{self.scores_field}.{new}", choice, [figure(old, value)], value)
        self.block.fields[self.scores_field] = self.scores
        if not any(score is not None for score in self.scores.values()):
            self.block.leave_blank(self.scores_field, "noScores", [figure(self.scores_field)])

    def _counterpart(self, field: str, name: str, look_up: Callable[[str, Game], Choice]) -> str | None:
        choice = look_up(name, self.to)
        self.block.explain(field, choice, [named(name)], [named(choice.value)] if choice.value else [], name)
        counterpart: str | None = choice.value
        return counterpart

    def _callings(self) -> list[str | None]:
        """Convert the classes or orders, and give the counterpart of each."""
        callings = self.sheet.callings
        found = [self._counterpart(self.calling_field, calling.name, names.calling) for calling in callings]
        self.block.fields[self.calling_field] = ", ".join(dict.fromkeys(filter(None, found))) or None
        if callings and not any(found):
            self.block.leave_blank(self.calling_field, "noCalling", [figure(self.calling_field)])
        if lost := [str(calling) for calling, new in zip(callings, found, strict=True) if not new]:
            self.block.carry("order" if self.to == "d20" else "class", ", ".join(lost))
        return found

    def _numbered_callings(self) -> list[Json]:
        return [named(*calling) for calling in self.sheet.callings]

    def _total(self, field: str, given: int | None, least: int) -> int:
        """The level or the advancements: as given, else the sum of the numbers beside the classes or orders."""
        steps = [calling.steps for calling in self.sheet.callings]
        summed = max(least, sum(least if count is None else count for count in steps))
        if given is None:
            is_known = bool(steps) and None not in steps
            choice = Choice(summed, codes=() if is_known else ("noExperience",))
        elif any(steps) and (summed > given if None in steps else summed != given):
            choice = Choice(given, (summed,), ("countsDiffer",))
        else:
            return given
        total: int = self.block.derived(field, choice, self._numbered_callings())
        return total

    def _difficulties(self) -> None:
        field, (old, new) = self.difficulties_field, ("tn", "dc") if self.to == "d20" else ("dc", "tn")
        for name, value in self.sheet.difficulties.items():
            choice = numbers.difficulty(value, self.to)
            self.block.fields.setdefault(field, {})[name] = choice.value
            self.block.explain(
                f"{field}.{name}", choice, [named(name), figure(old, value)], [figure(new, choice.value)], value
            )

    def _spells(self) -> None:
        found = {name: self._counterpart("spells", name, names.spell) for name in self.sheet.spells}
        self.block.fields["spells"] = list(dict.fromkeys(filter(None, found.values())))
        if lost := [name for name in found if not found[name]]:
            self.block.carry("spells", lost)

    def run(self, rest: Json, skill_points: int | None, rank_cap: int | None) -> StatBlock:
        """Convert the whole sheet.

        `rest` holds the fields that do not convert. Points and a cap that are given come before the sheet's.
        """
        sheet = self.sheet
        self._scores()
        self._experience()
        self._armour(sheet.armour)
        if sheet.armour and sheet.armour.unknown:
            typed = sheet.armour.unknown
            self.block.carry("armour", ", ".join(typed))
            self.block.leave_blank("armour", "unknownArmour", [*map(named, typed)], [*map(named, typed)])
        self._difficulties()
        usual = self._usual_budget(sheet.points if skill_points is None else skill_points)
        cap = next(cap for cap in (rank_cap, sheet.cap, usual.cap) if cap is not None)
        convert_skills(self.block, sheet, self.to, Budget(usual.points, cap))
        convert_talents(self.block, sheet, self.to)
        if sheet.spells:
            self._spells()
        for field, value in rest.items():
            self.block.carry(field, value)
        return self.block


def _ratings(armour: Armour) -> list[Json]:
    return [figure(part, rating) for part, rating in armour.ratings.items()]


def _put_armour(block: StatBlock, armour: Armour, rating: object) -> None:
    """Set the rating, unless no piece is known."""
    if armour.pieces or armour.ratings or not armour.unknown:
        choice = Choice(rating, codes=("armour", "enhancement") if armour.enhancement else ("armour",))
        block.put("armour", choice, [*map(named, armour.pieces), *_ratings(armour)])


class ToCoda(Conversion):
    to, scores_field, calling_field, difficulties_field = "coda", "attributes", "order", "targetNumbers"

    def _experience(self) -> None:
        health = numbers.health(self.scores["vitality"], self.scores["strength"])
        self.block.put("health", health, [self._score("vitality"), self._score("strength")])
        self._reactions()
        if self.sheet.level or self.sheet.callings:
            level = self._total("level", self.sheet.level, least=1)
            self.block.put("advancements", numbers.advancements(level), [figure("level", level)], level)
        else:
            self.block.put("advancements", Choice(0), [])
        self._callings()
        weapon_skills = [named("Armed Combat"), named("Ranged Combat")]
        self.block.leave_blank("skills", "buyWeaponSkills", weapon_skills, [figure("attackBonus")])

    def _reactions(self) -> None:
        reactions = self.block.fields["reactions"] = {}
        for name, attributes in data()["reactions"].items():
            choice = numbers.reaction([self.scores[attribute] for attribute in attributes])
            reactions[name] = choice.value
            sources, result = [*map(self._score, attributes)], figure(f"{name}Reaction", choice.value)
            if choice.value is not None:
                self.block.explain(f"reactions.{name}", choice, sources, [result])
        if all(value is None for value in reactions.values()):
            self.block.leave_blank("reactions", "noScores", [figure("reactions")])

    def _armour(self, armour: Armour | None) -> None:
        if armour:
            _put_armour(self.block, armour, armour.worn + armour.natural)
            if armour.shield:
                self.block.fields["shield"] = armour.shield
        nimbleness = self.scores["nimbleness"]
        if armour or nimbleness is not None:
            modifier = Choice(0) if nimbleness is None else numbers.coda_modifier(nimbleness)
            defence = Choice(10 + modifier.value, codes=("rebuilt", *modifier.codes))
            self.block.put("defence", defence, [self._score("nimbleness")])

    def _usual_budget(self, given_points: int | None) -> Budget:
        return Budget(given_points, _CODA_RANK_CAP)


class ToD20(Conversion):
    to, scores_field, calling_field, difficulties_field = "d20", "abilities", "class", "dcs"

    def __init__(self, sheet: Sheet) -> None:
        super().__init__(sheet)
        self.class_levels: dict[str, int] = {}

    def _modifier(self, ability: str) -> int:
        """An ability's modifier. As in the SRD, one that is missing adds nothing."""
        score = self.scores[ability]
        return 0 if score is None else numbers.d20_modifier(score)

    def _classes(self) -> list[Json]:
        return [named(name, levels) for name, levels in self.class_levels.items()]

    def _experience(self) -> None:
        if self.sheet.callings or self.sheet.advancements:
            self._level_and_classes()
        else:
            self._hit_dice_of_a_creature()
            self._callings()
        if self.class_levels:
            self._figures_of_classes()
        else:
            self.block.leave_blank("hitPoints", "noClass", [*map(figure, ("hitPoints", "attackBonus", "saves"))])

    def _hit_dice_of_a_creature(self) -> None:
        health, scores = self.sheet.health, self.sheet.scores
        if not health:
            sources = [figure(name, scores.get(name)) for name in ("vitality", "strength")]
            health = self.block.derived(
                "health", numbers.health(scores.get("vitality"), scores.get("strength")), sources
            )
        if health and health > numbers.MOST_HEALTH:
            raise Refusal(f"health: {health} is more than the limit of {numbers.MOST_HEALTH}", "limit")
        hit_dice = numbers.hit_dice(health) if health else Choice(None, codes=("noHealth",))
        self.block.put("hitDice", hit_dice, [figure("health", health)], health)
        self.block.fields["level"] = None

    def _level_and_classes(self) -> None:
        advancements = self._total("advancements", self.sheet.advancements, least=0)
        self.block.put("level", numbers.level(advancements), [figure("advancements", advancements)], advancements)
        level = self.block.fields["level"]
        self.block.put("hitDice", Choice(level), [figure("level", level)])
        if self.sheet.health:
            self.block.carry("health", self.sheet.health)
        classes, spent = self._callings(), advancements_in_each(self.sheet.callings, advancements)
        self.class_levels = numbers.levels_by_class(level, list(zip(classes, spent, strict=True)))
        if self.class_levels and len(set(classes)) > 1:
            choice = Choice(self.class_levels, codes=("splitLevels",))
            self.block.fields["classLevels"] = self.class_levels
            self.block.explain(
                "classLevels", choice, [figure("level", level), *self._numbered_callings()], self._classes()
            )

    def _figures_of_classes(self) -> None:
        block, levels, classes = self.block, self.class_levels, self._classes()
        points = d20_figures.hit_points(levels, self._modifier("constitution"))
        block.put("hitPoints", Choice(points, codes=("hitPoints", "srd")), [*classes, self._score("constitution")])
        base = d20_figures.base_attack_bonus(levels)
        block.put("baseAttackBonus", Choice(base, codes=("srd",)), classes)
        block.fields["attackBonus"], block.fields["saves"] = {}, {}
        for kind, ability in (("melee", "strength"), ("ranged", "dexterity")):
            bonus = Choice(base + self._modifier(ability) + self.sheet.size)
            sources = [figure("baseAttackBonus", base), self._score(ability), *self._size()]
            block.fields["attackBonus"][kind] = block.derived(f"attackBonus.{kind}", bonus, sources)
        for save, ability in d20_figures.SAVES.items():
            bonus = Choice(d20_figures.base_save(levels, save) + self._modifier(ability), codes=("srd",))
            block.fields["saves"][save] = block.derived(f"saves.{save}", bonus, [*classes, self._score(ability)])

    def _size(self) -> list[Json]:
        return [figure("sizeModifier", self.sheet.size)] if self.sheet.size else []

    def _armour(self, armour: Armour | None) -> None:
        if armour:
            _put_armour(self.block, armour, armour.ratings if armour.natural or armour.shield else armour.worn)
        elif self.scores["dexterity"] is None:
            return
        armour, dodge = armour or Armour(), self._modifier("dexterity")
        total = 10 + sum(armour.ratings.values()) + dodge + self.sheet.size
        codes = ("rebuilt", "withoutUnknownArmour") if armour.unknown else ("rebuilt",)
        choice, most = Choice(total, codes=codes), armour.most_dexterity
        if most is not None and most < dodge:
            choice = Choice(total - dodge + most, (total,), (*codes, "mostDexterity"))
        self.block.put("armorClass", choice, [*_ratings(armour), self._score("dexterity"), *self._size()])

    def _usual_budget(self, given_points: int | None) -> Budget:
        points = given_points
        if points is None and self.class_levels and self.sheet.skills:
            choice = Choice(
                d20_figures.skill_points(self.class_levels, self._modifier("intelligence")), codes=("budget",)
            )
            points = self.block.derived("skillPoints", choice, [*self._classes(), self._score("intelligence")])
        return Budget(points, (self.block.fields["hitDice"] or 1) + 3)

    def _spells(self) -> None:
        super()._spells()
        levels = self.block.fields["spellLevels"] = {}
        for name in self.block.fields["spells"]:
            level = names.spell_level(name)
            levels[name] = level.value
            if level.codes:
                self.block.explain(
                    "spellLevels",
                    level,
                    [named(name)],
                    [] if level.value is None else [figure("level", level.value)],
                    name,
                )
