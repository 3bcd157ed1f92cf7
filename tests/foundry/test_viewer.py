"""The page that `view` writes."""

import json
from base64 import b64encode
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.common import (
    MARKUP,
    SCENES,
    attack,
    lamp,
    loaded,
    measure,
    read_json,
    rectangle,
    scene,
    shade,
    token,
    wall,
    write_log,
)
from tests.running import run

PISTOL = {"ruleset": "twodsix", "weapon": {"range": "4/40"}, "options": {"method": "doubleBand"}}


@pytest.fixture(scope="module")
def page(browsers):
    context = browsers.chromium.new_context(viewport={"width": 1366, "height": 768})
    yield context.new_page()
    context.close()


@pytest.fixture
def view(page, tmp_path):
    """Opens the page for a file. It may load nothing, and report no error."""
    errors, requests = [], []
    listeners = {"pageerror": lambda error: errors.append(error), "request": lambda asked: requests.append(asked.url)}
    for event, listener in listeners.items():
        page.on(event, listener)

    def open_page(*arguments, at=""):
        out = tmp_path / f"view{len(requests)}.html"
        assert run("view", *arguments, "--out", out).returncode == 0
        page.goto(out.as_uri() + at)
        return page

    yield open_page
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    assert (errors, page.evaluate("window.hacked")) == ([], None)
    assert all(url.endswith(".html") for url in requests)


def is_lit(page, kind, x, y):
    inside = (
        "([kind, x, y]) => [...document.getElementById(kind).children].some(p => p.isPointInFill(new DOMPoint(x, y)))"
    )
    return page.evaluate(inside, [kind, x, y])


def moved(name, column, row=0, **more):
    return {"type": "change", "scene": "s", "kind": "token", "doc": token(name, column, row, **more)}


def test_stepping_through_a_log(view):
    page = view(SCENES / "starship.jsonl")
    account, marks = page.locator("#account"), page.locator("#marks")
    expect(account).to_contain_text("brightly lit by lamp Reactor glow")
    expect(marks.locator(".fire")).to_have_attribute("d", "M450,550 1550,550")
    expect(marks.locator(".lamp-ray")).to_have_attribute("d", "M2000,550 1550,550")
    ring_width = page.locator("#bands path").nth(1).evaluate("path => path.getBBox().width")
    assert ring_width == pytest.approx(2 * 10 / 1.5 * 100, abs=2)
    assert is_lit(page, "bright", 1560, 550)
    legend = page.locator("#legend li").all_inner_texts()
    assert {"dark", "dim, by a lamp", "bright, by a lamp", "open door", "long, to 50 m: -2"} <= set(legend)
    assert not {"door", "terrain wall", "cover", "bright", "light smoke"} & set(legend)

    page.keyboard.press("ArrowRight")
    expect(page.locator("#changes")).to_have_text("the door 19 m east of Ann was closed")
    expect(account.locator(".total")).to_have_text("total-4")
    expect(page.locator("#walls .open-door")).to_have_count(0)
    assert not is_lit(page, "dim", 1560, 550)
    account.get_by_text("the door 2.2 m east of the target stops lamp Reactor glow").hover()
    expect(page.locator("#spotlights path")).to_have_attribute("d", "M1700,500 1700,600")
    expect(page.locator("#spotlights circle")).to_have_attribute("cx", "2000")

    page.locator("#attacks a").nth(3).click()
    expect(page.locator("#spotlights *")).to_have_count(0)
    expect(account).to_contain_text("half, 69% hidden by the wall 1.1 m south-west")
    expect(marks.locator(".ray.stopped")).to_have_count(6)
    page.keyboard.press("End")
    expect(account).to_contain_text("not possible")
    expect(page.locator("#attacks a").last).to_be_focused()


def test_the_view_follows_gestures_and_keys_and_can_be_kept(view):
    page = view(SCENES / "camp.jsonl")
    alrike = page.locator("#tokens [data-id=alrike]")
    before = alrike.bounding_box()
    page.mouse.move(600, 600)
    page.mouse.down()
    page.mouse.move(650, 630)
    page.mouse.up()
    page.keyboard.press("Shift+ArrowLeft")
    panned = alrike.bounding_box()
    assert (panned["x"] - before["x"], panned["y"] - before["y"]) == pytest.approx((130, 30), abs=0.5)

    scale = "document.getElementById('camera').getCTM().a"
    first = page.evaluate(scale)
    page.evaluate("for (let n = 0; n < 20; n++) map.dispatchEvent(new WheelEvent('wheel', {deltaY: -5}))")
    assert page.evaluate(scale) / first == pytest.approx(1.2, abs=0.01)

    page.keyboard.press("k")
    kept = alrike.bounding_box()
    page.locator("#floor").focus()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#account")).to_contain_text("Darksight I")
    assert alrike.bounding_box() == kept


def test_what_the_picture_is_not_for_is_faded(view):
    page = view(SCENES / "camp.jsonl")
    faded = page.locator("#labels text.elsewhere")
    expect(faded).to_have_text(["Harpy ↑12"])
    assert is_lit(page, "dim", 2050, 1450)
    page.locator("h3", has_text="Harpy").get_by_role("button").click()
    expect(page.locator("#floor :checked")).to_have_text("Height of Harpy, 12 Schritt")
    assert not is_lit(page, "dim", 2050, 1450)
    assert "Orc" in faded.all_text_contents() and "Harpy ↑12" not in faded.all_text_contents()


COLOURS_AT = """async ([picture, points]) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(picture), c => c.charCodeAt(0))]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    const toScreen = document.getElementById("camera").getScreenCTM();
    const names = new Map([...document.querySelectorAll("#legend li")].map(
        entry => [getComputedStyle(entry.querySelector("path")).fill, entry.textContent]));
    return points.map(([x, y]) => new DOMPoint(x, y).matrixTransform(toScreen))
        .map(({x, y}) => names.get(`rgb(${pen.getImageData(x, y, 1, 1).data.slice(0, 3).join(", ")})`));
}"""


@pytest.mark.parametrize(
    ("darkness", "unlit_is_dark", "daylight"), [(1, False, False), (0, True, False), (0.6, True, True)]
)
def test_each_cell_has_the_colour_of_its_answer(view, tmp_path, darkness, unlit_is_dark, daylight):
    regions = [
        shade("glade", [rectangle(100, 200, 600, 300), rectangle(200, 300, 100, 100, hole=True)], 0.1),
        shade("gloom", [rectangle(400, 100, 600, 600)], 0.9),
    ]
    lights = [lamp("fire", 550, 350, 1.2, 3.3), lamp("void", 950, 650, dim=1.2, config={"negative": True})]
    data = scene(token("ann"), token("orc", 11), regions=regions, lights=lights, walls=[wall("w", 700, 100, 700, 490)])
    data |= {"width": 1200, "height": 800, "padding": 0}
    data["environment"] = {"darknessLevel": darkness, "globalLight": {"enabled": daylight, "darkness": {"max": 0.7}}}
    options = {"unlitIsDark": unlit_is_dark}
    page, engine = view(write_log(tmp_path, data, attack(options=options))), loaded(data)
    page.keyboard.press("w")
    page.add_style_tag(content="#handles, #labels, #marks { display: none }")
    cells = [(column * 100, row * 100) for column in range(12) for row in range(1, 8)]
    shown = page.evaluate(COLOURS_AT, [b64encode(page.screenshot()).decode(), [(x + 50, y + 50) for x, y in cells]])
    answers = [measure(engine, to=[{"x": x, "y": y}], options=options)["light"]["level"] for x, y in cells]
    assert [name.partition(",")[0].replace("darkness source", "dark") for name in shown] == answers
    assert len(set(answers)) > 1


def test_the_list_has_a_row_for_each_roll_with_search_and_links(view, tmp_path):
    data = scene(token("ann"), token("orc", 3), token("imp", 0, 3, hidden=True))
    first, second = (attack(**PISTOL, rollId=name, weaponName="Snub pistol") for name in "ab")
    messages = [first, moved("orc", 9), second, first, attack(**PISTOL), attack(**PISTOL)]
    log = write_log(tmp_path, data, *messages, attack(to=["imp"], audience="player"))
    page = view(log, SCENES / "camp.jsonl", at="#attack-1")
    rows = page.locator("#attacks a")
    expect(page.locator("#attacks h2")).to_have_text(["Test", "Camp at the ford"])
    assert [row.get_attribute("href") for row in rows.all()[:5]] == [f"#attack-{n}" for n in (2, 3, 5, 6, 7)]
    expect(rows.first).to_have_text("2. Ann → Orc-420:00:02 Orc moved 6 m")
    expect(page.locator("#requests a")).to_have_text(["1 (-2)", "3 (-4)"])
    expect(page.locator("#account")).to_contain_text("Twodsix: ranged attack with Snub pistol (range 4/40)")

    page.keyboard.press("/")
    page.keyboard.type("ANN refused")
    page.keyboard.press("Enter")
    expect(page.locator("#count")).to_have_text("1 of 10 rolls")
    expect(page.locator("#account")).to_contain_text("Refused: Imp is hidden")
    expect(page.locator("#tokens .target.hidden")).to_be_visible()
    assert page.url.endswith("#attack-6")


def test_what_if_marks_the_totals_that_change(view):
    page = view(SCENES / "starship.jsonl", "--option", "dark=-3", at="#attack-2")
    expect(page.locator("#notices")).to_have_text("What if: dark=-3.")
    page.get_by_label("Only those that changed").check()
    expect(page.locator("#attacks b")).to_have_text(["-4 → -5", "-3 → -4", "-101, not possible → -102, not possible"])
    expect(page.locator("#account tr.differs .value")).to_have_text(["-2", "-3"])


def test_names_in_a_crowd_can_be_read_and_found(view, tmp_path):
    crowd = [token(f"c{n}", 1 + n % 4, n // 4, name="Cultist of the Eye") for n in range(12)]
    data = scene(token("ann"), token("orc", 24), token("far", 60, 60, name="Zoë"), *crowd)
    page = view(write_log(tmp_path, data, attack(**PISTOL)))
    boxes = page.locator("#labels text").evaluate_all("all => all.map(text => text.getBoundingClientRect().toJSON())")
    assert len(boxes) == 2 + len(crowd) + page.locator(".band-label").count() > 2 + len(crowd)
    stage = page.locator("#map").bounding_box()
    assert all(stage["x"] <= box["left"] and box["right"] <= stage["x"] + stage["width"] for box in boxes)
    for a, b in combinations(boxes, 2):
        assert min(a["right"], b["right"]) <= max(a["left"], b["left"]) or abs(a["top"] - b["top"]) >= 15
    page.keyboard.press("f")
    page.keyboard.type("zoë")
    expect(page.locator(".token.chosen")).to_be_in_viewport()
    expect(page.locator("#labels text.name")).to_have_text(["Zoë"])

    expect(view(SCENES / "camp.json", "--token", "harpy").locator(".token.chosen")).to_have_attribute(
        "data-id", "harpy"
    )


def test_markup_in_names_stays_text(view, tmp_path):
    name = f"</script>{MARKUP}"
    log = tmp_path / "markup.jsonl"
    text = (SCENES / "starship.jsonl").read_text()
    for old in ("Pirate", "Reactor glow", "Far Trader Marigold, lower deck"):
        text = text.replace(json.dumps(old), json.dumps(name))
    log.write_text(text)
    page = view(log)
    for place in ("#scene", "#account", "#attacks", "#tokens"):
        expect(page.locator(place)).to_contain_text(name)
    expect(page.locator("#labels")).to_contain_text("</script><img")
    expect(page.locator("img")).to_have_count(0)


def test_a_scene_with_floors(view, shared):
    """What keeps panning smooth: all walls are one path for each kind."""
    path = shared / "scenes" / "v14-manor-levels.json"
    page, data = view(path), read_json(path)
    expect(page.locator("#timeline")).to_be_hidden()
    for level in data["levels"]:
        page.locator("#floor").select_option(level["name"])
        drawn = page.evaluate("[...document.querySelectorAll('#walls path')].map(p => p.getAttribute('d'))")
        assert len(drawn) <= 10
        assert "".join(drawn).count("M") == sum(not w["levels"] or level["_id"] in w["levels"] for w in data["walls"])


def test_an_area_is_drawn_with_its_marks_rings_and_aims(view):
    page = view(SCENES / "grenade.jsonl", at="#attack-2")
    expect(page.locator("#attacks [aria-current] b")).to_have_text("3 foes, 1 friend · -2")
    expect(page.locator("#alarm")).to_have_text("⚠ A friend in the blast: Tove")
    counts = {
        "#tokens .caught": 3,
        "#tokens .friend": 1,
        "#tokens .spared": 1,
        "#area .area-ring": 3,
        "#area .shield": 1,
    }
    assert {selector: page.locator(selector).count() for selector in counts} == counts
    fills = "at => document.querySelector('#area .area-cells').isPointInFill(new DOMPoint(...at))"
    assert [page.evaluate(fills, at) for at in ([1350, 950], [1150, 950])] == [True, False]
    assert {"⚠ Tove · 3D6", "Captain · spared"} <= set(page.locator("#labels text").all_text_contents())
    page.locator("#victims .is-spared").hover()
    expect(page.locator("#spotlights path")).to_have_attribute("d", "M1200,900 1200,1100")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#area-points .best-aim")).to_have_count(1)
    page.keyboard.press("End")
    expect(page.locator("#area *")).to_have_count(0)
    expect(page.locator("#regions .heavy-smoke")).to_have_count(1)


def test_a_long_kind_leaves_its_reason_room_and_the_map_has_statuses(view, tmp_path):
    data = scene(token("ann", statuses=["frightened"]), token("orc", 5, statuses=["paralyzed"]), darkness=0)
    shot = attack(ruleset="dnd5e", weapon={"range": "60/240"}, options={"conditions": True})
    page = view(write_log(tmp_path, data, shot))
    expect(page.locator("#account")).to_contain_text("attacker frightened")
    assert min(page.locator("#account .reason").evaluate_all("cells => cells.map(cell => cell.offsetWidth)")) >= 210
    assert "Orc (paralysed)" in page.locator("#labels text").all_text_contents()
