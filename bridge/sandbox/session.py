"""Answers the sandbox's page. An edit gets the attack at once; the page asks for what takes longer when it has time."""

import sys
from collections.abc import Callable
from math import dist

from bridge.errors import Refusal, quoted
from bridge.geometry.drawing import map_layers
from bridge.geometry.drawing.lit_ground import Storey
from bridge.inputs.models import Id, Json, Model, Number, Text, read
from bridge.records.results import Outcome
from bridge.records.situation import MeasuringOptions
from bridge.replay import words
from bridge.replay.areas import POINTED
from bridge.replay.log import LogInMemory
from bridge.sandbox import edits
from bridge.sandbox.area_edits import AREA_EDITS
from bridge.sandbox.fight import Fight
from bridge.sandbox.form import form_of
from bridge.sandbox.openings import Opening
from bridge.scene.documents import Token
from bridge.viewer.areas import shown_aim
from bridge.viewer.backgrounds import Backgrounds
from bridge.viewer.frames import Frames
from bridge.viewer.picture import Picture, closed
from bridge.viewer.pool import Pool

MOST_IN_TABLE = 16
_FIELD_RADIUS, _PLACES_RADIUS = 20, 6
#: Each step of a drag adds pieces that nothing shows again, so the pool starts anew after this many.
_MOST_PIECES = 5000
_EDITS = edits.EDITS | AREA_EDITS


class _TakeUp(Model):
    number: int


class _AskFloor(Model):
    feet: Number
    middle: Number
    level: Text


class _AskField(Model):
    #: True asks where to stand against the first target.
    places: bool
    resume_at: int


class _AskRow(Model):
    token: Id


class Session:
    """`take_up` gives the opening at an attack of the log that was opened."""

    def __init__(self, key: str, opening: Opening | None, take_up: Callable[[int], Opening] | None = None) -> None:
        self._key, self._take_up = key, take_up
        self._lines, self._log = LogInMemory(sys.maxsize), b""
        self._fight: Fight | None = None
        self._measuring = MeasuringOptions()
        self._frames = Frames(Picture(Pool()), Backgrounds(), draws_floors=False)
        self._pieces_sent = 0
        if opening:
            self._open(opening)

    def _open(self, opening: Opening) -> None:
        """Start another fight. The log goes on, so that what was tried before is saved too."""
        self._fight = Fight(opening.engine, opening.setup, opening.names, self._lines, self._key)

    def log(self) -> bytes:
        """All that has been tried, as a scene log."""
        self._log += self._lines.take()
        return self._log

    def start_page(self) -> None:
        """Begin the pool anew for a page that has connected, and so has none of the pieces."""
        self._frames.picture, self._pieces_sent = Picture(Pool(), self._frames.picture.outlines), 0

    def answer(self, message: Json) -> Json:
        """The reply to one of the page's messages, with the pool's new pieces."""
        if self._pieces_sent > _MOST_PIECES:
            self.start_page()
        reply = self._answer(message)
        pieces, start = self._frames.picture.pool.pieces, self._pieces_sent
        self._pieces_sent = len(pieces)
        return reply | {"pool": {"start": start, "pieces": pieces[start:]}}

    def _answer(self, message: Json) -> Json:
        kind = str(message.get("type"))
        if kind == "takeUp" and self._take_up:
            self._open(self._take_up(read(_TakeUp, message).number))
        if (fight := self._fight) is None:
            return {}
        match kind:
            case "show" | "takeUp":
                return self._state(fight)
            case "undo":
                fight.undo()
                return self._state(fight)
            case "floor":
                return self._floor(fight, read(_AskFloor, message))
            case "field":
                return self._field(fight, read(_AskField, message))
            case "aims":
                return {"aims": _best_aims(fight)}
            case "row":
                return self._row(fight, read(_AskRow, message).token)
        if kind not in _EDITS:
            raise Refusal(f"type: {quoted(kind)} is nothing that the sandbox does")
        edit = read(_EDITS[kind], message)
        with fight.editing(edit.gesture):
            edit.apply(fight)
        return self._state(fight, is_settled=edit.is_settled)

    def _state(self, fight: Fight, *, is_settled: bool = True) -> Json:
        step, setup, pool = fight.attack(is_logged=is_settled), fight.setup, self._frames.picture.pool
        self._measuring = step.rules.measuring if step and step.rules else MeasuringOptions()
        arms, settings = setup.arms_of(setup.attacker), fight.scene.settings
        controls = {
            "canUndo": fight.can_undo,
            "attacker": setup.attacker,
            "targets": setup.targets,
            "area": _area_controls(fight),
            "tokens": pool.add([pool.add(_controls_of(token)) for token in fight.scene.tokens.values()]),
            "inTable": _nearest_tokens(fight),
            "cellDistance": settings.grid.distance,
            "units": settings.grid.units,
            "darkness": settings.environment.darkness_level,
            "globalLight": settings.environment.global_light.enabled,
            "rulesets": pool.add(fight.engine.ask({"type": "rulesets"})["rulesets"]),
            "ruleset": setup.ruleset,
            "form": fight.ruleset and pool.add(form_of(fight.ruleset)),
            "weaponName": arms.name,
            "values": {"weapon": arms.weapon, "actor": arms.actor, "options": setup.options},
        }
        frame = self._frames.of_attack(step) if step else self._frames.of_scene(fight.geometry, fight.names)
        return {"state": controls | {"frame": frame}}

    def _floor(self, fight: Fight, asked: _AskFloor) -> Json:
        storey, picture = Storey(asked.feet, asked.middle, asked.level), self._frames.picture
        doors = [
            {"id": wall.id, "x": (wall.c[0] + wall.c[2]) / 2, "y": (wall.c[1] + wall.c[3]) / 2, "isOpen": wall.ds == 1}
            for wall in fight.scene.walls.values()
            if wall.door and map_layers.stands_on(fight.geometry, wall, storey)
        ]
        return {"picture": picture.floor(fight.geometry, storey, self._measuring), "doors": picture.pool.add(doors)}

    def _field(self, fight: Fight, asked: _AskField) -> Json:
        setup = fight.setup
        message = setup.request("field", fight.scene, setup.attacker) | {"resumeAt": asked.resume_at}
        if asked.places and setup.targets:
            message |= {"against": setup.targets[0], "radius": _PLACES_RADIUS}
        else:
            message |= {"radius": _FIELD_RADIUS}
        field = fight.engine.ask(message | {"stopAtWalls": True})
        for outcome in field["outcomes"]:
            outcome["band"] = outcome["band"] and words.band(outcome["band"], field["extends"])
        causes = [(words.kind(one["kind"]), one["value"], one.get("effect")) for one in field.get("everywhere", ())]
        everywhere = [f"{name} ({words.amount(*amount)})" if any(amount) else name for name, *amount in causes]
        return {
            "field": field,
            "everywhere": everywhere,
            "cell": closed([map_layers.cell_outline(fight.geometry.grid)]),
        }

    def _row(self, fight: Fight, attacker: str) -> Json:
        """One token's attack on each of the others in the table, with its own weapon."""
        others = [token_id for token_id in _nearest_tokens(fight) if token_id != attacker]
        message = fight.setup.request("measure", fight.scene, attacker) | {"to": others}
        attack = fight.engine.handle(message).checked().attack
        assert attack
        shots = [
            Outcome.of(target).as_json()
            | {"token": target.token, "text": f"{words.distance(target)}, {words.total(target)}"}
            for target in attack.targets
        ]
        return {"shots": shots}


def _controls_of(token: Token) -> Json:
    return {
        "id": token.id,
        "name": token.name,
        "size": token.width,
        "elevation": token.elevation,
        "rotation": token.rotation if edits.has_torch(token) and token.light.angle < 360 else None,
        "hidden": token.hidden,
        "statuses": token.statuses,
        "moved": "" if token.moved is None else token.moved,
        "reach": "" if token.reach is None else token.reach,
        "torch": edits.has_torch(token),
        "goggles": edits.has_goggles(token),
        "friendly": token.disposition == edits.FRIENDLY,
    }


def _area_controls(fight: Fight) -> Json | None:
    if not (placed := fight.setup.area):
        return None
    return placed.area.model_dump() | {
        "direction": round(placed.area.direction, 2),
        "isPointed": placed.area.shape in POINTED,
        "name": placed.name,
        "isThrown": placed.is_thrown,
        "aimRange": placed.range_of_aims(fight.geometry.grid.distance),
    }


def _best_aims(fight: Fight) -> list[Json]:
    """Return where the area would catch most foes. The question goes into no log."""
    if not (placed := fight.setup.area) or not (message := fight.setup.attack(fight.scene)):
        return []
    area = {name: value for name, value in message["area"].items() if name not in ("x", "y", "direction", "toward")}
    aim = {"range": placed.range_of_aims(fight.geometry.grid.distance)}
    answer = fight.engine.handle(message | {"area": area, "aim": aim, "weapon": {}}).checked().area
    assert answer
    return [shown_aim(one) for one in answer[0].best or ()]


def _nearest_tokens(fight: Fight) -> list[str]:
    """The tokens that fit in the table, in the scene's order: the attack's own, and those nearest to the attacker."""
    tokens, setup = fight.scene.tokens, fight.setup
    if not (attacker := tokens.get(setup.attacker)):
        return []

    def rank(token: Token) -> tuple[bool, float]:
        return token is not attacker and token.id not in setup.targets, dist(
            (token.x, token.y), (attacker.x, attacker.y)
        )

    nearest = {token.id for token in sorted(tokens.values(), key=rank)[:MOST_IN_TABLE]}
    return [token_id for token_id in tokens if token_id in nearest]
