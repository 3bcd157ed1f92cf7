"""Computing a scene log again, through the engine that answered it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import BinaryIO

from bridge.engine import Engine, Exchange, HouseRules
from bridge.errors import Refusal
from bridge.geometry.area.blast import Placement
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.inputs.models import Json, Model, read
from bridge.protocol.messages import is_attack, rule_for
from bridge.protocol.requests import id_of
from bridge.records.results import AreaResult, AttackResult, TargetResult
from bridge.replay import reader
from bridge.replay.compare import differences
from bridge.replay.names import TokenNames
from bridge.rules.base import AttackRules, Ruleset
from bridge.rules.catalogue import house_rules


class State(Model):
    """A log's `state` line."""

    scenes: tuple[Json, ...] = ()
    rules: dict[str, Json] | None = None
    connection_rules: dict[str, str] | None = None


@dataclass
class WhatIf:
    """What to put in place of the log's own settings."""

    ruleset: str | None = None
    #: Fields of `weapon`, `actor` and `options`, by those names.
    fields: Mapping[str, Json] = field(default_factory=dict)
    rules: Mapping[str, Ruleset] = field(default_factory=dict)

    def applied(self, message: Json) -> Json:
        """A logged message as it is to be replayed."""
        replayed_as = rule_for(message).replayed_as
        if replayed_as == "rules":
            return message | {"checkOnly": True} if str(message.get("name")) in self.rules else message
        if replayed_as != "attack":
            return message
        changed = message | {"ruleset": self.ruleset} if self.ruleset else dict(message)
        for part, fields in self.fields.items():
            if fields and isinstance(logged := message.get(part) or {}, dict):
                changed[part] = logged | fields
        return changed


@dataclass(slots=True)
class Step:
    """One exchange. The engine is in the state that answered it, until the next step is taken."""

    engine: Engine
    line: int
    at: str
    message: Json
    logged: Json | None
    now: Json | None
    #: `now` in typed form, where it answers an attack.
    attack: AttackResult | None
    #: Counts the attacks from 1. Other messages, and those for a target's label, have none.
    number: int | None
    differences: list[Json]
    #: The ruleset that answered the attack.
    rules: AttackRules | None
    names: TokenNames
    #: The file that it is from.
    log: str = ""
    #: `now` in typed form where it answers an area, and where that lies.
    area: tuple[AreaResult, Placement] | None = None

    @classmethod
    def asked(cls, engine: Engine, message: Json, exchange: Exchange, names: TokenNames) -> "Step":
        """The step for an exchange that is in no log."""
        now, attack, rules = exchange.full, exchange.attack, exchange.rules
        return cls(engine, 0, "", message, None, now, attack, None, [], rules, names, area=exchange.area)

    @property
    def geometry(self) -> SceneGeometry | None:
        scene_id = self.message.get("scene")
        return self.engine.geometries.get(scene_id) if isinstance(scene_id, str) else None

    @property
    def attacker(self) -> str:
        """The token's id; empty for a typed distance, or a token that is not on the scene."""
        return id_of(self.message.get("from"))

    @property
    def is_area(self) -> bool:
        """Whether it asks about an area, with an answer or without."""
        return self.message.get("type") == "area"

    @property
    def aimed_at(self) -> list[str]:
        """The ids of an attack's targets, or of the token that an area points at."""
        area, asked = self.message.get("area"), self.message.get("to")
        if self.is_area:
            asked = [area.get("toward")] if isinstance(area, dict) else None
        return list(filter(None, map(id_of, asked))) if isinstance(asked, list) else []

    @property
    def inside(self) -> list[str]:
        """The ids of the tokens that an area catches or spares, now or in the log."""
        lists = [(reply or {}).get(key) for reply in (self.now, self.logged) for key in ("caught", "spared")]
        entries = [entry for found in lists if isinstance(found, list) for entry in found]
        return [id_of(entry.get("token")) for entry in entries if isinstance(entry, dict)]

    @property
    def roll_id(self) -> str | None:
        """What a dialog's requests and its roll have in common. An area that is not thrown has no roll."""
        if self.message.get("type") == "area" and not self.message.get("weapon"):
            return None
        return roll_id if isinstance(roll_id := self.message.get("rollId"), str) else None

    @property
    def targets(self) -> list[TargetResult]:
        return self.attack.targets if self.attack else []

    def name_of(self, token: object) -> str:
        """A token's name, else its id."""
        found = geometry.scene.tokens.get(token) if (geometry := self.geometry) and isinstance(token, str) else None
        return (found and found.name) or ("" if token is None else str(token))

    def title_of(self, token: str) -> str:
        """What tells a token from all others of its scene, for people to read."""
        if (geometry := self.geometry) and token in geometry.scene.tokens:
            return self.names.of(geometry.scene, geometry.scene.tokens[token])
        return "(not on the scene)" if token else ""


def notice_tokens(names: TokenNames, engine: Engine, message: Json | None = None) -> None:
    """Number the tokens of a message that the engine has accepted; without one, all that it holds."""
    if message is None or message.get("type") == "scene":
        for geometry in engine.geometries.values():
            names.notice(geometry.scene, geometry.scene.tokens.values())
    elif message.get("type") == "change" and message["kind"] == "token" and "doc" in message:
        scene = engine.geometry_of(message["scene"]).scene
        names.notice(scene, [scene.tokens[message["doc"]["_id"]]])


def restore(entry: object, what_if: WhatIf) -> Engine:
    """An engine in the state that a log's `state` line holds."""
    state = read(State, entry, "state")
    logged = {name: house_rules(name, content) for name, content in (state.rules or {}).items()}
    engine = Engine(HouseRules(logged | dict(what_if.rules)))
    for name, text in (state.connection_rules or {}).items():
        engine.ask(what_if.applied({"type": "rules", "name": name, "text": text}))
    for message in state.scenes:
        engine.ask(message)
    return engine


def replay(
    file: BinaryIO,
    warn: Callable[[str], None],
    what_if: WhatIf | None = None,
    *,
    attacks: int = 0,
    names: TokenNames | None = None,
) -> Iterator[Step]:
    """Each message of a log, with the logged answer and today's. `attacks` and `names` go on from the logs before."""
    what_if, names = what_if or WhatIf(), names or TokenNames()
    engine = restore({}, what_if)
    for line, entry in reader.entries(file, warn):
        if "state" in entry:
            try:
                engine = restore(entry["state"], what_if)
            except Refusal as refusal:
                raise Refusal(f"line {line}: is damaged ({refusal})") from None
            notice_tokens(names, engine)
        if "in" not in entry:
            continue
        message, logged = entry["in"], entry.get("out")
        if not isinstance(message, dict) or not isinstance(logged, dict | None):
            raise Refusal(f"line {line}: is damaged (`in` and `out` should be messages)")
        if message.get("type") == "hello":
            continue
        message, number = what_if.applied(message), None
        if is_attack(message):
            number = attacks = attacks + 1
        exchange, at = engine.handle(message), str(entry.get("at", ""))
        if exchange.message:
            notice_tokens(names, engine, exchange.message)
        now, attack, rules = exchange.full, exchange.attack, exchange.rules
        found = list(differences(logged, now))
        yield Step(engine, line, at, message, logged, now, attack, number, found, rules, names, area=exchange.area)
