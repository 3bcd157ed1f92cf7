"""The command `sandbox`, and its page."""

import json
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.common import MARKUP, SCENES, lamp, read_json, scene, token, wall
from tests.foundry.test_viewer import is_lit
from tests.running import run, sandbox
from tests.scene.test_packs import CAVE, lines


@pytest.fixture
def page(browsers):
    context = browsers.chromium.new_context(viewport={"width": 1366, "height": 768})
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    assert (errors, page.evaluate("window.hacked")) == ([], None)
    context.close()


def on_screen(page, x, y):
    return page.evaluate("at => new DOMPoint(...at).matrixTransform(camera.getScreenCTM()).toJSON()", [x, y])


def drag(page, token_id, x, y):
    pull(page, f"#tokens [data-id={token_id}]", x, y)


def pull(page, selector, x, y):
    page.locator(selector).hover()
    page.mouse.down()
    place = on_screen(page, x, y)
    page.mouse.move(place["x"], place["y"], steps=3)
    page.mouse.up()


def test_an_evening_is_prepared_with_the_mouse_alone(page, tmp_path):
    walls = [
        wall("north", 1000, 0, 1000, 400),
        wall("gate", 1000, 400, 1000, 500, door=1),
        wall("south", 1000, 500, 1000, 900),
    ]
    data = scene(walls=walls, lights=[lamp("fire", 1750, 450, 3, 5, name=MARKUP)], width=2000, height=900, padding=0)
    (path := tmp_path / "gatehouse.json").write_text(saved := json.dumps(data))
    account, total = page.locator("#account"), page.locator("#account .total td")

    def click(name):
        page.get_by_role("button", name=name, exact=True).click()

    with sandbox(path) as address:
        page.goto(address)
        expect(account).to_contain_text("This scene has no tokens")
        click("Add friend")
        drag(page, "token00000000001", 240, 460)
        click("Add foe")
        drag(page, "token00000000002", 1540, 440)
        expect(total).to_have_text("-6, not possible")
        expect(account).to_contain_text(f"brightly lit by lamp {MARKUP}")
        expect(page.locator("#hits button")).to_have_text(["×", "×"])

        page.locator("#doors circle").click()
        expect(total).to_have_text("-2")
        page.mouse.move(*(on_screen(page, 1450, 450)[axis] for axis in "xy"))
        expect(page.locator("#cell-tip")).to_contain_text("−2 · long")
        expect(page.locator("#field [data-sign='−2']")).to_have_count(1)
        assert is_lit(page, "bright", 1550, 450)
        page.locator("#lamps circle").click()
        expect(total).to_have_text("-4")
        expect(page.locator("#bright path")).to_have_count(0)
        page.get_by_label("Torch").check()
        expect(account).to_contain_text("brightly lit by Foe 1's light")
        click("Undo")
        expect(total).to_have_text("-4")
        click("Raise")
        click("Larger")
        expect(account).to_contain_text("1 m above the attacker")
        expect(page.locator("#tokens .target")).to_have_attribute("rx", "100")
        expect(page.locator("#field-legend")).to_have_text(
            "The field is drawn at the height of Friend 1 only. Choose that height at the top."
        )
        expect(page.locator("#field > *")).to_have_count(0)
        click("Undo")

        page.locator("#tokens .attacker").click()
        page.get_by_label("Goggles").check()
        click("Rifle")
        expect(total).to_have_text("0")
        expect(page.locator("#hits button")).to_have_text(["0", "−4"])
        page.locator("#hits button").last.click()
        expect(account.locator("h2")).to_have_text("Foe 1 → Friend 1")

        page.get_by_label("Ruleset").select_option("DSA5")
        page.locator("#darkness-level").click()
        expect(page.locator("#ambient")).to_contain_text("Darkness 0.5")
        expect(total).to_have_text("-2")
        page.get_by_text("Options").click()
        page.get_by_label("Unlit is dark").check()
        expect(total).to_have_text("0, critical only")
        with page.expect_download() as download:
            page.get_by_text("Save log").click()
        download.value.save_as(log := tmp_path / "prepared.jsonl")

    expect(page.get_by_role("alert")).to_contain_text("The sandbox has stopped")
    done = run("replay", log, "--json")
    last = json.loads(done.stdout)["attacks"][-1]
    assert (done.returncode, last["targets"][0]["vision"], path.read_text()) == (0, 4, saved)


def test_an_attack_of_a_log_is_tried_by_keyboard_and_the_key_is_needed(page):
    total = page.locator("#account .total td")
    with sandbox(SCENES / "starship.jsonl") as address:
        page.goto(f"{address}#attack-2")
        page.get_by_text("Try from here").press("Enter")
        page.get_by_role("button", name="Closed door").first.press("Enter")
        expect(total).to_have_text("-2")
        for _ in range(5):
            page.keyboard.press("ArrowRight")
        expect(total).to_have_text("0")
        page.keyboard.press("Control+z")
        expect(total).to_have_text("-2")
        page.reload()
        expect(total).to_have_text("-4")
        page.get_by_text("Back to the sandbox").click()
        expect(page.locator("#account h3")).to_have_text(["Pirate, 10.5 m"])
        page.get_by_text("Back to the log").click()
        expect(total).to_have_text("-4")

        url = urlsplit(address)
        listening = [c.laddr.ip for c in psutil.net_connections() if c.status == "LISTEN" and c.laddr.port == url.port]
        assert listening == ["127.0.0.1"]
        for path in ("/", "/log", "/scene", "/picture?name=a", "/?key=", "/log?key=%C3%A4", f"/{url.query}"):
            (client := HTTPConnection(url.netloc)).request("GET", path)
            assert client.getresponse().status == 403
        with pytest.raises(InvalidStatus, match="403"):
            connect(f"ws://{url.netloc}/socket", proxy=None)
        with connect(f"ws://{url.netloc}/socket?{url.query}", proxy=None) as other:
            expect(page.get_by_role("alert")).to_contain_text("open in another tab")
            other.send("[")
            assert "not valid JSON" in json.loads(other.recv())["error"]


def test_an_area_is_placed_by_mouse_and_by_keys(page, tmp_path):
    tokens = [token("ann", 1, 4, disposition=1), token("orc", 9, 4), token("bo", 12, 4, disposition=1, name=MARKUP)]
    (path := tmp_path / "yard.json").write_text(json.dumps(scene(*tokens, width=2000, height=900, padding=0)))
    summary, alarm, title = page.locator("#summary"), page.locator("#alarm"), page.locator("#account h2")
    with sandbox(path) as address:
        page.goto(address)
        page.get_by_role("button", name="Add area").click()
        expect(alarm).to_have_text(f"⚠ A friend in the blast: {MARKUP}")
        pull(page, "#area-rim", 1150, 450)
        expect(title).to_have_text("Ann → sphere, 2 m")
        pull(page, "#area-grip", 1350, 450)
        expect(summary).to_have_text("1 friend")
        page.get_by_label("Best aims").check()
        page.locator("#stars .best-aim").first.click()
        expect(summary).to_have_text("1 foe")
        expect(alarm).to_have_count(0)
        page.keyboard.press("Control+z")
        expect(summary).to_have_text("1 friend")

        page.get_by_label("Shape of the area").select_option("line")
        expect(title).to_have_text("Ann → line, 2 m")
        page.locator("#area-rim").focus()
        for key in ("]", "r", "ArrowDown"):
            page.keyboard.press(key)
        expect(page.locator("#account")).to_contain_text(
            "A line of 3 m by 1 m, 0.5 m south of Ann, pointing east (15°)"
        )
        page.keyboard.press("Delete")
        expect(title).to_have_text("Ann → Orc")
        expect(page.locator("#tokens .token")).to_have_count(3)
        page.keyboard.press("b")
        expect(page.locator("#area-grip")).to_be_focused()
        expect(page.locator("label:has(#moved)")).to_have_text("Moved this turn m")


def test_the_demo_is_followed_built_on_and_saved_and_a_pack_is_opened(page, tmp_path):
    total, table = page.locator("#account .total td"), page.locator("#hits")

    def click_at(x, y):
        place = on_screen(page, x, y)
        page.mouse.click(place["x"], place["y"])

    with sandbox() as address:
        page.goto(address)
        expect(page.locator("body.has-picture #background")).to_be_visible()
        expect(table.locator("tr")).to_have_count(8)
        place = table.bounding_box()
        page.get_by_role("button", name="Light", exact=True).click()
        expect(total).to_have_text("0, disadvantage")
        widths = [cell.bounding_box()["width"] for cell in page.locator("#account .reason").all()]
        assert (min(widths) > 200, table.bounding_box()) == (True, place)

        page.get_by_label("Add lamp").click()
        click_at(1150, 850)
        expect(total).to_have_text("0")
        page.get_by_label("Add wall").click()
        start, end = (on_screen(page, 800, y) for y in (500, 900))
        page.mouse.move(start["x"], start["y"])
        page.mouse.down()
        page.mouse.move(end["x"], end["y"])
        page.mouse.up()
        expect(total).to_contain_text("not possible")
        page.keyboard.press("Escape")
        expect(page.locator("#thing")).to_be_hidden()
        click_at(805, 560)
        expect(page.locator("#thing-title")).to_have_text("Wall")
        page.keyboard.press("Delete")
        expect(total).to_have_text("0")
        page.keyboard.press("Delete")  # no token was clicked, so the saved scene has them all
        page.locator("#tokens .target").click()
        page.keyboard.press("Delete")
        expect(page.locator("#account")).to_contain_text("Removed: ")
        page.keyboard.press("Control+z")
        page.locator("#tokens .attacker").hover()
        page.mouse.down()
        page.mouse.move(start["x"], start["y"])
        page.keyboard.press("Escape")
        page.mouse.up()
        page.get_by_label("Side", exact=True).focus()
        for key in ("ArrowRight", "ArrowLeft", "ArrowLeft", "Control+z", "Control+z", "Control+z"):
            page.keyboard.press(key)  # the arrows choose in the list, and Ctrl+Z takes that back too
        expect(total).to_contain_text("not possible")
        with page.expect_download() as download:
            page.get_by_text("Save scene").click()
        saved = read_json(download.value.path())
        assert download.value.suggested_filename == "The toll house, at night (sandbox).json"
        assert (saved["walls"][-1]["c"], saved["tokens"]) == (
            [800, 500, 800, 900],
            read_json(SCENES / "toll-house.json")["tokens"],
        )

        leaky = scene(name=MARKUP, img="gone.png", walls=[wall("a", 0, 0, 900, 0), wall("b", 904, 0, 1800, 0)])
        (pack := tmp_path / "maps.db").write_text(lines(CAVE, leaky), encoding="utf-8")
        page.locator("#open-file").set_input_files(pack)
        page.get_by_role("button", name=MARKUP).click()
        expect(page.locator("#background-note")).to_contain_text("gone.png")
        expect(page.locator("#suggestions")).to_be_hidden()
        page.locator("#findings").get_by_role("button", name="Show").click()
        expect(page.locator("#finding-marks circle")).to_have_attribute("cx", "900")
        expect(page.locator("#spotlights circle")).to_be_in_viewport()


def test_a_range_that_cannot_be_read_is_no_field_of_zeros(page, tmp_path):
    (path := tmp_path / "yard.json").write_text(json.dumps(scene(token("ann", 5, 5), token("orc", 9, 5), darkness=0)))
    with sandbox(path) as address:
        page.goto(address)
        expect(page.locator("#field-legend")).to_contain_text("no penalty")
        page.locator("details:has(input[name=range]) summary").click()
        page.locator("input[name=range]").fill("far")
        page.keyboard.press("Enter")
        expect(page.locator("#field-legend li")).to_have_text(["?range unknown"])
