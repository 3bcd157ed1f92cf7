"""Areas in the sandbox, without its page."""

import io

import pytest

from bridge.errors import Refusal
from bridge.replay.player import replay
from tests.common import SCENES, scene, token, write_log
from tests.replay.test_areas import YARD, blast
from tests.sandbox.page import Page


@pytest.fixture
def page():
    page = Page.on(YARD)
    page("chooseRuleset", name="dnd5e")
    page("addArea", x=0, y=0)
    return page


def summary(state):
    return state["frame"]["area"]["summary"]


def origin(state):
    return state["frame"]["map"]["area"]["origin"]


def test_a_drag_snaps_is_logged_once_and_is_undone_at_once(page):
    before, logged = page("show"), len(page.steps())
    page("moveArea", x=700, y=0, gesture="drag", isSettled=False)
    state = page("moveArea", x=1040, y=60, gesture="drag")
    assert summary(state) == "2 foes, 1 friend; Goblin +2; Ogre behind a wall"
    assert (origin(state), state["frame"]["area"]["alarm"]) == ([1050, 50], "A friend in the blast: Bo")
    assert [(step.message["type"], step.differences) for step in page.steps()[logged:]] == [("area", [])]
    assert page("undo")["area"] == before["area"]
    assert (page("removeArea")["area"], page("undo")["area"]) == (None, before["area"])


def test_each_shape_can_follow_each_other(page):
    shapes = ("sphere", "cylinder", "cone", "line", "cube", "emanation")
    for shape in (one for first in shapes for second in shapes for one in (first, second)):
        assert page("shapeArea", shape=shape)["frame"]["title"] == f"Ann → {shape}, 4 m"


def test_a_cone_goes_along_with_the_attacker_until_it_is_moved(page):
    page("shapeArea", shape="cone")
    assert origin(page("moveToken", token="ann", x=250, y=50)) == [250, 50]
    assert page("pullArea", x=255, y=900)["area"]["direction"] == 90
    page("moveArea", x=600, y=0)
    assert origin(page("moveToken", token="ann", x=50, y=50)) == [600, 0]
    page("moveArea", x=60, y=40)
    assert origin(page("moveToken", token="ann", x=150, y=50)) == [150, 50]


def test_the_rim_of_a_round_area_sizes_it_and_a_spread_turns_a_corner(page):
    page("moveArea", x=550, y=50)
    assert page("pullArea", x=1260, y=50)["area"]["size"] == 7
    assert "Ogre behind a wall" in summary(page("show"))
    assert "Ogre" not in summary(page("changeArea", size=9, spreads=True))


@pytest.mark.parametrize("shape", ["sphere", "line"])
def test_an_aim_is_not_logged_and_catches_what_it_says(page, shape):
    page("shapeArea", shape=shape)
    page("changeArea", size=14 if shape == "line" else 2)
    log, aims = page.session.log(), page("aims")["aims"]
    assert aims and page.session.log() == log
    for aim in aims:
        label = aim.pop("label")
        assert page("changeArea", **aim)["frame"]["area"]["tally"] == label


def test_the_weapon_is_rated_only_for_a_throw(page):
    assert page("show")["frame"]["targets"] == []
    assert [one["name"] for one in page("changeArea", isThrown=True)["frame"]["targets"]] == ["The throw"]


def test_a_bad_value_changes_nothing_and_a_huge_area_says_why(page):
    with pytest.raises(Refusal, match="size: should be more than 0"):
        page("changeArea", size=0)
    assert page("show")["area"]["size"] == 4
    assert "100 cells" in page("changeArea", size=900)["frame"]["notes"][0]
    with pytest.raises(Refusal, match="needs a token that casts it"):
        Page.on(scene())("addArea", x=0, y=0)


def test_the_area_goes_with_the_last_token():
    page = Page.on(scene(token("ann")))
    assert origin(page("addArea", x=310, y=290)) == [300, 300]
    assert page("removeToken", token="ann")["area"] is None


def test_each_area_of_a_log_is_taken_up_with_its_answer(tmp_path):
    asked = (
        blast(**{"from": None}),
        blast("line", 14, {"toward": "goblin"}),
        blast("sphere", 2, {"toward": "goblin"}),
        blast("cone", 14, {}, aim={"range": 0}),
        blast("emanation", 9, {}),
    )
    for log in (SCENES / "grenade.jsonl", write_log(tmp_path, YARD, *asked)):
        page, areas = Page.on_log(log), [step for step in replay(io.BytesIO(log.read_bytes()), print) if step.area]
        for step in areas:
            page("takeUp", number=step.number)
        answers = [[step.now.get(key) for key in ("cells", "caught", "spared", "throw")] for step in areas]
        assert answers
        assert [
            [step.now.get(key) for key in ("cells", "caught", "spared", "throw")] for step in page.steps()
        ] == answers
