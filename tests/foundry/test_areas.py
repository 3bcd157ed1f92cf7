"""An area on the stand-in's canvas, with real PixiJS."""

from playwright.sync_api import expect

from tests.common import scene, token, wall

#: Each sign and its place.
MARKS = """() => (canvas.interface.getChildByName("dps-bridge-area")?.children ?? [])
    .filter(sprite => sprite.name).map(sprite => [sprite.name, sprite.x, sprite.y])"""


def courtyard():
    friends = [token("ann", 3, 7, disposition=1), token("bo", 12, 5, disposition=1)]
    foes = [token("near", 15, 4), token("orc", 17, 6), token("far", 14, 9, name="Ogre")]
    crate = wall("crate", 1650, 560, 1650, 760, sight=0, light=0, move=0, flags={"dps-bridge": {"cover": "half"}})
    tokens = [{"disposition": -1} | doc | {"displayName": 50} for doc in friends + foes]
    walls = [crate, wall("wall", 1100, 850, 2000, 850)]
    return scene(*tokens, darkness=0, tokenVision=False, walls=walls, grid={"distance": 5, "units": "ft"})


def test_the_marks_the_star_and_the_line_of_a_template(play):
    player = play("dnd5e", scenes=[courtyard()], drawn=True).player
    line = player.page.locator("#dps-bridge-area")
    player.run("standIn.beginPlacing({t: 'circle', distance: 20}); standIn.point({x: 1400, y: 600})")
    expect(line).to_have_text("2 foes, 1 friend (Bo); Orc +2; Ogre behind a wall")
    drawn = player.until(lambda: sprites if len(sprites := player.run(MARKS)) > 3 else None)
    marks, star = drawn[:3], drawn[3]
    assert sorted(marks) == [["!", 1250, 550], ["+2", 1750, 650], ["✕", 1450, 950]]

    player.run("([x, y]) => standIn.point({x, y})", star[1:])
    expect(line).to_contain_text(f"{star[0].removeprefix('★')} foes")
    expect(line).not_to_contain_text("friend")
    player.run("standIn.point({x: 1, y: 1})")
    expect(line).to_have_text("Nobody")
    expect(line).to_be_in_viewport(ratio=1)
    player.run("standIn.cancelPlacing()")
    assert (player.run(MARKS), line.count()) == ([], 0)
