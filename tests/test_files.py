"""Files as Windows and its editors save them."""

import json

import pytest

from bridge.inputs.files import read_text
from bridge.rules.folder import RuleFolder
from tests.common import scene, token
from tests.running import run

NAMES = ["Bär", "Dúnadan", "Weiß", "Éowyn – „die Schöne“", "Ü", "Señor Ñu", "½ × 3", "plain", "Æthelflæd", "é", "Größe"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("name", NAMES)
def test_each_kind_of_file_in_each_encoding(tmp_path, encoding, name):
    def saved(file, text):
        (tmp_path / file).write_text("\ufeff" * (encoding == "utf-16-be") + text, encoding, newline="\r\n")
        return tmp_path / file

    saved("ours.toml", f'title = "{name}"\nlight.dim = -1\n')
    assert RuleFolder(tmp_path).rulesets["ours"].table.title == name
    character = saved("character.txt", f'name = "{name}"\nhealth = 9\n')
    assert json.loads(run("convert", character, "--to", "d20", "--json").stdout)["name"] == name
    data = saved("scene.json", json.dumps(scene(token("a", name=name), token("b", 3)), ensure_ascii=False, indent=1))
    assert run("measure", data, "--from", name, "--to", "b").returncode == 0


@pytest.mark.parametrize("name", ["Орк", "龍", "🐉", "Łucznik", "Ö", "ñ§", "é" * 3, "“x”", "×"])
def test_utf_8_is_never_taken_for_another_encoding(tmp_path, name):
    for text in (name, f'title = "{name}"', "# remark\n" * 900 + name + "\n# remark" * 900):
        (path := tmp_path / "file").write_bytes(text.encode())
        assert read_text(path, 2**20) == text


@pytest.mark.parametrize("text", ["light.dim = " + "9" * 5000, "extends = [1]", "a = " + "[" * 5000, "\x00\x81"])
def test_one_bad_rule_file_does_not_end_the_reading_of_others(tmp_path, text):
    folder = RuleFolder(tmp_path)
    (tmp_path / "bad.toml").write_bytes(text.encode("latin-1"))
    (tmp_path / "good.toml").write_text("light.dim = -1")
    assert folder.refresh()
    assert (list(folder.rulesets), [fault["file"] for fault in folder.faults]) == (["good"], ["bad.toml"])
