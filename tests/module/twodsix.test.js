/** Twodsix's attack roll, with its dialog and without. */
import assert from "node:assert/strict";
import test from "node:test";

import { plain } from "./table/seat.js";
import { play, testOn } from "./table/table.js";
import { DARK, DIM, RANGE, burst, summary } from "./table/twodsix.js";
import { OLDEST_AND_NEWEST, VERSIONS, ours, rangeScene, token, wall } from "./table/worlds.js";

testOn(VERSIONS, "the value replaces the system's own", async (t, version) => {
	const { gm, player } = await play(t, "twodsix", { version });
	await gm.update("tokens", "near", { elevation: 20 }); // Twodsix sees 8 m, and gives 0
	await player.target("near");
	await player.attack("Pistol");
	player.panelSays("Target: 20 m, long (−2); dark (−2); unseen: unlit");
	assert.deepEqual(player.texts(".tag"), ["Darkness (-2)"]);
	assert.deepEqual(await player.roll(), [{ range: -2, conditions: DARK, rollType: "Normal", total: -4 }]);
});

testOn(VERSIONS, "a roll without a dialog gets the values", async (t, version) => {
	const { player } = await play(t, "twodsix", { version });
	await player.target("orc");
	await player.attack("Pistol", { dialog: false });
	assert.deepEqual(summary(player.takeRolls()), [[-2, DIM]]);
	await player.target("far", "near");
	await player.attack("Pistol", { dialog: false, ...burst(2) });
	assert.deepEqual(summary(player.takeRolls()), [
		[-99, DARK],
		[0, DARK],
	]);
	player.says("#notifications", "70 m, out of range");
});

testOn(VERSIONS, "each shot gets its own target and can be overruled", async (t, version) => {
	const { player } = await play(t, "twodsix", { version });
	await player.target("near", "orc", "far");
	await player.attack("Pistol", burst(4));
	player.eachSays(".dps-bridge-panel li", ["Target 1: 8 m, normal", "Orc: 30 m, long", "Target 3: 70 m, out of range"]);
	assert.equal(player.rows[2].className, "dps-bridge-impossible");
	await player.type(player.one("[type=number]", player.rows[2]), -6);
	await player.tick(player.one("[type=checkbox]", player.rows[2]), false);
	assert.deepEqual(summary(await player.roll()), [
		[0, DARK],
		[-2, DIM],
		[-6, {}],
		[0, DARK],
	]);
});

test("an open dialog takes a second target", async t => {
	const { player } = await play(t, "twodsix");
	await player.target("orc");
	await player.attack("Pistol", burst(2));
	assert.equal(player.field(RANGE).value, "-2");
	await player.target("orc", "near");
	assert.equal(player.rows.length, 2);
	assert.deepEqual(summary(await player.roll()), [
		[-2, DIM],
		[0, DARK],
	]);
});

testOn(VERSIONS, "what the user changed stays theirs", async (t, version) => {
	const { player } = await play(t, "twodsix", { version });
	await player.target("far");
	await player.attack("Pistol");
	player.panelSays("Not possible, unless the GM allows it");
	await player.type(player.field(RANGE), -5);
	await player.click(player.one(".tag"));
	await player.choose(player.one("multi-select select"), "Running (-1)");
	await player.target("orc");
	player.panelSays("Orc: 30 m");
	assert.deepEqual(summary(await player.roll()), [[-5, { Running: -1 }]]);
});

test("a condition from the target's status is not counted again", async t => {
	const { gm, player } = await play(t, "twodsix");
	await gm.setStatuses("orc", "Darkness");
	await player.target("orc");
	await player.attack("Pistol");
	assert.deepEqual(summary(await player.roll()), [[-2, DARK]]);
});

test("a skill's advantage survives, and opposites cancel", async t => {
	const items = [
		{ name: "Keen", type: "weapon", system: { range: "10/50", meleeRangeModifier: "disadvantage", skill: "Guns" } },
		{ name: "Guns", type: "skills", system: { rolltype: "Advantage" } },
	];
	const { gm, player } = await play(t, "twodsix", { items });
	await gm.update("tokens", "near", { x: 300 });
	for (const [targets, expected] of [
		[["orc"], ["Advantage"]],
		[["near"], ["Normal"]],
		[
			["near", "orc"],
			["Normal", "Advantage"],
		],
	]) {
		await player.target(...targets);
		await player.attack("Keen", burst(targets.length));
		const types = (await player.roll()).map(roll => roll.rollType);
		assert.deepEqual(types, expected);
	}
});

test("the world's own values count, and a world may have none", async t => {
	const settings = { "twodsix.targetDMList": "Cover (full) -4, Darkness (total) -9, Darkness (partial) -6" };
	const { gm, player } = await play(t, "twodsix", { settings });
	await player.target("orc", "near");
	await player.attack("Pistol", burst(2));
	assert.deepEqual(summary(await player.roll()), [
		[-2, { "Darkness (partial)": -6 }],
		[0, { "Darkness (total)": -9 }],
	]);

	await gm.set("targetDMList", "", "twodsix");
	await gm.set("rangeModifierType", "none", "twodsix");
	await player.target("orc");
	await player.attack("Pistol");
	assert.ok(player.one(".dps-bridge-panel [type=checkbox]").checked);
	assert.deepEqual(summary(await player.roll()), [[0, { Dim: -1 }]]);
});

test("cover takes the world's entry", async t => {
	const scenes = [rangeScene({ darkness: 0, walls: [wall("crate", [900, 550, 900, 900])] })];
	const { player } = await play(t, "twodsix", { scenes, settings: ours({ cover: "true" }) });
	await player.target("near");
	await player.attack("Pistol");
	player.panelSays("half cover (−2)");
	assert.deepEqual(summary(await player.roll()), [[0, { "Cover (hard)": -2 }]]);
});

test("an actor with two tokens attacks from the selected one", async t => {
	const data = rangeScene({ darkness: 0 });
	data.tokens.push(token("ann-twin", 28, 5));
	const { player } = await play(t, "twodsix", { scenes: [data] });
	await player.target("orc");
	await player.attack("Pistol");
	player.panelSays("It is unclear which token attacks");
	assert.deepEqual(summary(await player.roll()), [[0, {}]]);
	for (const [name, line, value] of [
		["ann", "30 m", -2],
		["ann-twin", "4 m", 0],
	]) {
		await player.select(name);
		await player.attack("Pistol");
		player.panelSays(line);
		assert.deepEqual(summary(await player.roll()), [[value, {}]]);
	}
});

test("a distance can be typed with no target, and with no map", async t => {
	const { player } = await play(t, "twodsix");
	for (const hasMap of [true, false]) {
		if (!hasMap) await player.run(({ canvas }) => canvas.show(null));
		await player.attack("Pistol");
		await player.type(player.one(".dps-bridge-panel .dps-bridge-distance"), 31);
		player.panelSays("31 m, long (−2)");
		assert.deepEqual(summary(await player.roll()), [[-2, {}]]);
	}
});

test("a silent server holds a roll for 300 ms at most", async t => {
	const table = await play(t, "twodsix");
	const { player, server } = table;
	table.pauseMs = 0;
	await player.target("orc");
	server.stall();
	await player.attack("Pistol", { dialog: false });
	assert.deepEqual(player.takeRolls(), []);
	await table.pause(300);
	assert.deepEqual(summary(player.takeRolls()), [[-2, {}]]);
});

test("without a server, an open dialog keeps its values until the scene changes", async t => {
	const table = await play(t, "twodsix");
	const { gm, player, server } = table;
	await gm.update("tokens", "near", { elevation: 20 });
	await player.target("near");
	await player.attack("Pistol");
	assert.equal(player.field(RANGE).value, "-2");
	server.kill();
	await table.pause();
	player.panelSays("hold until the scene or the targets change. The server does not answer.");
	player.panelSays("Total: −4.");
	await gm.update("tokens", "near", { elevation: 21 });
	player.panelSays("The system's own values apply. The server does not answer.");
	assert.equal(player.field(RANGE).value, "0");
	player.lacks(".tag");
	server.start();
	await table.pause(5000);
	assert.equal(player.field(RANGE).value, "-2");
	assert.deepEqual(summary(await player.roll()), [[-2, DARK]]);
});

test("a refusing server leaves the system's values", async t => {
	const { player } = await play(t, "twodsix");
	await player.set("ruleset", "misspelt");
	await player.target("orc");
	await player.attack("Pistol");
	player.panelSays("does not have the ruleset");
	assert.deepEqual(summary(await player.roll()), [[-2, {}]]);
});

testOn(OLDEST_AND_NEWEST, "libWrapper does the wrapping where it is active", async (t, version) => {
	const { player } = await play(t, "twodsix", { version, modules: ["lib-wrapper"] });
	assert.deepEqual(
		plain(player.window.libWrapper.registered),
		["drawItemTemplate", "getFireModeParams", "create", "skillRoll"].map(method => ["dps-bridge", method, "WRAPPER"])
	);
	await player.target("orc", "near");
	await player.attack("Pistol", burst(2));
	assert.deepEqual(summary(await player.roll()), [
		[-2, DIM],
		[0, DARK],
	]);
});
