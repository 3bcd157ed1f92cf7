"""A GM without the connection string takes over from the one whose server has the house rules."""

from playwright.sync_api import expect


def test_the_servers_house_rules_stay_in_force(play, released, tmp_path):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "ours.toml").write_text('extends = "twodsix"\nlight.dim = -3')
    settings = {"dps-bridge.ruleset": "ours"}
    table = play("twodsix", hosting=released, serve=["--rules", tmp_path / "rules"], settings=settings)
    player, second = table.player, table.join("gm2")
    expect(second.status).to_have_text("DPS: connected (server)")
    second.until(lambda: second.run("game.hub.received.some(({data}) => data.reply?.files)"))
    table.gm.reusable = False
    table.gm.page.close()
    expect(player.status).to_have_text("DPS: connected (built-in)")
    player.target("orc")
    player.attack("Pistol")
    expect(player.panel).to_contain_text("30 m, long (−2); dim (−3)")
