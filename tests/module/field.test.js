/** What the legend and the tips of a field of fire say. */
import assert from "node:assert/strict";
import test from "node:test";

import { play } from "./table/table.js";
import { crate, ours, scene, token } from "./table/worlds.js";

const FEET = { distance: 5, units: "ft" };
const [LEGEND, ROWS, TIP] = ["#dps-bridge-legend", "#dps-bridge-legend li", "#dps-bridge-cell"];
const D20 = ours({ rangeField: "system.range.value", ruleset: "d20" });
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
	assert.equal(await tipAt(gm, 4, 3), "−2 ⊘50%range increments: 1, smoke, ⊘\u00a0miss chance");
	assert.equal(await tipAt(gm, 5, 3), "−2range increments: 1");
	gm.says(".dps-bridge-label", "30 ft · −2 50% miss chance");
});

test("a cell names the condition that counts there, and no band that does not", async t => {
	const gm = await withField(t, "other", [token("near", 4, 5, FRIEND)], { grid: FEET }, { settings: D20 });
	assert.equal(await tipAt(gm, 3, 6), "−4shot into melee");
	assert.equal(await tipAt(gm, 3, 1), "0");
});

test("what counts everywhere is named on a cell only where nothing else is the cause", async t => {
	const gm = await withField(t, "dnd5e", [token("orc", 2, 3)], { grid: FEET, walls: [crate([600, 0, 600, 900])] });
	assert.equal(await tipAt(gm, 4, 3), "▼enemy beside you, ▼\u00a0disadvantage");
	assert.equal(await tipAt(gm, 6, 3), "−2▼half cover, ▼\u00a0disadvantage");
	await gm.setStatuses("ann", "unconscious");
	assert.match(await tipAt(gm, 4, 3), /^×.*attacker unconscious/);
});

test("the legend lists the best values first, and keeps each row short", async t => {
	const place = { grid: FEET, darkness: 0.5, walls: [crate([600, 0, 600, 900])] };
	const gm = await withField(t, "other", [], place, { settings: D20 });
	const rows = gm.texts(ROWS);
	assert.deepEqual(rows.slice(0, 2), ["⊘20%dim", "−2 ⊘20%range increments: 1, dim"]);
	assert.ok(rows.length <= 8 && rows.every(row => !row.includes("/")), String(rows));
});

test("of several targets, where to stand takes the last that the player sees", async t => {
	const tokens = [token("ann", 3, 3), token("orc", 6, 3), token("near", 6, 5)];
	const { gm, player } = await play(t, "twodsix", { scenes: [scene(tokens, { darkness: 0 })] });
	await player.target("orc", "near");
	await player.set("showField", true);
	await gm.setStatuses("near", "invisible");
	player.says(LEGEND, /^Where to stand.*★/);
});
