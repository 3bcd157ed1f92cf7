"""House rules from a picked file. The window's other tests run under Node, in tests/module/."""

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
