"""A converted value with its alternatives and reasons, and the tables that conversions read."""

import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from bridge.inputs.models import Json

Game = Literal["d20", "coda"]

REASONS = {
    "nearestModifier": "Several d20 scores fit; this one's modifier is nearest to CODA's, and a tie takes the lower.",
    "aboveZero": "The table allows 0 or 1; a score above zero does not become zero.",
    "roundTrip": "The table has this score on two rows; this one converts back to it.",
    "lowestStrength": "Several CODA scores share this Strength; the lowest is taken.",
    "ditto": "The table has ditto marks here, read as the ordinary score; they could also repeat 27.",
    "extrapolated": "This lies beyond the table and is extrapolated.",
    "zero": "A score of 0 disables a d20 creature.",
    "missing": "It is not given, and stays missing.",
    "noHealth": "Health needs Vitality and Strength, so it is left to the GM.",
    "steep": "The hit dice curve climbs steeply above Health 25; check the result.",
    "roundedDown": "The notes give no rounding; a remainder is rounded down.",
    "fewest": "Three counts of advancements give this level; the lowest is taken.",
    "halfUp": "The notes give no rounding; a half is rounded up.",
    "nearest": "The notes give no rounding; the nearest whole number is taken.",
    "firstListed": "Several fit; the first is taken.",
    "itemCreation": "The Expert is weak by itself; add item creation feats.",
    "spellList": "Alter the spell list; alternating with another class makes it less powerful.",
    "archer": "Use it as a prestige class, with the ranged progression and a d10 hit die.",
    "prestige": "Use it as a prestige class with a d10 hit die.",
    "warLeader": "No class is fixed; the GM picks a prestige class for a war leader.",
    "knight": "A knightly prestige class fits too.",
    "staff": "Alter the spell list, and make the staff a class feature.",
    "notInSetting": "Middle-earth has no clerics and no monks, so this class has no place in the setting.",
    "notCovered": "The conversion notes do not cover it.",
    "armour": "The rating carries over, but absorbs damage in CODA and raises armour class in d20.",
    "rebuilt": "Totals are rebuilt from the converted character, never converted.",
    "proportion": "The skill points are shared in the proportions of the original ranks.",
    "unspent": "These points are left over, since every skill has reached the cap.",
    "noBudget": (
        "No skill points are given and none can be worked out, so the ranks stay as they were, up to the cap."
    ),
    "skillIsFeat": "Run and Track are skills in CODA and feats in d20.",
    "similar": "Flaws become special abilities.",
    "spelling": "The name was matched to the nearest known spelling.",
    "arcane": "Treat it as an arcane spell.",
    "tentative": "The notes are unsure of this match.",
    "combine": "Use either spell, or both.",
    "split": "Version 3.5 splits this into several spells.",
    "noEquivalent": "The notes give no equivalent.",
    "newSpell": "It needs a new spell.",
    "siege": "It strengthens siege engines, which no d20 spell does.",
    "metamagic": "Use metamagic feats for it.",
    "ourTable": "The pairing is DPS Bridge's own; the conversion notes list none.",
    "noSkill": "DPS Bridge's table has no equivalent for this skill, so it is left to the GM.",
    "noTalent": "DPS Bridge's table has nothing like it in the other game, so it becomes a special ability.",
    "weaponSkill": "d20 has no weapon skills; the attack bonus from class and level takes their place.",
    "buyWeaponSkills": (
        "CODA has weapon skills in its place. The notes give no rate, so the GM sets Armed Combat and Ranged Combat."
    ),
    "rankOfFeat": (
        "A feat has no rank. By DPS Bridge's own rule Track goes by Survival, and otherwise the average rank counts."
    ),
    "merged": "Several skills have this equivalent; the highest rank counts.",
    "language": "A d20 language has no ranks, and is bought once.",
    "budget": "These are the SRD's skill points, without a racial bonus. Every skill is bought as a class skill.",
    "evened": "The cap evens these skills out; their ranks differed.",
    "cutToCap": "The rank is lowered to the cap.",
    "noExperience": "No number is given for some or all of it, so the lowest is taken.",
    "countsDiffer": "The numbers beside the classes or orders add up to another total; the given total is taken.",
    "splitLevels": (
        "Levels are shared by the advancements in each order, or else evenly. The first class takes the rest."
    ),
    "noClass": (
        "The SRD derives these from a class or a creature's type, and neither is known, so they are left to the GM."
    ),
    "hitPoints": "The first hit die counts in full, and the others at their average.",
    "srd": "This follows the SRD's class tables; feats and race are not counted in.",
    "mostDexterity": "The SRD limits the Dexterity bonus in this armour; the other value obeys that limit.",
    "srdSpellLevel": "The notes print no level for this spell; this is the SRD's.",
    "noSpellLevel": "Neither the notes nor the SRD give this spell one level.",
    "carried": "It is not converted, and is carried over as it was.",
}


@dataclass(slots=True, frozen=True)
class Choice:
    value: Any
    alternatives: tuple[Any, ...] = ()
    #: Keys of REASONS.
    codes: tuple[str, ...] = ()

    def json(self) -> Json:
        reason = " ".join(REASONS[code] for code in self.codes)
        return {
            "value": self.value,
            "alternatives": list(self.alternatives),
            "codes": list(self.codes),
            "reason": reason,
        }


@cache
def data(name: str = "tables") -> Json:
    return tomllib.loads((files("bridge.convert") / "data" / f"{name}.toml").read_text(encoding="utf-8"))


def plain(name: str) -> str:
    """A name without case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))
