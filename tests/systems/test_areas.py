"""Areas that dnd5e and Twodsix place with their own code."""

from contextlib import suppress

import pytest
from playwright.sync_api import expect

from tests.common import scene, token, wall
from tests.foundry.test_areas import MARKS
from tests.systems.controls import areas, chat, confirm, dialog, point, roll, set_status, targets
from tests.systems.releases import DND5E_4, DND5E_5, TWODSIX
from tests.systems.worlds import dnd5e_area_spell, twodsix_weapon

BOTH = pytest.mark.parametrize("system", [DND5E_4, DND5E_5], ids=lambda release: release.version)
SPELLS = [
    dnd5e_area_spell("Shatter", {"type": "sphere", "size": 20}),
    dnd5e_area_spell("Fireball", {"type": "sphere", "size": 20}),
    dnd5e_area_spell("Column", {"type": "cylinder", "size": 10, "height": 20}),
    dnd5e_area_spell("Block", {"type": "cube", "size": 15}),
    dnd5e_area_spell("Aura", {"type": "radius", "size": 10}),
    dnd5e_area_spell("Fog Cloud", {"type": "sphere", "size": 20}, ability=None),
    dnd5e_area_spell("Twin Bursts", {"type": "sphere", "size": 5, "count": "2"}),
    dnd5e_area_spell("Thunder", {"type": "sphere", "size": 20}, ability="con"),
    dnd5e_area_spell("Sacred Flame"),
    dnd5e_area_spell("Disintegrate"),
]
ACTORS = [{"_id": "bo", "owners": ["player"]}, {"_id": "ogre"}, {"_id": "lurker"}]
#: The middle of the square in column 15 and row 5.
CENTRE = (1550, 550)


def crate(name, *ends):
    return wall(name, *ends, sight=0, light=0, move=0, flags={"dps-bridge": {"cover": "half"}})


def field(*others, walls=(), grid=(("distance", 5), ("units", "ft"))):
    """Returns a bright scene where everyone's name is shown. Ann stands in the west, and only Bo is her friend."""
    tokens = [
        doc | {"displayName": 50, "disposition": 1 if doc["_id"] in ("ann", "bo") else -1}
        for doc in (token("ann", 2, 5), *others)
    ]
    return [scene(*tokens, darkness=0, grid=grid, tokenVision=False, walls=list(walls))]


def courtyard(*walls):
    """All are within 20 ft of `CENTRE`. From there and from Ann, Orc is behind a crate. Ogre is behind a wall."""
    return field(
        token("near", 15, 3),
        token("bo", 13, 3),
        token("orc", 18, 5),
        token("ogre", 15, 8),
        token("lurker", 17, 3, hidden=True),
        walls=[crate("crate", 1700, 420, 1700, 700), wall("wall", 900, 700, 2200, 700), *walls],
    )


@pytest.fixture
def play_dnd5e(play_real):
    return lambda system, scenes, **more: play_real(system, scenes=scenes, items=SPELLS, actors=ACTORS, **more)


def line(seat):
    return seat.page.locator("#dps-bridge-area")


def press_on_card(seat, action, **keys):
    """Presses a button of the last card. The log may scroll at any moment, and a real click would then miss it."""
    pressed = chat(seat).locator(f'[data-action="{action}"]').last
    expect(pressed).to_be_visible()
    expect(pressed).to_be_enabled()
    pressed.dispatch_event("click", keys)


def cast(seat, spell):
    """Uses a spell, and waits for its card."""
    seat.run("name => standIn.use(game.actors.get('ann').items.getName(name))", spell)
    expect(chat(seat)).to_contain_text(spell)


def place(seat, spell, at):
    cast(seat, spell)
    point(seat, *at)
    confirm(seat)


def expect_targets(seat, *names):
    """Targets come with the engine's answer, a moment after the area."""
    with suppress(AssertionError):  # the comparison below says more
        seat.until(lambda: targets(seat) == set(names))
    assert targets(seat) == set(names)


def save_without_dialog(seat):
    """Returns whether the save from the last card has a part for cover, and its whole modifier."""
    press_on_card(seat, "rollSave", shiftKey=True)
    (rolled,) = seat.rolls()
    return "[Cover]" in rolled["formula"], rolled["modifier"]


@BOTH
def test_a_line_tells_who_would_be_caught_and_placing_targets_them(play_dnd5e, system):
    table = play_dnd5e(system, courtyard())
    player = table.player
    cast(player, "Shatter")
    point(player, *CENTRE)
    expect(line(player)).to_contain_text("2 foes, 1 friend (Bo); Orc +2; Ogre behind a wall")
    assert targets(player) == set()
    confirm(player)
    expect_targets(player, "near", "bo", "orc")
    expect(chat(table.gm)).to_contain_text("Lurker")
    expect(player.page.locator("body")).not_to_contain_text("Lurker")

    press_on_card(player, "placeTemplate")
    point(player, 1550, 1150)
    confirm(player)
    expect_targets(player, "ogre")


@BOTH
def test_a_dexterity_save_from_the_card_has_the_cover_from_the_origin(play_dnd5e, system):
    """Bo's crate stands between him and the origin, and not between him and Ann."""
    table = play_dnd5e(system, courtyard(crate("barrel", 1430, 250, 1430, 490)))
    gm, player = table.gm, table.player
    place(player, "Shatter", CENTRE)
    expect_targets(player, "near", "bo", "orc")
    for seat, name in ((gm, "orc"), (player, "bo")):
        seat.select(name)
        press_on_card(seat, "rollSave")
        expect(dialog(seat).locator(".formula")).to_contain_text("2[Cover]")
        expect(dialog(seat).get_by_role("checkbox")).to_be_checked()
        (rolled,) = roll(seat, "Normal")
        assert ("+ 2[Cover]" in rolled["formula"], rolled["modifier"], rolled["against"]) == (True, 2, 13)
        assert save_without_dialog(seat) == (True, 2)

    press_on_card(gm, "rollSave")
    dialog(gm).get_by_role("checkbox").uncheck()
    expect(dialog(gm).locator(".formula")).not_to_contain_text("Cover")
    assert roll(gm, "Normal")[0]["modifier"] == 0
    set_status(gm, "orc", "coverHalf")
    assert save_without_dialog(gm) == (False, 2)
    gm.select("near")
    assert save_without_dialog(gm) == (False, 0)


def test_a_save_without_an_area_has_cover_from_the_caster_except_for_sacred_flame(play_dnd5e):
    gm = play_dnd5e(DND5E_5, courtyard(), player=False).gm
    gm.select("orc")
    for spell, expected in (("Disintegrate", (True, 2)), ("Sacred Flame", (False, 0))):
        cast(gm, spell)
        assert save_without_dialog(gm) == expected
    set_status(gm, "orc", "coverHalf")
    assert save_without_dialog(gm) == (True, 0)


def test_the_templates_of_one_casting_add_up_and_a_hidden_creature_gets_its_cover(play_dnd5e):
    gm = play_dnd5e(DND5E_5, courtyard(crate("barrel", 1700, 250, 1700, 420)), player=False).gm
    place(gm, "Twin Bursts", (1550, 350))
    expect_targets(gm, "near")
    point(gm, 1350, 350)
    confirm(gm)
    expect_targets(gm, "near", "bo")

    cast(gm, "Thunder")
    point(gm, 3550, 550)
    expect(line(gm)).to_have_text("Nobody; out of range")
    point(gm, *CENTRE)
    expect(line(gm)).to_have_text("3 foes, 1 friend (Bo); Lurker hidden; Ogre behind a wall")
    confirm(gm)
    place(gm, "Shatter", CENTRE)
    expect(chat(gm)).to_contain_text("Lurker (+2, hidden)")
    gm.select("lurker")
    assert save_without_dialog(gm) == (True, 2)
    assert "lurker" not in gm.run("JSON.stringify(game.messages.map(message => message.flags))")


def test_a_cylinder_a_cube_and_an_emanation_come_from_the_activity(play_dnd5e):
    """Each is a flat template. A sphere in place of the cylinder would miss Near, and Orc is above both tops."""
    others = token("near", 16, 5, elevation=10), token("orc", 15, 6, elevation=25), token("ogre", 14, 5, elevation=15)
    gm = play_dnd5e(DND5E_5, field(*others, token("bo", 4, 5), token("far", 2, 9)), player=False).gm
    place(gm, "Column", CENTRE)
    expect_targets(gm, "near", "ogre")
    place(gm, "Aura", (250, 550))
    expect_targets(gm, "bo")
    place(gm, "Block", (1400, 400))
    expect_targets(gm, "near")  # Ogre stands on top of it


@pytest.mark.parametrize(
    ("system", "rules", "caught"),
    [(DND5E_5, "legacy", ("near", "ogre")), (DND5E_4, "modern", ("near",))],
    ids=["2014", "2024"],
)
def test_a_fireball_turns_corners_under_the_older_rules_only(play_dnd5e, system, rules, caught):
    """The way round the pillar to Ogre is 12 ft."""
    scenes = field(token("near", 15, 3), token("ogre", 15, 7), walls=[wall("pillar", 1480, 650, 1620, 650)])
    gm = play_dnd5e(system, scenes, settings={"dnd5e.rulesVersion": rules}, player=False).gm
    place(gm, "Fireball", CENTRE)
    expect_targets(gm, *caught)
    gm.target()
    place(gm, "Shatter", CENTRE)
    expect_targets(gm, "near")


def test_a_fog_cloud_hides_a_target_until_its_template_is_deleted(play_dnd5e):
    player = play_dnd5e(DND5E_5, field(token("near", 10, 7), token("orc", 18, 5))).player
    cast(player, "Fog Cloud")
    point(player, 1050, 550)
    expect(line(player)).to_be_visible()
    confirm(player)
    player.target("orc")
    player.attack("Shortbow")
    expect(player.panel).to_contain_text("unseen")
    player.run("async () => { await canvas.scene.templates.contents[0].delete(); }")
    expect(player.panel).not_to_contain_text("unseen")
    assert roll(player, "Normal")[0]["card"] == {"Orc": 10}


@pytest.mark.parametrize(
    ("own_targeting", "ranges", "x", "for_range"), [(False, "10/50", 1150, 0), (True, "11/50", 1450, -2)]
)
def test_a_grenade_is_one_roll_to_where_it_lands_and_hurts_the_caught(play_real, own_targeting, ranges, x, for_range):
    """The victims are 11 m away, and it lands at 9 or 12. Twodsix's own targeting would take Ogre and Lurker too."""
    others = token("near", 13, 5), token("orc", 13, 6), token("ogre", 12, 7), token("lurker", 13, 4, hidden=True)
    table = play_real(
        TWODSIX,
        scenes=field(*others, walls=[wall("wall", 700, 700, 1900, 700)], grid=()),
        items=[twodsix_weapon("Grenade", range=ranges, damage="2d6", target={"type": "radius", "value": 3})],
        actors=ACTORS,
        settings={"twodsix.autoTargetAOE": own_targeting, "twodsix.automateDamageRollOnHit": True},
    )
    player = table.player
    player.attack("Grenade")
    point(player, x, 550)
    expect(line(player)).to_contain_text("2 foes")
    confirm(player)
    expect(player.field("rollModifiers.weaponsRange")).to_have_value(str(for_range))
    assert (len(areas(player)), targets(player)) == (1, {"near", "orc"})
    player.field("rollModifiers.other").fill("6")
    attack, _damage = roll(player, "Roll", 2)
    assert attack["modifier"] == 6 + for_range
    titles = dialog(table.gm).locator(".window-title")
    expect(titles).to_have_count(2)
    assert sorted(titles.all_inner_texts()) == ["Deal Damage to Near", "Deal Damage to Orc"]


def test_a_spell_has_stars_within_its_range(play_dnd5e):
    player = play_dnd5e(
        DND5E_5, field(token("near", 30, 5), token("orc", 31, 5), token("ogre", 60, 5)), drawn=True
    ).player
    cast(player, "Shatter")
    point(player, 550, 1550)
    assert [sign for sign, _, _ in player.until(lambda: player.run(MARKS))] == ["★2"]
