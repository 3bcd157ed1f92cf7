"""What a fight needs beside its scene: the rules, each token's weapon, and who attacks whom. All of it is saved."""

from dataclasses import dataclass, field, replace
from math import hypot
from typing import Self

from bridge.inputs.models import Json, Length
from bridge.inputs.units import unit_of
from bridge.protocol.requests import Area
from bridge.rules import catalogue
from bridge.rules.base import Ruleset
from bridge.rules.house import House
from bridge.scene.documents import DetectionMode, Part, Vision
from bridge.scene.state import Scene

_USUAL_AIM_CELLS = 30
#: Where several games measure in a scene's unit, the most played comes first.
_GAMES = ("twodsix", "dnd5e", *catalogue.GAMES)


@dataclass(slots=True, frozen=True)
class Arms(Part):
    """A request's `weapon` and `actor`, and the weapon's name."""

    name: str = ""
    weapon: Json = field(default_factory=dict)
    actor: Json = field(default_factory=dict)


@dataclass(slots=True, frozen=True)
class PlacedArea(Part):
    """An area of the attacker's."""

    area: Area
    #: House rules choose their rings by it.
    name: str = ""
    #: Whether the attacker's weapon gets it to its origin.
    is_thrown: bool = False
    #: How far from the attacker the best aims may lie, in scene units; None is the usual range for its shape.
    aim_range: Length | None = None

    def range_of_aims(self, cell: float) -> float:
        usual = round(_USUAL_AIM_CELLS * cell, 6) if self.area.shape in ("sphere", "cylinder") else 0
        return usual if self.aim_range is None else self.aim_range


def game_of(ruleset: Ruleset) -> str:
    """Return a name for all rulesets that read the same weapons, such as a game and its house rules."""
    return ruleset.base or "house"


@dataclass(slots=True, frozen=True)
class Setup(Part):
    """It is replaced and never changed, so that undoing only has to keep the old one."""

    ruleset: str = "none"
    game: str = "none"
    #: By ruleset, so that none depends on which came before it.
    options_under: dict[str, Json] = field(default_factory=dict)
    #: By game and token. All other tokens have the game's first sample.
    arms_under: dict[str, dict[str, Arms]] = field(default_factory=dict)
    #: By token, what it gets back when Torch or Goggles is clicked again.
    doused: dict[str, tuple[Length, Length]] = field(default_factory=dict)
    own_eyes: dict[str, tuple[Vision, tuple[DetectionMode, ...]]] = field(default_factory=dict)
    attacker: str = ""
    targets: tuple[str, ...] = ()
    #: Where the table cannot hold all tokens, it has those nearest to this one; by default, to the attacker.
    table_centre: str = ""
    #: While there is one, it takes the place of the attack on the targets.
    area: PlacedArea | None = None

    @property
    def options(self) -> Json:
        return self.options_under.get(self.ruleset, {})

    def with_options(self, options: Json) -> Self:
        return replace(self, options_under=self.options_under | {self.ruleset: options})

    def arms_of(self, token: str) -> Arms:
        samples = catalogue.BUILT_IN.get(self.game, House).sample_weapons
        return self.arms_under.get(self.game, {}).get(token) or Arms(*next(iter(samples.items()), ()))

    def with_arms(self, arms: dict[str, Arms]) -> Self:
        return replace(self, arms_under=self.arms_under | {self.game: self.arms_under.get(self.game, {}) | arms})

    def request(self, kind: str, scene: Scene, attacker: str) -> Json:
        """The start of a `measure`, `field` or `area` message."""
        arms = self.arms_of(attacker)
        message = {"type": kind, "scene": scene.settings.id, "from": attacker, "ruleset": self.ruleset}
        return message | {"weaponName": arms.name, "weapon": arms.weapon, "actor": arms.actor, "options": self.options}

    def attack(self, scene: Scene) -> Json | None:
        """Return the message for the area, or else for the attack on the targets; None without either."""
        if not (placed := self.area):
            return self.request("measure", scene, self.attacker) | {"to": list(self.targets)} if self.attacker else None
        message = self.request("area", scene, self.attacker) | {
            "from": self.attacker or None,
            "weaponName": placed.name,
        }
        area = placed.area.model_dump(by_alias=True, exclude_defaults=True)
        return message | {"area": area} | ({} if placed.is_thrown else {"weapon": {}})

    def under(self, ruleset: Ruleset, scene: Scene) -> Self:
        """This setup with another ruleset, whose options are as they were left, or else its samples.

        In those, cover is on, so that no shot passes a wall; and conditions are, as in the module.
        """
        samples = {"cover": True, "conditions": True} | ruleset.rules_class.sample_options(scene.settings.grid.distance)
        options = {name: value for name, value in samples.items() if name not in ruleset.table.options}
        options_under = {ruleset.name: options} | self.options_under
        return replace(self, ruleset=ruleset.name, game=game_of(ruleset), options_under=options_under)

    def among(self, scene: Scene) -> Self:
        """This setup without the tokens that a scene does not have. Another takes the place of a lost attacker."""
        tokens, attacker, area = scene.tokens, self.attacker, self.area
        if attacker not in tokens and (attacker or not area):  # a logged area may have no caster
            attacker = next(iter([*(one for one in tokens if one not in self.targets), *tokens]), "")
            area = area if attacker else None
        if area and area.area.toward and area.area.toward not in tokens:
            area = replace(area, area=area.area.model_copy(update={"toward": None}))
        return replace(
            self,
            arms_under={
                game: {token: one for token, one in arms.items() if token in tokens or (area and token == attacker)}
                for game, arms in self.arms_under.items()
            },
            doused={token: radii for token, radii in self.doused.items() if token in tokens},
            own_eyes={token: eyes for token, eyes in self.own_eyes.items() if token in tokens},
            attacker=attacker,
            targets=tuple(token for token in self.targets if token in tokens and token != attacker),
            table_centre=self.table_centre if self.table_centre in tokens else "",
            area=area,
        )


def first_setup(scene: Scene) -> Setup:
    """The setup to open on: a game in the scene's unit, and the first token against the nearest of another side."""
    games = [catalogue.built_in(name) for name in _GAMES]
    ruleset = next((game for game in games if game.table.units == unit_of(scene.settings.grid.units)), games[0])
    setup = Setup().under(ruleset, scene)
    if not scene.tokens:
        return setup
    first, *others = scene.tokens.values()
    others.sort(key=lambda t: (t.hidden, t.disposition == first.disposition, hypot(t.x - first.x, t.y - first.y)))
    return replace(setup, attacker=first.id, targets=tuple(token.id for token in others[:1]))
