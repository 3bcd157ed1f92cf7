"""The examples in the manual run."""

import doctest
import re
import tomllib

import pytest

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


def console_examples(page):
    """Each command with a pattern for what it prints. A line with "…" stands for any lines."""
    examples = re.findall(r"```console\n\$ py run.py (.*?)\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.S)
    return [(typed.split(), re.escape(shown).replace("…\\\n", r"(.*\n)+")) for typed, shown in examples]


def test_the_converters_example_prints_what_the_manual_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [(arguments, shown)] = console_examples("convert.md")
    character = re.search(r"```toml\n(.*?)```", (DOCS / "convert.md").read_text(encoding="utf-8"), re.S)[1]
    (tmp_path / arguments[1]).write_text(character, encoding="utf-8")
    assert re.fullmatch(shown, run(*arguments).stdout)


@pytest.mark.parametrize(("page", "count"), [("walk-through.md", 3), ("commands.md", 1)])
def test_commands_print_what_the_manual_shows(monkeypatch, page, count):
    monkeypatch.chdir(ROOT)
    examples = console_examples(page)
    assert len(examples) == count
    for arguments, shown in examples:
        assert re.fullmatch(shown, run(*arguments).stdout), arguments


def test_the_manual_stays_short_and_in_its_readers_words():
    texts = {page.name: page.read_text(encoding="utf-8") for page in DOCS.glob("*.md")}
    assert sum(len(text.split()) for text in texts.values()) < 30_000
    before_the_programmers = (ROOT / "README.md").read_text(encoding="utf-8").split("| For programmers")[0]
    pages = set(re.findall(r"\(docs/([\w-]+\.md)", before_the_programmers.split("## Manual")[1]))
    assert len(pages) > 15
    assert [name for name in pages if re.search(r"1e-9|adapter|^(\$ )?dps-bridge ", texts[name], re.M)] == []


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
