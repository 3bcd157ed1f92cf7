"""House rules that the world keeps."""

import pytest
from playwright.sync_api import expect

HARSH = 'title = "Härter <img src=x onerror=hacked=1>"\nextends = "twodsix"\nlight.dim = -3\n'
STORED = {"dps-bridge.houseRules": [{"name": "v1.harsh", "text": HARSH}], "dps-bridge.ruleset": "v1.harsh"}


class Editor:
    def __init__(self, gm):
        self.window = gm.page.locator(".dps-bridge-window:has(textarea)")
        self.name, self.text = self.window.get_by_label("Name"), self.window.locator("textarea")
        self.verdict = self.window.get_by_role("status")

    def press(self, label):
        self.window.get_by_role("button", name=label).click()

    def pick(self, name, content):
        with self.window.page.expect_file_chooser() as chooser:
            self.window.get_by_role("button", name="Pick a file").click()
        chooser.value.set_files({"name": name, "mimeType": "", "buffer": content})


def stored(seat):
    return seat.run("['houseRules', 'ruleset'].map(key => game.settings.get('dps-bridge', key))")


def test_pasted_rules_are_checked_kept_and_used(play):
    table = play("twodsix")
    gm, player, editor = table.gm, table.player, Editor(table.gm)
    player.target("orc")
    player.attack("Pistol")
    gm.run("standIn.settingsConfig().then(() => {})")
    gm.page.get_by_role("button", name="House rules").click()
    editor.name.fill(" v1.harsh ")
    editor.text.fill(HARSH.replace("dim", "dimm"))
    expect(editor.verdict).to_contain_text("light.dimm")
    editor.press("Save and use")
    expect(editor.verdict).to_contain_text("Not saved.")
    assert stored(gm) == [[], ""]

    editor.text.fill(HARSH)
    expect(editor.verdict).to_contain_text("No mistake found")
    expect(player.panel).to_contain_text("dim (−1)")
    editor.press("Save and use")
    expect(editor.verdict).to_have_text("Saved, and in use.")
    expect(player.panel).to_contain_text("dim (−3)")
    gm.press("close")
    expect(gm.field("dps-bridge.ruleset").locator(":checked")).to_contain_text("Härter <img")
    gm.press("save")  # the form that was open all the while does not undo it
    assert stored(gm) == list(STORED.values())

    gm.open_tool("House rules")
    editor.press("Delete")
    expect(player.panel).to_contain_text("dim (−1)")
    expect(editor.text).to_have_value(HARSH)
    assert stored(gm) == [[], ""]
    assert gm.ask(ruleset="v1.harsh") == "unknownRuleset"


@pytest.mark.parametrize("version", [12, 14])
def test_a_file_as_notepad_saves_it(play, version):
    gm = play("twodsix", version, settings=STORED, player=False).gm
    editor = Editor(gm)
    gm.open_tool("House rules")
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        editor.pick(f"{encoding}.toml.txt", HARSH.replace("\n", "\r\n").encode(encoding))
        expect(editor.name).to_have_value(encoding)
        expect(editor.text).to_have_value(HARSH)
        expect(editor.verdict).to_contain_text("No mistake found")
    editor.text.fill("# typed")
    editor.pick("other.toml", HARSH.encode())
    editor.press("Bring back")
    expect(editor.text).to_have_value("# typed")
    for name, content, said in (
        ("ansi.toml", HARSH.encode("cp1252"), "Save the file as UTF-8"),
        ("map.png", bytes(2**20 + 1), "larger than 1 MiB"),
        ("twodsix.toml", HARSH.encode(), "name of a built-in ruleset"),
    ):
        editor.pick(name, content)
        expect(editor.verdict).to_contain_text(said)


def test_what_cannot_be_checked_is_not_saved_and_not_lost(play):
    table = play("twodsix", lang="de", settings=STORED, player=False)
    gm, editor = table.gm, Editor(table.gm)
    gm.open_tool("Hausregeln")
    editor.text.fill(HARSH + "light.dunkel = -5")
    expect(editor.verdict).to_contain_text("„light.dunkel“ ist kein bekannter Schlüssel; möglich sind hier bright")
    gm.set("connection", "")
    editor.press("Speichern")
    expect(editor.verdict).to_contain_text("Nicht gespeichert. Die Regeln lassen sich gerade nicht prüfen.")
    gm.press("close")
    gm.window.get_by_role("button", name="Hausregeln").click()
    expect(editor.text).to_have_value(HARSH + "light.dunkel = -5")
    assert stored(gm) == list(STORED.values())


def test_no_browser_sets_rules_past_the_world(play):
    table = play("twodsix")
    script = """message => import(game.hub.world.moduleUrl + "scripts/link/relay.js")
        .then(relay => relay.request(message)).then(() => "done", problem => problem.code)"""
    message = {"type": "rules", "name": "mine", "text": HARSH}
    outcomes = [seat.run(script, message | more) for seat in table.seats for more in ({}, {"checkOnly": True})]
    assert outcomes == ["forbidden", "done", "forbidden", "forbidden"]
