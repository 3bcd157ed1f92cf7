/** A target that Foundry no longer draws for the player, and creatures that it never did. */
import assert from "node:assert/strict";
import test from "node:test";

import { plain } from "./table/seat.js";
import { includes, play, testOn } from "./table/table.js";
import { DARK, summary } from "./table/twodsix.js";
import { OLDEST_AND_NEWEST, houseRules, lamp, ours, scene, token, wall } from "./table/worlds.js";

const NUMBER_OF_METRES = /\d m\b/;

/** By day. Ann sees the orc 8 m away, through an open secret door. */
const hall = (...more) =>
	scene([token("ann", 2, 5, { sight: { enabled: true } }), token("orc", 10, 5), ...more], {
		walls: [wall("door", [700, 0, 700, 1200], { door: 2, ds: 1 })],
		environment: { darknessLevel: 0, globalLight: { enabled: true } },
	});

async function aiming(t, system, options) {
	const table = await play(t, system, { scenes: [hall()], ...options });
	await table.player.select("ann");
	await table.player.target("orc");
	return table;
}

async function walk(table, name, changes) {
	await table.gm.update("tokens", name, changes);
	for (const seat of table.seats) await seat.run(({ canvas }) => canvas.scene.tokens.get(name).endAnimation());
	await table.pause(300);
}

const VANISHINGS = {
	"turns invisible": gm => gm.setStatuses("orc", "invisible"),
	"goes behind a secret door": gm => gm.update("walls", "door", { ds: 0 }),
};

for (const [how, vanish] of Object.entries(VANISHINGS)) {
	testOn(OLDEST_AND_NEWEST, `nothing tells the place of a target that ${how}`, async (t, version) => {
		const table = await aiming(t, "twodsix", { version });
		const { gm, player } = table;
		await player.attack("Pistol");
		await player.openWindow();
		player.eachSays(".dps-bridge-panel", ["Orc: 8 m", "Orc: 8 m"]);
		await vanish(gm);
		await table.pause(300);
		const [panels, heard] = [player.texts(".dps-bridge-panel"), player.window.game.hub.received];
		for (const text of panels) includes(text, /^Target: normal;.* out of sight/);
		heard.length = 0;
		await walk(table, "orc", { x: 3200 });
		assert.deepEqual(player.texts(".dps-bridge-panel"), panels);
		assert.equal(await player.ask(), "invalid");
		await assert.rejects(player.call("field", { against: "orc" }), /out of sight/);
		const forRoll = await player.ask({ forRoll: true });
		assert.deepEqual([forRoll.distance, forRoll.light], [null, null]);
		assert.equal(forRoll.sight?.why, how === "turns invisible" ? undefined : "wall");
		assert.doesNotMatch(JSON.stringify(plain(heard)), /"distance":\d/);
		assert.doesNotMatch(player.window.document.body.textContent.replace(/Pistol.*?\d+\/\d+/, ""), NUMBER_OF_METRES);
		await player.set("showField", true);
		await table.pause(300);
		player.says("#dps-bridge-legend", "Your target is out of sight");
	});
}

test("a roll at an unseen target has its modifiers, and follows the attacker and not the target", async t => {
	const table = await aiming(t, "twodsix");
	const { gm, player } = table;
	await gm.setStatuses("orc", "invisible");
	await player.attack("Pistol");
	await walk(table, "orc", { x: 3200 });
	player.panelSays("Target: normal; out of sight (−2)");
	await walk(table, "ann", { x: 100 });
	player.panelSays("Target: long (−2); out of sight (−2)");
	assert.deepEqual(summary(await player.roll()), [[-2, DARK]]);

	await player.attack("Pistol");
	await gm.setStatuses("orc");
	player.panelSays("Orc: 31 m, long (−2); bright");
});

test("a target that is walking out of sight is not measured where it will stop", async t => {
	const table = await aiming(t, "twodsix", { scenes: [{ ...hall(), walls: [wall("w", [1500, 0, 1500, 1200])] }] });
	await table.player.attack("Pistol");
	await table.gm.update("tokens", "orc", { x: 3200 });
	assert.equal(table.player.window.canvas.tokens.get("orc").isVisible, true);
	assert.doesNotMatch(table.player.panel + table.player.labels + table.player.tips, NUMBER_OF_METRES);
});

const withLurker = { scenes: [hall(token("near", 5, 5))], settings: ours({ creatureCover: "true" }) };

test("an invisible creature gives cover in the roll, and not in the label or the API", async t => {
	const { gm, player } = await aiming(t, "dnd5e", withLurker);
	await gm.setStatuses("near", "invisible");
	player.says(".dps-bridge-label", / · 0( Shortbow)?$/);
	assert.equal((await player.ask({ ruleset: "dnd5e" })).cover.level, "none");
	await player.attack("Shortbow");
	player.panelSays("half cover (−2)");
});

test("neither the status window nor an open dialog follows an invisible creature", async t => {
	const table = await aiming(t, "dnd5e", withLurker);
	const { gm, player } = table;
	await gm.setStatuses("near", "invisible");
	await player.openWindow();
	await player.attack("Shortbow");
	const panels = player.texts(".dps-bridge-panel");
	assert.deepEqual(
		panels.map(text => text.includes("half cover")),
		[false, true]
	);
	await walk(table, "near", { x: 200, y: 600 });
	assert.deepEqual(player.texts(".dps-bridge-panel"), panels);
});

test("against an unseen target, the dialog follows the attacker's statuses and a door, as the replay does", async t => {
	const table = await aiming(t, "dnd5e");
	const { gm, player, server } = table;
	await gm.setStatuses("orc", "invisible");
	await player.attack("Shortbow");
	player.panelSays("Total: 0, disadvantage");
	await gm.setStatuses("ann", "invisible");
	player.panelSays("advantage and disadvantage cancel");
	await gm.update("walls", "door", { ds: 0 });
	player.panelSays("No line of sight");
	await gm.update("walls", "door", { ds: 1 });
	await walk(table, "orc", { x: 9000 });
	await player.click(player.find(".dialog-buttons [autofocus]"));
	assert.doesNotMatch(server.replay(), /long range|88 m/);
});

test("the light of an unseen bearer counts in an open dialog", async t => {
	const dark = { ...hall(token("near", 11, 6, { light: { dim: 3 } })), environment: { darknessLevel: 1 } };
	const table = await aiming(t, "twodsix", {
		scenes: [{ ...dark, lights: [lamp("glimmer", 1050, 550, { dim: 0.5 })] }],
	});
	await table.gm.setStatuses("near", "invisible");
	await table.player.attack("Pistol");
	table.player.panelSays("dim (−1)");
	await walk(table, "near", { light: { bright: 3, dim: 3 } });
	table.player.panelSays("Total: 0");
});

test("the miss chance against an unseen target is told", async t => {
	const settings = houseRules("[light]\ndark = { modifier = -2, missChance = 40 }");
	const { gm, player } = await aiming(t, "twodsix", { settings });
	await gm.setStatuses("orc", "invisible");
	await player.openWindow();
	player.panelSays("out of sight (−2), 40% miss chance");
});

test("a quick roll at a target that the GM has hidden says that it has no modifiers", async t => {
	const { gm, player } = await aiming(t, "twodsix");
	await gm.update("tokens", "orc", { hidden: true });
	await player.attack("Pistol", { dialog: false });
	includes(player.notices.join(), "Your target is no longer there");
});

test("a player's field holds no ground that Foundry leaves dark", async t => {
	const cave = { ...hall(), environment: { darknessLevel: 1 }, lights: [lamp("candle", 250, 550, { dim: 1.5 })] };
	const { gm, player } = await aiming(t, "twodsix", { scenes: [cave] });
	const [whole, seen] = [await gm.call("field", { from: "ann" }), await player.call("field", { from: "ann" })];
	assert.ok(whole.outcomes.some(({ light }) => light === "dark"));
	assert.deepEqual([seen.cells.length, seen.outcomes.map(({ light }) => light)], [9, ["dim"]]);
});

test("on a slow line a quick roll goes by the label, and says if an unseen creature should have counted", async t => {
	for (const [y, notice] of [
		[500, /−2/],
		[900, /^$/],
	]) {
		const table = await aiming(t, "dnd5e", withLurker);
		await walk(table, "near", { y });
		await table.gm.setStatuses("near", "invisible");
		await table.pause(300);
		table.hub.latencyMs = 150;
		await table.player.attack("Shortbow", { key: "normal" });
		await table.pause(600);
		assert.equal(table.player.takeRolls().length, 1);
		assert.match(table.player.notices.join(), notice);
	}
});

test("a GM's card names and places only what the players' tokens see", async t => {
	const princess = token("near", 12, 5, { name: "Princess", disposition: 1, light: { bright: 9 } });
	const pistol = { _id: "gun", name: "Pistol", type: "weapon", system: { range: "10/50" } };
	const table = await play(t, "twodsix", { scenes: [hall(princess)] });
	const { gm, player } = table;
	await gm.run(({ game }) => game.actors.get("orc").add("Item", pistol));
	await gm.select("orc");
	await gm.target("near");
	async function cardForPlayers(door, orc) {
		await gm.update("walls", "door", { ds: door });
		await walk(table, "orc", orc);
		const count = player.all("#chat article").length;
		await gm.openTool("Post to chat");
		gm.panelSays(/Princess: \d m/);
		return player.texts("#chat article")[count];
	}
	includes(await cardForPlayers(1, { x: 1000 }), /Princess: 0.*2 m.*lit by Princess/);
	assert.equal(await cardForPlayers(0, { x: 1000 }), undefined);
	assert.doesNotMatch(await cardForPlayers(0, { x: 500 }), /Princess|\d m\b/);
	assert.equal(await cardForPlayers(1, { disposition: -2 }), undefined);
	assert.equal(gm.all("#chat article").length, 4);
});
