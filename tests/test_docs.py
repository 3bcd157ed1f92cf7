"""The examples in the manual run."""

import doctest
import re
import tomllib

from bridge.rules import catalogue
from tests.common import ROOT, rate
from tests.running import run

DOCS = ROOT / "docs"


def test_the_example_of_the_engine():
    failed, attempted = doctest.testfile(str(DOCS / "python.md"), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 5) == (0, True)


def test_the_example_ruleset_needs_only_its_two_files_and_one_entry(monkeypatch):
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", (DOCS / "adding-a-game.md").read_text(encoding="utf-8"), re.S))
    exec(blocks["python"], names := {"__name__": __name__})
    monkeypatch.setitem(catalogue.BUILT_IN, "skirmish", names["Skirmish"])
    monkeypatch.setattr(catalogue, "packaged", lambda _: tomllib.loads(blocks["toml"]))
    target = rate("skirmish", 15, weapon={"range": "10"}, light={"darkness": 1}, actor={"heat": 30})
    assert (target["band"], target["total"]) == ("far", -2 - 3 - 1)


def test_the_converters_examples_print_what_the_manual_shows(tmp_path):
    pattern = r"```toml\n(.*?)```\s+```console\n\$ dps-bridge convert (\S+) --to (\w+)\n(.*?)```"
    examples = re.findall(pattern, (DOCS / "convert.md").read_text(encoding="utf-8"), re.S)
    assert [to for _, _, to, _ in examples] == ["d20", "coda"]
    for character, name, to, shown in examples:
        (tmp_path / name).write_text(character, encoding="utf-8")
        assert run("convert", tmp_path / name, "--to", to).stdout == shown


def test_the_walk_through_prints_what_it_shows(monkeypatch):
    monkeypatch.chdir(ROOT)
    text = (DOCS / "walk-through.md").read_text(encoding="utf-8")
    examples = re.findall(r"```console\n\$ dps-bridge (.*?)\n(.*?)```", text, re.S)
    assert len(examples) == 3
    for arguments, shown in examples:
        assert run(*arguments.split()).stdout == shown


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}

    readme, pages = ROOT / "README.md", list(DOCS.glob("*.md"))
    for page in [readme, ROOT / "CHANGELOG.md", *pages]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            assert not anchor or anchor in anchors(target), (page.name, path, anchor)
    assert [page.name for page in pages if f"docs/{page.name}" not in readme.read_text(encoding="utf-8")] == []
