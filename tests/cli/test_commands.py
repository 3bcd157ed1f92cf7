import json
import zipfile

import pytest

from tests.common import SCENES, read_json, scene, token
from tests.convert.test_characters import RANGER
from tests.running import run, run_process

CAMP = SCENES / "camp.json"


def as_json(*arguments):
    done = run(*arguments, "--json")
    assert done.stderr == ""
    return json.loads(done.stdout)


def test_the_demo_is_a_readable_table():
    done = run_process("demo")
    assert done.returncode == 0
    assert "light  -2  dark: darkness 1; the door 2.2 m east of the target stops lamp Reactor glow" in done.stdout
    assert done.stdout.endswith("no differences.\n")


def test_measure_by_name_with_plain_settings_or_json():
    shot = ["measure", CAMP, "--from", "ALRIKE", "--to", "Harpy", "--ruleset", "dsa5"]
    plain = as_json(*shot, "--weapon", "reach=5/20/40", "--actor", "Darksight=1", "--option", "cover=true")
    assert plain == as_json(
        *shot, "--weapon", '{"reach": "5/20/40"}', "--actor", '{"darksight": 1}', "--options", '{"cover": true}'
    )
    assert (plain["targets"][0]["band"], plain["targets"][0]["total"]) == ("long", -6)
    assert "Far, 20 to 40 Schritt" in run(*shot, "--weapon", "reach=5/20/40").stdout


def test_a_name_matches_however_its_accents_are_encoded_and_has_to_be_unique(tmp_path):
    tokens = [token("a", name="Ba\u0308r"), token("b", 3, name="Ork"), token("c", 5, name="Ork")]
    (path := tmp_path / "scene.json").write_text(json.dumps({"tokens": tokens}))
    assert as_json("measure", path, "--from", "bär", "--to", "c")["targets"][0]["distance"] == 5
    assert "or its id: Ork #1 (b), Ork #2 (c)" in run("measure", path, "--from", "a", "--to", "Ork").stderr


def test_measure_with_house_rules(tmp_path):
    (tmp_path / "ours.toml").write_text("[bands]\nnear = {upTo = 20, modifier = 3}")
    assert (
        as_json("measure", CAMP, "--from", "alrike", "--to", "orc", "--rules", tmp_path, "--ruleset", "ours")[
            "targets"
        ][0]["total"]
        == 3
    )
    (tmp_path / "broken.toml").write_text("light.dim = 'x'")
    listed = run("rules", tmp_path)
    assert (listed.returncode, "broken.toml: light.dim" in listed.stdout, "ours" in listed.stdout) == (1, True, True)


def test_check(tmp_path):
    assert (run("check", CAMP).returncode, as_json("check", CAMP)) == (0, {"findings": []})
    (path := tmp_path / "scene.json").write_text(json.dumps(read_json(CAMP) | {"tokens": [token("lost", -9)]}))
    done = run("check", path)
    assert (done.returncode, "Lost at -850, 50" in done.stdout, "Remedy:" in done.stdout) == (1, True, True)


def test_heat():
    answer = as_json("heat", 66, "--guts", 4, "--roll", 0.23)
    assert (answer["risk"]["shutdown"], answer["attack"], answer["movement"], answer["happens"]) == (
        40,
        -3,
        -56,
        ["shutdown"],
    )
    text = run("heat", 66, "--guts", 4, "--roll", 0.23, "--walk", 5, "--incoming", 0, "--sinking", 0).stdout
    assert "23 + 20 against 60: HAPPENS" in text


def test_convert(tmp_path):
    (path := tmp_path / "ranger.toml").write_text(RANGER, "utf-8-sig", newline="\r\n")
    assert as_json("convert", path, "--to", "d20")["abilities"]["charisma"] == 15
    assert "Dúnadan  [not converted]" in run("convert", path, "--to", "D20").stdout
    path.write_text('name = ""\nhealth = 7')
    assert run("convert", path, "--to", "d20").stdout.startswith("Character (d20)")
    path.write_text("[[characters]]\nhealth = 7\n[[characters]]\nhealth = 17")
    assert [one["hitDice"] for one in as_json("convert", path, "--to", "d20")] == [2, 6]
    for look_up, expected in (
        (["--score", 14, "--attribute", "str"], 24),
        (["--tn", 15], 23),
        (["--spell", "slumber"], "Sleep"),
    ):
        assert as_json("convert", "--to", "d20", *look_up)["value"] == expected


@pytest.mark.parametrize("given", ["", "Data", "Data/modules"])
def test_install_finds_the_modules_folder(tmp_path, given):
    (tmp_path / "Data" / "modules").mkdir(parents=True)
    assert run("module", "--install", tmp_path / given).returncode == 0
    assert read_json(tmp_path / "Data" / "modules" / "dps-bridge" / "module.json")["id"] == "dps-bridge"


def test_install_without_a_folder(tmp_path):
    elsewhere = {
        "HOME": str(tmp_path),
        "XDG_DATA_HOME": str(tmp_path),
        "FOUNDRY_VTT_DATA_PATH": str(tmp_path / "moved"),
    }
    (tmp_path / "moved" / "Data").mkdir(parents=True)
    assert run_process("module", "--install", env=elsewhere).returncode == 0
    assert (tmp_path / "moved" / "Data" / "modules" / "dps-bridge" / "scripts" / "main.js").is_file()


def test_the_zip_holds_what_the_manifest_names(tmp_path):
    assert run("module", "--zip", tmp_path / "module.zip").returncode == 0
    with zipfile.ZipFile(tmp_path / "module.zip") as archive:
        manifest = json.loads(archive.read("module.json"))
        named = {*manifest["esmodules"], *manifest["styles"], *(lang["path"] for lang in manifest["languages"])}
        assert named | {"scripts/heat/bar.js"} <= set(archive.namelist())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check", "missing.json"], "missing.json: No such file"),
        (["measure", SCENES, "--from=a", "--to=b"], "scenes: is a folder"),
        (["check", SCENES / "camp.jsonl"], "camp.jsonl: is not a Foundry scene"),
        (["replay", CAMP], "camp.json: line 1: is not the start of a scene log"),
        (["measure", CAMP, "--from", "nobody", "--to", "orc"], "camp.json: has no token 'nobody'"),
        (["measure", CAMP, "--to", "orc"], "--from"),
        (["view", CAMP, "--out", SCENES / "missing" / "page.html"], "page.html: No such file"),
        (["heat", "warm"], "'HEAT': Input should be a valid number"),
        (["heat", 66, "--roll", 23], "roll: should be 1 at most"),
        (["convert", CAMP, "--to", "d20"], "camp.json: expected a CODA character"),
        (["convert", "--to", "d20"], "exactly one thing"),
        (["module"], "--install"),
        (["serve", "--key", "k", "--cert", CAMP], "camp.json: expected a PEM certificate"),
    ],
)
def test_input_that_cannot_be_used_gets_one_line_and_status_2(arguments, cause):
    done = run(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def foundry_data(root, data_path=None):
    (root / "Config").mkdir(parents=True)
    (root / "Config" / "options.json").write_text(json.dumps({"dataPath": str(data_path or root)}))
    (root / "Data" / "worlds" / root.name).mkdir(parents=True)
    (root / "Data" / "worlds" / root.name / "world.json").write_text("{}")
    return root


@pytest.fixture
def usual(tmp_path, monkeypatch):
    monkeypatch.delenv("FOUNDRY_VTT_DATA_PATH", raising=False)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "usual")
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    return tmp_path / "usual"


def test_install_says_which_folder_it_chose_and_why(tmp_path, usual):
    foundry_data(usual, foundry_data(tmp_path / "moved"))
    said = run("module", "--install").stdout
    assert f"{tmp_path / 'moved' / 'Data' / 'modules' / 'dps-bridge'}, because the options in {usual}" in said
    assert "The worlds in that folder: moved." in said
    (foundry_data(tmp_path / "portable") / "App").mkdir()
    assert "The worlds in that folder: portable." in run("module", "--install", tmp_path / "portable" / "App").stdout


def test_install_does_not_succeed_where_foundry_will_not_look(tmp_path, usual):
    (usual / "Data" / "modules").mkdir(parents=True)
    (tmp_path / "Downloads").mkdir()
    refused = [run("module", "--install", *given) for given in ([], [tmp_path / "Downloads"])]
    (usual / "Config").mkdir()
    (usual / "Config" / "options.json").write_text(json.dumps({"dataPath": str(tmp_path / "unplugged")}))
    for done in (*refused, run("module", "--install")):
        assert (done.returncode, "portable build" in done.stderr) == (2, True)
    assert list(tmp_path.rglob("dps-bridge")) == []


@pytest.mark.parametrize(("last_name", "count"), [("Orc", 300), ("All", 1)])
def test_measure_to_all(tmp_path, last_name, count):
    tokens = [token("ann"), *(token(f"t{n}", n) for n in range(1, 300)), token("last", 300, name=last_name)]
    (tmp_path / "crowd.json").write_text(json.dumps(scene(*tokens)))
    targets = as_json("measure", tmp_path / "crowd.json", "--from", "ann", "--to", "all")["targets"]
    assert [target["distance"] for target in targets] == list(range(1, 301))[-count:]


@pytest.mark.parametrize("command", ["serve", "demo"])
def test_a_command_that_draws_nothing_starts_without_the_libraries_for_that(command):
    done = run_process(command, "--help", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, imported & {"pydantic", "numpy", "shapely", "jinja2"}) == (0, {"pydantic"})
