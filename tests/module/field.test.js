/** What the legend and the tips of a field of fire say. */
import assert from "node:assert/strict";
import test from "node:test";

import { play } from "./table/table.js";
import { combat, crate, houseRules, lamp, ours, scene, token } from "./table/worlds.js";

const FEET = { distance: 5, units: "ft" };
const [LEGEND, ROWS, TIP] = ["#dps-bridge-legend", "#dps-bridge-legend li", "#dps-bridge-cell"];
const RANGE_FIELD = { rangeField: "system.range.value" };
const D20 = ours({ ...RANGE_FIELD, ruleset: "d20" });
const FRIEND = { disposition: 1 };

/** Heavy smoke on the columns 0 to 4. */
const SMOKE = {
	_id: "smoke",
	shapes: [{ type: "rectangle", x: 0, y: -3000, width: 500, height: 6000 }],
	flags: { "dps-bridge": { obscures: "heavy" } },
};

/** The GM's seat, with Ann selected at (3, 3) and her field on. */
async function withField(t, system, others, place = {}, more = {}) {
	const scenes = [scene([token("ann", 3, 3), ...others], { darkness: 0, tokenVision: false, ...place })];
	const { gm } = await play(t, system, { scenes, ...more });
	await gm.select("ann");
	await gm.set("showField", true);
	return gm;
}

async function tipAt(seat, column, row) {
	await seat.pointAt(100 * column + 50, 100 * row + 50);
	return seat.texts(TIP)[0];
}

test("under d20 a miss chance parts the zones, and the label has it in words", async t => {
	const gm = await withField(t, "other", [token("orc", 9, 3)], { grid: FEET, regions: [SMOKE] }, { settings: D20 });
	await gm.target("orc");
	assert.equal(await tipAt(gm, 4, 3), "−2 ⊘50%range increments: 1, unseen: heavy smoke, ⊘\u00a0miss chance");
	assert.equal(await tipAt(gm, 5, 3), "−2range increments: 1");
	gm.says(".dps-bridge-label", "30 ft · −2 50% miss chance");
});

test("a cell names the condition that counts there, and no band that does not", async t => {
	const gm = await withField(t, "other", [token("near", 4, 5, FRIEND)], { grid: FEET }, { settings: D20 });
	assert.equal(await tipAt(gm, 3, 6), "−4shot into melee");
	assert.equal(await tipAt(gm, 3, 1), "0");
});

test("a row leaves out what counts everywhere, a tip does not, and what forbids the attack stands alone", async t => {
	const gm = await withField(t, "dnd5e", [token("orc", 2, 3)], { grid: FEET, walls: [crate([600, 0, 600, 900])] });
	gm.says(LEGEND, /ShortbowIn every value: an enemy beside.*−2▼half cover/);
	assert.equal(await tipAt(gm, 6, 3), "−2▼half cover, enemy beside you, ▼\u00a0disadvantage");
	await gm.setStatuses("ann", "stunned");
	assert.equal(await tipAt(gm, 6, 3), "×attacker stunned");
});

test("a penalty for light names what causes it", async t => {
	const thin = { ...SMOKE, flags: { "dps-bridge": { obscures: "light" } } };
	const gm = await withField(t, "twodsix", [], { darkness: 1, regions: [thin] });
	assert.equal(await tipAt(gm, 8, 3), "−2dark, smoke");
	await gm.update("tokens", "ann", { sight: { enabled: true, range: 20, visionMode: "darkvision" } });
	assert.equal(await tipAt(gm, 8, 3), "−1smoke");
	await gm.setStatuses("ann", "blind");
	assert.equal(await tipAt(gm, 8, 3), "−2unseen: blind");
});

test("under DSA5, bright ground can have poor light, and a 0 of causes that even out says so", async t => {
	const gm = await withField(t, "dsa5", [], { darkness: 0.9, lights: [lamp("lamp", 350, 350, { bright: 8, dim: 8 })] });
	assert.equal(await tipAt(gm, 6, 3), "0Close, poor light");
	assert.equal(gm.texts(ROWS)[0], "0Close, poor light");
});

test("a house rule's minimum range is named", async t => {
	const rules = "bands.Short.upTo = 10\nminimum = { under = 3, modifier = -2 }";
	const gm = await withField(t, "other", [], {}, { settings: houseRules(rules, RANGE_FIELD) });
	assert.deepEqual([await tipAt(gm, 4, 3), await tipAt(gm, 8, 3)], ["−2Short, too close", "0"]);
});

test("in a combat, the legend says that the move to a star is not counted", async t => {
	const gm = await withField(t, "dsa5", [token("orc", 18, 3)], {}, { combats: combat("ann", "orc") });
	await gm.target("orc");
	gm.says(LEGEND, /★.*What the move there costs is not counted/);
});

test("the legend lists the best values first, and keeps each row short", async t => {
	const place = { grid: FEET, darkness: 0.5, walls: [crate([600, 0, 600, 900])] };
	const gm = await withField(t, "other", [], place, { settings: D20 });
	const rows = gm.texts(ROWS);
	assert.deepEqual(rows.slice(0, 2), ["⊘20%dim", "−2 ⊘20%range increments: 1, dim"]);
	assert.ok(rows.length <= 10 && rows.every(row => !row.includes("/")), String(rows));
});

test("of several targets, where to stand takes the last that the player sees", async t => {
	const tokens = [token("ann", 3, 3), token("orc", 6, 3), token("near", 6, 5)];
	const { gm, player } = await play(t, "twodsix", { scenes: [scene(tokens, { darkness: 0 })] });
	await player.target("orc", "near");
	await player.set("showField", true);
	await gm.setStatuses("near", "invisible");
	player.says(LEGEND, /^Where to stand.*★/);
});
