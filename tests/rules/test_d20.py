import pytest

from tests.common import lamp, measure, rate, reason, scene, token


@pytest.mark.parametrize(
    ("feet", "thrown", "total", "possible"),
    [
        (59.9, False, 0, True),
        (60, False, -2, True),
        (179, False, -4, True),
        (600, False, -20, True),
        (601, False, -20, False),
        (300, True, -10, True),
        (301, True, -10, False),
    ],
)
def test_increments(feet, thrown, total, possible):
    for distance, units in ((feet, "ft"), (feet * 0.3048, "m")):
        target = rate("d20", distance, units, weapon={"increment": 60, "thrown": thrown})
        assert (target["total"], target["possible"]) == (total, possible)


def test_pathfinders_value_is_reported_at_exact_multiples_only():
    found = [
        reason(rate("d20", feet, "ft", weapon={"increment": 60}), "range").get("alternative")
        for feet in (0, 60, 61, 120)
    ]
    assert found == [None, 0, None, -2]


def test_concealment_is_a_miss_chance_that_darkvision_ignores_within_its_range():
    def chance(darkness, feet):
        target = rate("d20", feet, "ft", light={"darkness": darkness}, actor={"darkvision": 60})
        return target["missChance"], target["total"]

    assert [chance(0, 65), chance(0.5, 65), chance(1, 65), chance(1, 60)] == [(0, 0), (20, 0), (50, 0), (0, 0)]


def test_low_light_vision_doubles_the_reach_of_a_light():
    def chances(column):
        data = scene(
            token("ann"), token("orc", column), grid={"distance": 5, "units": "ft"}, lights=[lamp("l", 50, 50, 20, 40)]
        )
        return [measure(data, ruleset="d20", actor={"lowLightVision": keen})["missChance"] for keen in (False, True)]

    assert [chances(8), chances(16), chances(17)] == [[20, 0], [50, 20], [50, 50]]
