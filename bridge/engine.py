"""One message in, one reply out, with no I/O and no clock. Live play and replay both run on it."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Self, TypeVar

from bridge.answers import attacks, disclosure, findings
from bridge.answers.areas import AreaAnswer
from bridge.answers.exposure import ExposedCells
from bridge.answers.field import Field
from bridge.answers.parts import InParts, UnfinishedAnswers
from bridge.convert.characters import ConvertQuery, convert
from bridge.errors import Refusal, quoted
from bridge.geometry.area.blast import Placement
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.inputs import limits
from bridge.inputs.limits import Budget, NotQuick
from bridge.inputs.models import Json, read
from bridge.protocol import requests, wire
from bridge.protocol.messages import MESSAGES, rule_for
from bridge.protocol.rolls import Roll
from bridge.records.record import as_json
from bridge.records.results import AreaResult, AttackResult
from bridge.rules import catalogue
from bridge.rules.base import AttackRules, Ruleset
from bridge.rules.heat import HeatQuery, assess
from bridge.rules.starters import starters
from bridge.scene.state import Scene, read_document, write_document
from bridge.scene.upgrade import IS_KEPT

logger = logging.getLogger(__name__)
_OfCells = TypeVar("_OfCells", requests.FieldOfFire, requests.ExposureOf)


@dataclass(slots=True, frozen=True)
class HouseRules:
    """A GM's rulesets, by name."""

    rulesets: Mapping[str, Ruleset] = field(default_factory=dict)
    #: One line for each file that has a mistake.
    problems: tuple[str, ...] = ()
    #: The same mistakes as keys, each with its `file`.
    faults: tuple[Json, ...] = ()


@dataclass(slots=True)
class Exchange:
    """One message and its reply."""

    #: The message as a log keeps it; None where it did not parse, or was a refused scene or change.
    message: Json | None
    #: The reply with its full reasons; None where the message needs none.
    full: Json | None = None
    #: What the client gets, where that is less.
    for_player: Json | None = None
    #: For an answered attack, `full` in typed form.
    attack: AttackResult | None = None
    #: The same attack's ruleset, with the weapon as it read it.
    rules: AttackRules | None = field(default=None, compare=False)
    #: For an answered area, `full` in typed form, and where the area lies.
    area: tuple[AreaResult, Placement] | None = field(default=None, compare=False)

    @property
    def reply(self) -> Json | None:
        """What to send back, if anything."""
        return self.for_player or self.full

    def checked(self) -> Self:
        """This exchange; or if its reply is an error, that is raised as a Refusal."""
        if self.full and self.full["type"] == "error":
            raise Refusal(self.full["message"], self.full["code"])
        return self

    @property
    def told(self) -> Json | None:
        """The first release's name for `for_player`."""
        return self.for_player


def _error(refusal: Refusal, message_id: object) -> Json:
    reply: Json = {"type": "error", "code": refusal.code, "message": str(refusal), **refusal.keys()}
    return reply if message_id is None else reply | {"id": message_id}


def report_failure(kind: object, message_id: object) -> Json:
    """Log the exception being handled, which is a fault of this program, and give the reply for its message."""
    logger.exception("DPS Bridge failed on a %s message. Please report this with the scene log.", kind)
    advice = "the server's window or the browser's console shows why"
    return _error(Refusal(f"the engine failed on this message; {advice}", "internal"), message_id)


def _result(message: Json, fields: Json) -> Json:
    return {"type": "result", "id": message.get("id"), **fields}


def _done(message: Json, logged: Json) -> Exchange:
    if message.get("id") is None:
        return Exchange(logged)
    return Exchange(logged | {"id": message["id"]}, {"type": "ok", "id": message["id"]})


class Engine:
    """The state of one connection: its scenes and house rules. docs/python.md describes it for other programs."""

    def __init__(self, house: HouseRules | None = None) -> None:
        self.house = house or HouseRules()
        #: What `rules` messages have set. They come before the rulesets of that name in `house`.
        self._connection_rules: dict[str, Ruleset] = {}
        self.geometries: dict[str, SceneGeometry] = {}
        self._recent_rules = attacks.RecentRules()
        self._unfinished = UnfinishedAnswers()

    @property
    def rulesets(self) -> Mapping[str, Ruleset]:
        """All house rules that are in force, by name."""
        return {**self.house.rulesets, **self._connection_rules} if self._connection_rules else self.house.rulesets

    def receive(self, frame: bytes) -> Exchange:
        """Answer a message in JSON text. Never raises: a faulty message gets an error, and changes nothing."""
        return self._receive(frame, Budget())

    def receive_if_quick(self, frame: bytes) -> Exchange | None:
        """Answer like `receive`, unless that would take more than a few milliseconds.

        Then do nothing, and give None.
        """
        try:
            return self._receive(frame, Budget(quick=True)) if len(frame) <= limits.QUICK_BYTES else None
        except NotQuick:
            return None

    def handle(self, message: Json) -> Exchange:
        """Answer a message that is already parsed, like `receive`."""
        return self._handle(message, Budget())

    def _receive(self, frame: bytes, budget: Budget) -> Exchange:
        try:
            message = wire.decode(frame)
        except Refusal as refusal:
            return Exchange(None, _error(refusal.within("message"), wire.id_of_refused(frame)))
        return self._handle(message, budget)

    def _handle(self, message: Json, budget: Budget) -> Exchange:
        kind, message_id, rule = message.get("type"), message.get("id"), rule_for(message)
        try:
            if isinstance(message_id, dict | list):
                message_id = None
                raise Refusal("id: should be a number or a text")
            handler = _HANDLERS.get(kind) if isinstance(kind, str) else None
            if handler is None:
                raise Refusal(f"type: should be one of {', '.join(MESSAGE_TYPES)}, not {quoted(kind)}", "unknownType")
            if rule.is_long_work:
                budget.expect_long_work()
            if rule.changes_scenes:
                self._unfinished.forget()
            return handler(self, message, budget)
        except NotQuick:
            raise
        except Refusal as refusal:
            reply = _error(refusal, message_id)
        except Exception:
            reply = report_failure(kind, message_id)
        return Exchange(None if rule.logged == "asRead" else message, reply)

    def ask(self, message: Json) -> Json:
        """The full reply, with an error raised as a Refusal."""
        return self.handle(message).checked().full or {}

    def state(self) -> Json:
        """What a log needs to go on from here."""
        rules = {name: ruleset.file_content for name, ruleset in self.house.rulesets.items()}
        state: Json = {"scenes": [geometry.scene.message() for geometry in self.geometries.values()], "rules": rules}
        if self._connection_rules:
            state["connectionRules"] = {name: ruleset.file_text for name, ruleset in self._connection_rules.items()}
        return state

    def geometry_of(self, name: str) -> SceneGeometry:
        """The scene with this id. The argument keeps the name under which it was released."""
        if name not in self.geometries:
            raise Refusal(f"scene: {quoted(name)} has not been sent", "unknownScene")
        return self.geometries[name]

    # The first release's names, for programs that use them.
    world = geometry_of
    worlds = property(lambda self: self.geometries)

    def _scene(self, message: Json, budget: Budget) -> Exchange:
        load = read(requests.LoadScene, message)
        scene = Scene(load.scene, load.diagonals, load.foundry)
        if scene.settings.id not in self.geometries and len(self.geometries) >= limits.SCENES:
            raise Refusal(f"scene: a connection holds {limits.SCENES} scenes at most; drop one first", "limit")
        self.geometries[scene.settings.id] = SceneGeometry(scene)
        return _done(message, scene.message())

    def _drop(self, message: Json, budget: Budget) -> Exchange:
        scene_id = read(requests.Drop, message).scene
        self.geometries.pop(scene_id, None)
        return _done(message, {"type": "drop", "scene": scene_id})

    def _change(self, message: Json, budget: Budget) -> Exchange:
        change = read(requests.Change, message)
        geometry, kind = self.geometry_of(change.scene), change.kind
        logged: Json = {"type": "change", "scene": change.scene, "kind": kind}
        if kind in IS_KEPT and change.doc is not None and change.delete is None and not IS_KEPT[kind](change.doc):
            change.doc, change.delete = None, read(requests.DocumentId, change.doc, "doc").id
        if change.doc is not None and change.delete is None:
            doc = read_document(kind, change.doc)
            if kind == "scene":
                budget.expect_long_work()
                geometry.configure(doc)
            else:
                geometry.change(kind, doc.id, doc, budget)
            logged["doc"] = write_document(kind, doc)
        elif change.doc is None and change.delete is not None and kind != "scene":
            geometry.change(kind, change.delete, None, budget)
            logged["delete"] = change.delete
        else:
            raise Refusal("doc: give either doc or delete; a scene itself is removed by a drop message")
        return _done(message, logged)

    def _measure(self, message: Json, budget: Budget) -> Exchange:
        request = read(requests.Measure, message)
        geometry = self.geometry_of(request.scene)
        rules = self._recent_rules.on_scene(geometry, request, self.rulesets)
        attack, knowledge = attacks.measure(geometry, request, rules, budget)
        exchange = Exchange(message, _result(message, as_json(attack)), attack=attack, rules=rules)
        if knowledge:
            exchange.for_player = _result(message, disclosure.for_player(geometry, knowledge, attack, budget))
        return exchange

    def _in_parts(
        self, message: Json, request: _OfCells, answer: Callable[[SceneGeometry, _OfCells, AttackRules], InParts]
    ) -> Exchange:
        geometry = self.geometry_of(request.scene)
        rules = self._recent_rules.on_scene(geometry, request, self.rulesets)
        reply = self._unfinished.reply(geometry, request, rules, lambda: answer(geometry, request, rules))
        return Exchange(message, _result(message, reply))

    def _field(self, message: Json, budget: Budget) -> Exchange:
        return self._in_parts(message, read(requests.FieldOfFire, message), Field)

    def _exposure(self, message: Json, budget: Budget) -> Exchange:
        return self._in_parts(message, read(requests.ExposureOf, message), ExposedCells)

    def _area(self, message: Json, budget: Budget) -> Exchange:
        request = read(requests.AreaOfEffect, message)
        geometry = self.geometry_of(request.scene)
        rules = self._recent_rules.on_scene(geometry, request, self.rulesets)
        answer = AreaAnswer(geometry, request, rules)
        result = answer.result()
        told = answer.for_the_player(result)
        exchange = Exchange(message, _result(message, as_json(result)), told and _result(message, told), rules=rules)
        exchange.area = result, answer.placement
        return exchange

    def _rate(self, message: Json, budget: Budget) -> Exchange:
        request = read(requests.Rate, message)
        rules = attacks.prepare(request, self.rulesets)
        attack = attacks.rate(request, rules)
        return Exchange(message, _result(message, as_json(attack)), attack=attack, rules=rules)

    def _check(self, message: Json, budget: Budget) -> Exchange:
        request = read(requests.Check, message)
        return Exchange(
            message,
            _result(message, findings.check(self.geometry_of(request.scene), request, self.rulesets, budget)),
        )

    def _heat(self, message: Json, budget: Budget) -> Exchange:
        house = self.rulesets.get(str(message.get("ruleset")))
        answer = assess(read(HeatQuery, message), higher_is_worse=bool(house and house.higher_is_worse))
        return Exchange(message, _result(message, answer))

    def _convert(self, message: Json, budget: Budget) -> Exchange:
        return Exchange(message, _result(message, convert(read(ConvertQuery, message))))

    def _rules(self, message: Json, budget: Budget) -> Exchange:
        request, rulesets = read(requests.Rules, message), dict(self._connection_rules)
        if request.delete == (request.text is not None):
            raise Refusal("text: give either text or delete", field="text")
        if request.text is None:
            rulesets.pop(request.name, None)
        else:
            rulesets[request.name] = catalogue.house_rules_from_text(request.name, request.text)
        if len(rulesets) > limits.RULESETS:
            raise Refusal(f"name: a connection holds {limits.RULESETS} rulesets at most; delete one first", "limit")
        exchange = _done(message, message)
        if not request.check_only:
            self._connection_rules = rulesets
        elif exchange.full and request.text is not None:
            exchange.full["extends"] = rulesets[request.name].base
        return exchange

    def _rulesets(self, message: Json, budget: Budget) -> Exchange:
        listed = [
            {"name": ruleset.name, "title": ruleset.table.title or ruleset.name, "extends": ruleset.base}
            | ({"actorValues": ruleset.actor_values} if ruleset.actor_values else {})
            | ({"needsNoWeapon": True} if ruleset.rules_class.needs_no_weapon(ruleset.table) else {})
            for ruleset in catalogue.on_offer(self.rulesets)
        ]
        fields: Json = {"rulesets": listed, "problems": list(self.house.problems), "faults": list(self.house.faults)}
        if message.get("files") is True:
            fields["files"] = {name: ruleset.file_text for name, ruleset in self.house.rulesets.items()}
        if message.get("starters") is True:
            fields["starters"] = starters()
        return Exchange(message, _result(message, fields))

    def _roll(self, message: Json, budget: Budget) -> Exchange:
        read(Roll, message)
        return _done(message, message)

    def _note(self, message: Json, budget: Budget) -> Exchange:
        return _done(message, message)


#: A type of message is answered by the method of its name.
_HANDLERS: dict[str, Callable[[Engine, Json, Budget], Exchange]] = {
    kind: getattr(Engine, f"_{kind}") for kind in MESSAGES
}
MESSAGE_TYPES = tuple(MESSAGES)
