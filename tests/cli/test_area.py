"""The command `area`."""

import json
import re

import pytest

from tests.common import ROOT, SCENES, scene, token
from tests.running import run

STATION = SCENES / "grenade.json"


def caught(flags, path=STATION):
    return [one["token"] for one in json.loads(run("area", path, *flags.split(), "--json").stdout)["caught"]]


def test_a_grenade_is_told_with_a_line_for_each_token():
    flags = "--from Imre --size 6 --at Raider --ruleset dnd5e"
    done = run("area", ROOT / "scenes" / "grenade.json", *flags.split())
    assert [" ".join(line.split()) for line in done.stdout.splitlines()[3:]] == [
        "caught Raider: foe, 0 m from the origin, no cover",
        "caught Gunner: save +2; foe, 4.24 m from the origin, half cover by the wall 1.7 m north-east of the origin",
        "spared Captain: behind the wall 2.2 m west of the origin",
        "spared Tove: behind the wall 2.2 m west of the origin",
    ]


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("--size 1 --at gunner", ["gunner"]),
        ("--size 1 --at 1550,750", ["gunner"]),
        ("--size 1 --at Gunner --area elevation=9", []),
        ("--size 7 --at Raider", ["raider", "gunner", "lookout"]),
        ("--size 7 --at Raider --spreads", ["raider", "gunner", "tove", "lookout"]),
        ("--shape line --size 9 --from Raider --toward Gunner", ["gunner"]),
        ("--shape cone --size 9 --from Raider --toward -45", ["gunner"]),
        ("--shape cone --size 9 --from Raider --toward -45 --area angle=180", ["gunner", "lookout"]),
        ("--shape emanation --size 4.5 --from Raider", ["gunner"]),
        ("--size 9 --from Imre --aim 20", ["raider", "gunner", "lookout"]),
    ],
)
def test_an_area_is_placed_by_name_by_pixels_or_by_aim(flags, expected):
    assert sorted(caught(flags)) == sorted(expected)


def test_a_token_gives_its_height_and_may_have_a_number_for_a_name(tmp_path):
    (path := tmp_path / "scene.json").write_text(
        json.dumps(scene(token("ann"), token("bat", 3, name="90", elevation=6)))
    )
    assert caught("--size 1 --at 90", path) == caught("--shape line --size 9 --from ann --toward 90", path) == ["bat"]


def test_rings_and_a_throw(tmp_path):
    (tmp_path / "ours.toml").write_text('extends = "twodsix"\n[rings.frag]\n5D6 = 3\n3D6 = 6')
    flags = [
        "--rules",
        tmp_path,
        "--ruleset=ours",
        "--weapon-name=Frag grenade",
        "--weapon=range=10/40",
        "--option=method=doubleBand",
    ]
    text = run("area", STATION, "--size=9", "--from=Imre", "--at=1400,1100", *flags).stdout
    assert "Raider: 5D6; foe" in text
    assert re.search(r"throw +[\d.]+ m: -2\n +range +-2", text)


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("--size 3", "a sphere needs either --at or --aim"),
        ("--size 3 --shape ball --at Imre", "--shape: should be sphere, cylinder, cone, line, cube or emanation"),
        ("--size 3000 --at Imre", "--size: an area gets 100 cells from its origin at most"),
        ("--size 0 --at Imre", "--size: should be more than 0"),
        ("--size nan --at Imre", "--size: should be"),
        ("--size 3 --at Nobody", "has no token 'Nobody'; its tokens are: Captain"),
        ("--size 3 --at 100", "--at: expected a token or X,Y in pixels, not '100'"),
        ("--size 3 --at inf,0", "--at: expected a token or X,Y"),
        ("--size 3 --at Imre --toward 90", "--toward: a sphere has no direction"),
        ("--size 3 --at Imre --area angle=90", "--area: 'angle' is nothing that the shape sphere has"),
        ("--size 3 --at Imre --area elevaton=3", "expected elevation"),
        ("--size 3 --at Imre --ruleset d20 --weapon increment=10", "--weapon: needs --from"),
        ("--size 3 --aim 9", "--aim: needs --from"),
        ("--size 3 --from Imre --aim 90000", "--aim: should be 1,000 cells at most"),
        ("--size 3 --shape cone --from Imre", "a cone needs either --toward or --aim"),
        ("--size 3 --shape cone --toward 0", "a cone needs --from or --at"),
        ("--size 3 --shape cone --from Imre --toward 0 --area angle=400", "--area angle: should be 360 at most"),
        ("--size 3 --shape emanation --at Imre", "an emanation needs --from"),
    ],
)
def test_a_mistake_gets_one_line_that_names_the_flag(flags, expected):
    done = run("area", STATION, *flags.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert expected in done.stderr
