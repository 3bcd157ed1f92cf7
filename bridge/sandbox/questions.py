"""What the page asks when it has time. No question changes the fight, or goes into its log."""

from bridge.answers.findings import gravity
from bridge.geometry.drawing import map_layers
from bridge.geometry.drawing.lit_ground import Storey
from bridge.inputs.models import Id, Json, Model
from bridge.replay import words
from bridge.sandbox.fight import Fight
from bridge.sandbox.table import row_of
from bridge.viewer.areas import shown_aim
from bridge.viewer.picture import closed

_FIELD_RADIUS, _PLACES_RADIUS = 20, 6


class Question(Model):
    def answer(self, fight: Fight) -> Json:
        raise NotImplementedError


class AskField(Question):
    #: True asks where to stand against the first target.
    places: bool
    resume_at: int

    def answer(self, fight: Fight) -> Json:
        setup = fight.setup
        message = setup.request("field", fight.scene, setup.attacker) | {"resumeAt": self.resume_at}
        if self.places and setup.targets:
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


class AskRow(Question):
    token: Id

    def answer(self, fight: Fight) -> Json:
        return {"shots": row_of(fight, self.token)}


class AskAims(Question):
    """Where the area would catch most foes."""

    def answer(self, fight: Fight) -> Json:
        if not (placed := fight.setup.area) or not (message := fight.setup.attack(fight.scene)):
            return {"aims": []}
        area = {name: value for name, value in message["area"].items() if name not in ("x", "y", "direction", "toward")}
        aim = {"range": placed.range_of_aims(fight.geometry.grid.distance)}
        answer = fight.engine.handle(message | {"area": area, "aim": aim, "weapon": {}}).checked().area
        assert answer
        return {"aims": [shown_aim(one) for one in answer[0].best or ()]}


def _floors_of(fight: Fight, place: Json, storeys: list[Storey]) -> list[Json]:
    """Return the storeys on which the wall, lamp or token of a finding's place is. Empty stands for all."""
    geometry, scene = fight.geometry, fight.scene
    if wall := scene.walls.get(place["id"]):
        storeys = [storey for storey in storeys if map_layers.stands_on(geometry, wall, storey)]
    elif lamp := scene.lights.get(place["id"]):
        storeys = [storey for storey in storeys if map_layers.hangs_on(lamp, storey)]
    else:
        storeys = []
    return [{"feet": storey.feet, "middle": storey.middle, "level": storey.level} for storey in storeys]


class AskFindings(Question):
    """What `check` finds on the map as it is now, the worst first."""

    def answer(self, fight: Fight) -> Json:
        setup, storeys = fight.setup, list(map_layers.storeys(fight.geometry))
        message = {
            "type": "check",
            "scene": fight.scene.settings.id,
            "ruleset": setup.ruleset,
            "options": setup.options,
        }
        findings = sorted(fight.engine.ask(message)["findings"], key=lambda one: gravity([one]), reverse=True)
        shown = []
        for finding in findings:
            on_the_map = [place for place in finding["places"] if "x" in place]
            places = [{"x": at["x"], "y": at["y"], "floors": _floors_of(fight, at, storeys)} for at in on_the_map]
            shown.append({"message": finding["message"], "remedy": finding["remedy"], "places": places})
        return {"findings": shown}


QUESTIONS: dict[str, type[Question]] = {"field": AskField, "row": AskRow, "aims": AskAims, "findings": AskFindings}
