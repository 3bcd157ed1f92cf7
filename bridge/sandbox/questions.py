"""The questions about the table, the aims and the findings, and the list of all."""

from bridge.answers.findings import gravity
from bridge.geometry.drawing import map_layers
from bridge.geometry.drawing.lit_ground import Storey
from bridge.inputs.models import Id, Json
from bridge.sandbox.fight import Fight
from bridge.sandbox.pictures import AskExposure, AskField, AskWay
from bridge.sandbox.question import Question
from bridge.sandbox.table import row_of
from bridge.viewer.areas import shown_aim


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
            shown.append({key: finding[key] for key in ("code", "message", "remedy")} | {"places": places})
        return {"findings": shown}


QUESTIONS: dict[str, type[Question]] = {
    "field": AskField,
    "exposure": AskExposure,
    "way": AskWay,
    "row": AskRow,
    "aims": AskAims,
    "findings": AskFindings,
}
