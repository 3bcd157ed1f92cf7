/** dnd5e's attack roll, with its dialog and without. */
import assert from "node:assert/strict";
import test from "node:test";

import { textOf } from "./table/seat.js";
import { includes, play, testOn } from "./table/table.js";
import { OLDEST_AND_NEWEST, STOCK, VERSIONS, crate, yard } from "./table/worlds.js";

const DEFAULT_BUTTON = ".dialog-buttons [autofocus]";
const withCrate = cover => [yard({ walls: [crate([2000, 0, 2000, 700], cover)] })];
const feat = (name, identifier = "") => ({ name, type: "feat", system: { identifier } });
const defaultMode = seat => textOf(seat.one(DEFAULT_BUTTON));

async function rollByDefault(seat) {
	await seat.click(seat.one(DEFAULT_BUTTON));
	return seat.takeRolls()[0];
}

async function rollWithoutDialog(seat, key = "normal") {
	await seat.attack("Shortbow", { key });
	return seat.takeRolls()[0];
}

test("the dialog and a roll without it get the same", async t => {
	const { player, server } = await play(t, "dnd5e", { scenes: withCrate() });
	await player.target("orc");
	await player.attack("Shortbow");
	player.panelSays("Orc: 150 ft, long range (disadvantage); bright; half cover (−2)");
	assert.deepEqual(player.texts(".formula"), ["1d20 + 5 + -2[Cover]"]);
	const expected = { parts: ["-2[Cover]"], mode: "disadvantage", against: 10, card: [["Orc", 10]] };
	assert.deepEqual([await rollByDefault(player), await rollWithoutDialog(player)], [expected, expected]);
	player.says(".dps-bridge-label", "−2▼");
	includes(server.replay(), "no differences");
});

testOn(VERSIONS, "each of several targets has its own cover on the card", async (t, version) => {
	const { player } = await play(t, "dnd5e", { version, scenes: withCrate() });
	await player.target("far");
	await player.attack("Shortbow");
	player.panelSays("out of range");
	await player.target("near", "orc");
	player.panelSays("The default button goes by the worst of these.");
	assert.equal(defaultMode(player), "disadvantage");
	const card = [
		["Near", 10],
		["Orc", 12],
	];
	const expected = { parts: [], mode: "disadvantage", against: null, card };
	assert.deepEqual([await rollByDefault(player), await rollWithoutDialog(player)], [expected, expected]);
});

testOn(OLDEST_AND_NEWEST, "senses count for both sides", async (t, version) => {
	const { gm, player } = await play(t, "dnd5e", { version, scenes: [yard({ darkness: 1 })] });
	await player.target("near");
	await player.attack("Fire Bolt");
	player.panelSays(
		"the target is in the dark (disadvantage); the attacker is in the dark (advantage); advantage and disadvantage"
	);
	await gm.updateActor("ann", { "system.senses": { darkvision: 9, units: "m" } });
	assert.equal(defaultMode(player), "advantage");
	await gm.updateActor("near", { "system.senses": { blindsight: 30 } });
	assert.equal(defaultMode(player), "normal");
});

test("the system's own causes are weighed with the module's", async t => {
	const { player } = await play(t, "dnd5e", { scenes: [yard()] });
	await player.target("orc");
	assert.equal((await rollWithoutDialog(player, "advantage")).mode, "normal");
	await player.attack("Shortbow", { disadvantage: true });
	player.panelSays("long range");
	await player.target("near");
	player.panelSays("normal range");
	assert.equal((await rollByDefault(player)).mode, "disadvantage");
});

test("cover that a status gives is not counted twice", async t => {
	const { gm, player } = await play(t, "dnd5e", { scenes: withCrate("three-quarters") });
	await player.target("orc");
	for (const [status, parts, armour] of [
		["coverHalf", ["-3[Cover]"], 12],
		["coverThreeQuarters", [], 15],
	]) {
		await player.attack("Shortbow");
		player.says(".formula", "Cover");
		await gm.setStatuses("orc", status);
		assert.deepEqual(player.texts(".formula"), [["1d20", "5", ...parts].join(" + ")]);
		player.panelSays("only what exceeds it is added");
		const expected = { parts, mode: "disadvantage", against: armour, card: [["Orc", armour]] };
		assert.deepEqual(await rollByDefault(player), expected);
		assert.deepEqual(await rollWithoutDialog(player), expected);
	}
});

test("feats are matched by the GM's list", async t => {
	const items = [feat("Tireur d'élite"), feat("Aim", "spell-sniper")];
	const { gm, player } = await play(t, "dnd5e", { scenes: withCrate(), items });
	await player.target("orc");
	await player.attack("Shortbow");
	assert.equal(defaultMode(player), "disadvantage");
	await gm.set("sharpshooterFeats", "sharpshooter;  TIREUR D’ÉLITE ,");
	player.panelSays("long range, with Sharpshooter; bright; half cover, with Sharpshooter");
	assert.equal(defaultMode(player), "normal");
	assert.deepEqual((await rollByDefault(player)).parts, []);
	await player.attack("Fire Bolt");
	player.panelSays("150 ft, normal range, with Spell Sniper");
});

const THROWN = { range: { value: 20, long: 60 }, properties: ["thr"] };
/** An item's type, its data, its attack activity, and some of what the engine is told. */
const STORED = [
	["weapon", THROWN, { ranged: false, range: { value: 5, units: "ft" } }, { range: "20/60 ft", thrown: true }],
	["weapon", THROWN, { ranged: true, range: { value: 20, units: "ft" } }, { range: "20/60 ft" }],
	["spell", { range: { units: "self" } }, { ranged: false, isSpell: false }, { reach: "" }],
	["weapon", { properties: ["rch"] }, { ranged: false }, { kind: "melee", reach: "10 ft" }],
	["weapon", { range: { value: 24, long: 96, units: "m" } }, { ranged: true }, { range: "24/96 m" }],
	["weapon", {}, { ranged: true, range: { value: 1, units: "mi" } }, { range: "1 mi" }],
	["weapon", { type: { baseItem: "handcrossbow" } }, { ranged: true }, { crossbow: true, range: "" }],
	["spell", { range: { units: "touch" } }, { ranged: false }, { spell: true, reach: null }],
	["spell", { range: { value: 30, units: "ft" } }, { ranged: false }, { reach: "30 ft" }],
	["feat", { range: { units: "any" } }, { ranged: false }, { reach: "" }],
];

test("ranges are read as the system stores them", async t => {
	const items = STORED.map(([type, system, attack], place) => ({ name: String(place), type, system, attack }));
	items[0].flags = { dnd5e: { last: { attack: { attackMode: "thrown" } } } };
	const { gm, server } = await play(t, "dnd5e", { scenes: [yard()], items });
	for (const [place, [, , , expected]] of STORED.entries()) {
		assert.deepEqual((await gm.call("measure", { from: "ann", to: "near" }, String(place))).warnings, []);
		const { weapon } = server.received("measure").at(-1);
		assert.deepEqual(Object.fromEntries(Object.keys(expected).map(key => [key, weapon[key] ?? null])), expected);
	}
	await gm.openTool("Check scene");
	assert.equal(server.received("check")[0].weapons.length, items.length + STOCK.items.dnd5e.length);
});

test("what changes while the dialog closes does not change the roll", async t => {
	const { player } = await play(t, "dnd5e", { scenes: withCrate() });
	await player.target("orc");
	await player.attack("Shortbow");
	player.says(".formula", "Cover");
	let close;
	player.window.standIn.closing = new Promise(resolve => (close = resolve));
	await player.press("advantage");
	await player.target("near");
	player.eachSays(".dps-bridge-label", ["30 ft"]);
	await player.run(close);
	assert.deepEqual(player.takeRolls(), [{ parts: ["-2[Cover]"], mode: "advantage", against: 10, card: [["Orc", 10]] }]);
});

test("the card lists the target that is shown while a new one's answer is awaited", async t => {
	const { player } = await play(t, "dnd5e", { scenes: withCrate() });
	await player.target("orc");
	await player.attack("Shortbow");
	player.says(".formula", "Cover");
	await player.run(({ canvas, document }) => {
		canvas.tokens.get("near").setTarget(true, { releaseOthers: true });
		document.querySelector(".dps-bridge-fields input").click();
		document.querySelector(DEFAULT_BUTTON).click();
	});
	const names = player.takeRolls()[0].card.map(([name]) => name);
	assert.deepEqual(names, ["Orc"]);
});

test("a roll without the dialog warns of what is not possible", async t => {
	const { player } = await play(t, "dnd5e", { scenes: [yard()] });
	await player.target("far");
	assert.ok(await rollWithoutDialog(player));
	player.says("#notifications", "350 ft, out of range");
});

for (const [module, mode] of Object.entries({ "midi-qol": "normal", tokencover: "disadvantage" })) {
	test(`it steps aside for ${module}, and says so`, async t => {
		const { gm } = await play(t, "dnd5e", { scenes: withCrate(), modules: [module] });
		await gm.target("orc");
		await gm.attack("Shortbow");
		gm.panelSays(`${module.toUpperCase()} is active`);
		for (const rolled of [await rollByDefault(gm), await rollWithoutDialog(gm)]) {
			assert.deepEqual([rolled.parts, rolled.mode], [[], mode]);
		}
		assert.equal(gm.notices.length, 1);
		await gm.openTool("Check scene");
		gm.toolSays(`${module.toUpperCase()} is active`);
		await gm.set("stepAside", false);
		assert.deepEqual((await rollWithoutDialog(gm)).parts, ["-2[Cover]"]);
	});
}
