/** Whatever happens to an open Twodsix dialog, what it shows is what is rolled. */
import assert from "node:assert/strict";
import test from "node:test";

import { play } from "./table/table.js";
import { DARK, DIM, RANGE, burst, summary } from "./table/twodsix.js";
import { ours } from "./table/worlds.js";

test("heat is not taken for another entry of the same value", async t => {
	const { gm, player } = await play(t, "twodsix", { settings: ours({ heat: true }) });
	await gm.update("tokens", "ann", { "flags.dps-bridge.heat": 30 });
	await player.target("orc");
	await player.attack("Pistol");
	player.panelSays("heat 30 (−1)");
	const conditions = { ...DIM, Heat: -1 };
	assert.deepEqual(await player.roll(), [{ range: -2, conditions, rollType: "Normal", total: -4 }]);
});

test("a target's status shows in its row, and follows a change of target", async t => {
	const { player } = await play(t, "twodsix");
	await player.setStatuses("near", "Dim Light", "Running");
	await player.target("near", "far");
	await player.attack("Pistol", burst(2));
	assert.deepEqual(
		player.texts("label", player.rows[0]).map(text => text.trim()),
		["Range", "Dim Light −1", "Running −1"]
	);
	player.panelSays("Dim Light −1 in place of Darkness −2; Running −1");
	assert.deepEqual(summary(await player.roll()), [
		[0, { ...DIM, Running: -1 }],
		[-99, DARK],
	]);

	await player.target("near");
	await player.attack("Pistol");
	assert.equal(player.all(".tag").length, 2);
	await player.target("far");
	assert.deepEqual(player.texts(".tag"), ["Darkness (-2)"]);
	assert.deepEqual(summary(await player.roll()), [[-99, DARK]]);
});

test("the top row gets the first shot", async t => {
	const { player } = await play(t, "twodsix");
	await player.target("near");
	await player.attack("Pistol");
	await player.target("far");
	player.eachSays(".dps-bridge-panel li", ["70 m"]);
	await player.target("far", "near");
	player.eachSays(".dps-bridge-panel li", ["70 m", "8 m"]);
	assert.deepEqual(summary(await player.roll()), [[-99, DARK]]);
});

async function withAnOverruledRow(t) {
	const table = await play(t, "twodsix");
	const { player } = table;
	await player.target("far");
	await player.attack("Pistol");
	player.one(".dps-bridge-panel");
	await player.target("far", "near");
	await player.type(player.one("[type=number]", player.rows[0]), -6);
	await player.tick(player.one("[type=checkbox]", player.rows[0]), false);
	return table;
}

test("what was overruled in a row stays when its target is the only one", async t => {
	const { player } = await withAnOverruledRow(t);
	await player.target("far");
	assert.equal(player.field(RANGE).value, "-6");
	assert.deepEqual(summary(await player.roll()), [[-6, {}]]);
});

test("what was overruled in a row stays when the server has gone", async t => {
	const { gm, player, server } = await withAnOverruledRow(t);
	server.kill();
	await gm.update("tokens", "near", { x: 900 });
	player.panelSays("own values apply");
	assert.equal(player.one("[type=number]", player.rows[0]).value, "-6");
	assert.deepEqual(summary(await player.roll()), [[-6, {}]]);
});

test("hiding one target leaves the other its values", async t => {
	const { gm, player } = await play(t, "twodsix");
	await player.target("near", "orc");
	await player.attack("Pistol");
	assert.equal(player.rows.length, 2);
	await gm.update("tokens", "near", { hidden: true });
	player.eachSays(".dps-bridge-panel li", ["Orc: 30 m"]);
	player.one(".dps-bridge-label");
	assert.deepEqual(summary(await player.roll()), [[-2, DIM]]);
});

test("after a long stall the values come back", async t => {
	const table = await play(t, "twodsix");
	const { player, server } = table;
	await player.target("near");
	await player.attack("Pistol");
	player.panelSays("Target: 8 m");
	server.stall();
	await player.target("orc");
	await table.pause(5000);
	player.panelSays("own values apply");
	server.start();
	await table.pause(5000);
	assert.equal(player.field(RANGE).value, "-2");
	player.panelSays("Orc: 30 m");
});

test("a thrown weapon goes by strength", async t => {
	const items = [{ name: "Spear", type: "weapon", system: { range: "0", weaponType: "thrown" } }];
	const { player } = await play(t, "twodsix", { items, settings: { "twodsix.ruleset": "CEL" } });
	await player.updateActor("ann", { "system.characteristics.strength.value": 8 });
	await player.target("orc");
	await player.attack("Spear");
	assert.deepEqual(summary(await player.roll()), [[-2, DIM]]);
});

test("a target may change while the first answer is awaited", async t => {
	const table = await play(t, "twodsix");
	const { player, server } = table;
	table.pauseMs = 0;
	await player.target("near");
	server.stall();
	await player.attack("Pistol");
	await player.target("far");
	await table.pause(100);
	server.start();
	await table.pause(100);
	player.panelSays("70 m");
});
