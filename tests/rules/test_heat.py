import csv

import pytest

from bridge.engine import Engine
from bridge.rules.catalogue import BUILT_IN
from tests.common import rate, send

EFFECTS = {
    "shutdown": "shutdown_pct",
    "systemFailure": "system_failure_pct",
    "ammoExplosion": "ammo_explosion_pct",
    "pilotInjury": "pilot_injury_pct",
}


def heat(level, guts=0, **more):
    return send(Engine(), {"type": "heat", "heat": level, "guts": guts, **more})


def test_every_row_of_the_table_at_every_heat(shared):
    with (shared / "spec" / "heat-table.csv").open() as file:
        rows = list(csv.DictReader(file))
    for level in range(160):
        row = [rows[0], *(row for row in rows if int(row["heat"]) <= level)][-1]
        for guts in (0, 7):
            answer = heat(level, guts)
            risks = {
                key: 100 if row[name] == "auto" else min(100, max(0, int(row[name]) - 5 * guts))
                for key, name in EFFECTS.items()
            }
            assert (answer["risk"], answer["attack"], answer["movement"]) == (
                risks,
                int(row["attack_modifier"]),
                int(row["movement_modifier_m"]),
            )


@pytest.mark.parametrize(
    ("level", "guts", "risks"), [(66, 4, [40, 0, 20, 0]), (120, 6, [80, 65, 70, 30]), (138, 10, [80, 100, 50, 10])]
)
def test_worked_risks(level, guts, risks):
    assert [heat(level, guts)["risk"][effect] for effect in EFFECTS] == risks


def test_heat_66_with_guts_4_and_a_roll_of_023_shuts_down():
    answer = heat(66, 4, roll=0.23)
    assert (answer["happens"], answer["anyEffect"]) == (["shutdown"], 52)


def test_equal_passes_and_auto_needs_no_roll():
    assert ["shutdown" in heat(78, 2, roll=roll)["happens"] for roll in (0.69, 0.7)] == [True, False]
    assert ["shutdown" in heat(66, 0, roll=roll)["happens"] for roll in (0.599, 0.6)] == [True, False]
    assert heat(150, 50, roll=1)["happens"] == ["systemFailure", "shutdown"]


def test_each_check_has_its_own_roll_in_order():
    checks = heat(90, rolls=[0.1, 0.9, 0.2, 0.8, 0.3], volatileAmmo=True)["checks"]
    assert [(check["effect"], check["happens"]) for check in checks] == [
        ("pilotInjury", True),
        ("systemFailure", False),
        ("ammoExplosion", True),
        ("volatileAmmoExplosion", False),
        ("shutdown", True),
    ]
    assert heat(90, roll=0, ammo=False, shutDown=True)["happens"] == ["pilotInjury", "systemFailure"]
    assert "more checks are due" in heat(90, rolls=[0.5])["message"]


def test_a_seed_gives_the_same_rolls_for_ever():
    assert [check["roll"] for check in heat(90, seed=1)["checks"]] == [13, 84, 76, 25]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ((70, 30, 0, 0), (0, 15, 15, 0, 85)),
        ((0, 30, 20, 0), (20, 10, 0, 0, 10)),
        ((0, 15, 20, 0), (15, 0, 0, 5, 0)),
        ((95, 20, 0, 0), (0, 0, 20, 0, 95)),
        ((70, 60, 0, 30), (0, 45, 15, 0, 115)),
    ],
)
def test_external_heat(given, expected):
    answer = heat(given[0], incoming=given[1], suppression=given[2], neutral=given[3])
    assert (*answer["external"].values(), answer["heat"]) == expected


def test_movement():
    assert heat(66, walk=5)["speed"] == {"walk": 84, "run": 126, "walkHexes": 3, "runHexes": 5, "atMinimum": False}
    assert heat(129, walk=3)["speed"].items() >= {"walk": 28, "atMinimum": True}.items()


def test_the_forecast_is_what_the_checks_use():
    answer = heat(20, 4, weaponHeat=76, sinking=30, roll=0.23)
    assert (answer["attack"], answer["forecast"]["heat"], answer["happens"]) == (0, 66, ["shutdown"])
    assert heat(5, sinking=30)["forecast"]["heat"] == 0


@pytest.mark.parametrize("ruleset", ["twodsix", "dsa5", "d20", "none"])
def test_heat_is_one_more_modifier_in_any_ruleset(ruleset):
    target = rate(ruleset, 5, actor={"heat": 66})
    assert (target["modifiers"][-1], target["total"]) == ({"kind": "heat", "value": -3, "reason": {"heat": 66}}, -3)


@pytest.mark.parametrize("ruleset", BUILT_IN)
@pytest.mark.parametrize("heat", [{}, {"heat": 66}])
def test_a_unit_that_is_shut_down_cannot_attack(ruleset, heat):
    running, stopped = (rate(ruleset, 1, actor={"shutDown": flag, **heat}) for flag in (False, True))
    assert (running["possible"], stopped["possible"], stopped["total"]) == (True, False, running["total"])
    cause = {"kind": "attackerShutDown", "value": 0, "reason": {"prevents": True}}
    assert stopped["modifiers"] == [*running["modifiers"], cause]


BOXES = [
    {"name": "MG", "damage": 40},
    {"name": "AC/20", "damage": 500},
    {"name": "Inferno", "damage": 90, "volatile": True},
]


def losses(answer):
    return [(check["effect"], check["lost"]) for check in answer["checks"] if "lost" in check]


def test_the_end_of_a_turn_gives_what_is_to_be_recorded():
    turn = heat(120, sinking=30, endTurn=True, roll=0)["turn"]
    assert turn == {"heat": 90, "suppression": 0, "injuries": 1, "shutDown": True}
    turn = heat(10, sinking=30, endTurn=True, roll=0, shutDown=True)["turn"]
    assert turn == {"heat": 0, "suppression": 20, "injuries": 0, "shutDown": True}
    assert "endTurn needs one of" in heat(10, endTurn=True)["message"]


def test_the_most_damaging_box_explodes_and_the_volatile_roll_needs_a_box_of_its_own():
    assert losses(heat(60, roll=0, ammoBoxes=BOXES)) == [("ammoExplosion", 1), ("volatileAmmoExplosion", 2)]
    answer = heat(60, roll=0, ammoBoxes=BOXES[::2])
    assert (losses(answer), len(answer["checks"])) == ([("ammoExplosion", 1)], 3)
    answer = heat(60, roll=0, ammoBoxes=[])
    assert (answer["risk"]["ammoExplosion"], answer["happens"]) == (0, ["systemFailure", "shutdown"])


def test_the_component_is_drawn_after_the_checks():
    def lost_at(draw):
        return losses(heat(57, rolls=[0, 0.9, draw], components=["Gyro", "Arm", "Leg"]))

    assert [lost_at(draw) for draw in (0, 0.33, 0.34, 0.99, 1)] == [[("systemFailure", n)] for n in (0, 0, 1, 2, 2)]
    rolls = [[check["roll"] for check in heat(135, seed=1, components=listed)["checks"]] for listed in ([], ["Gyro"])]
    assert rolls[0] == rolls[1]


def test_a_vehicle_makes_no_checks():
    answer = heat(150, roll=0, makesChecks=False)
    assert (answer["checks"], answer["anyEffect"], answer["attack"]) == ([], 0, -7)
