/** Worlds that their GM sets up by hand, by naming the fields that hold a weapon's data. */
import assert from "node:assert/strict";
import test from "node:test";

import { includes, play, testOn } from "./table/table.js";
import { MARKUP, OLDEST_AND_NEWEST, ours, rangeScene } from "./table/worlds.js";

const OWN_TABLE = { "dnd5e.toml": "[bands]\nYonder = { upTo = 100, modifier = -3 }" };
const RANGE_FIELD = { rangeField: "system.range" };

for (const [what, settings, ruleFiles, rating] of [
	["a ruleset", { ruleset: "d20", ...RANGE_FIELD }, {}, " · 0 Fire Bolt"],
	["a range field", RANGE_FIELD, {}, ""],
	["a file in use", { ruleset: "dnd5e" }, OWN_TABLE, " · −3"],
	["a file that is not in use", {}, OWN_TABLE, ""],
]) {
	test(`a world of dnd5e with ${what} of its own goes on as it did`, async t => {
		const data = rangeScene({ darkness: 0, tokenVision: false });
		data.tokens.splice(1, 1);
		const { gm, player } = await play(t, "dnd5e", { scenes: [data], settings: ours(settings), ruleFiles });
		await player.target("orc");
		assert.deepEqual(player.labels, [`30 m${rating}`]);
		await player.attack("Shortbow");
		assert.deepEqual(player.texts(".dialog-buttons [autofocus]"), ["normal"]);
		player.lacks(".dps-bridge-panel");
		await gm.openTool("Check scene");
		gm.toolSays("so the roll dialogs of dnd5e are not filled in");
	});
}

test("choosing the system's ruleset starts its adapter", async t => {
	const { gm, player } = await play(t, "mgt2e", { settings: ours({ rangeField: "system.weapon.range" }) });
	await player.target("orc");
	await player.attack("Pistol");
	assert.deepEqual(await player.roll(), [{ range: 0, dm: 0 }]);
	await gm.set("ruleset", "mgt2e");
	await player.attack("Pistol");
	assert.equal(player.field("difficulty").value, "-2");
});

test("d20 works in a system without an adapter", async t => {
	const fields = { ...RANGE_FIELD, thrownField: "system.thrown", darkvisionField: "system.senses" };
	const { player } = await play(t, "other", { settings: ours({ ...fields, ruleset: "d20" }) });
	await player.target("orc");
	await player.openWindow();
	player.panelSays("range increments: 4 (−8); dim, lit by a lamp, 20% miss chance");
	await player.updateActor("ann", { "system.senses": "120 ft" });
	player.panelSays("dim, counts as bright");
	await player.choose(player.one("select", player.tool), "Javelin");
	player.panelSays("out of range");
});

test("under d20, a watcher has the low-light vision of the field that the GM named", async t => {
	const settings = ours({ ...RANGE_FIELD, lowLightField: "system.elven", ruleset: "d20" });
	const { gm } = await play(t, "other", { settings });
	await gm.update("tokens", "ann", { x: 3600, y: 1400 }); // 9 m from a lamp that lights 6
	const ask = ({ game, structuredClone }) =>
		game.modules.get("dps-bridge").api.exposure(structuredClone({ from: "ann", by: ["orc"], radius: 0 }));
	const seenBy = async () => [...(await gm.run(ask)).outcomes[0].seenBy];
	assert.deepEqual(await seenBy(), []);
	await gm.updateActor("orc", { "system.elven": true });
	assert.deepEqual(await seenBy(), ["orc"]);
});

test("heat is read from an actor's field", async t => {
	const settings = ours({ heat: true, heatField: "system.heat.value", gutsField: "system.guts", heatScale: 3 });
	const { player } = await play(t, "other", { settings });
	await player.updateActor("ann", { "system.heat.value": 22, "system.guts": 4 });
	includes(player.one("#dps-bridge-heat").dataset.tooltip, "Shutdown: 40%");
	assert.equal((await player.ask()).total, -3);
});

const READ_BACK = ".dps-bridge-read-back";
const RULES = `
[weapons.gun]
Near = { number = 1 }
Far = { number = 2, modifier = -2 }
[weapons.thrown]
Toss = { times = 3, of = "Strength", modifier = -1 }
`;
const CARBINE = { weight: 3, notes: "<p>Mark 2</p>", ranges: { short: 20, long: "50", extreme: "" }, group: "gun" };
const items = [
	{ name: MARKUP, type: "weapon", system: CARBINE },
	{ name: "Rock", type: "weapon", system: { ranges: { short: 0 }, group: "thrown" } },
];

testOn(OLDEST_AND_NEWEST, "picked fields are read back, and reach the label", async (t, version) => {
	const settings = ours({ houseRules: [{ name: "ours", text: RULES }] });
	const { gm, player } = await play(t, "other", { version, scenes: [rangeScene({ darkness: 0 })], items, settings });
	await gm.updateActor("ann", { system: { age: 30, body: { str: 11 } } });
	await gm.openSettings();
	await gm.enter(gm.field("dps-bridge.ruleset"), "none");
	const ranges = () => gm.labelled("Add a field…");
	const offered = Object.entries({ "ranges.short": 20, "ranges.long": 50, weight: 3 }).map(
		([path, value]) => `system.${path} (${MARKUP}: ${value})`
	);
	assert.deepEqual(gm.texts("option", ranges()), ["Add a field…", ...offered]);
	await gm.enter(ranges(), "system.ranges.short");
	assert.deepEqual(gm.texts(READ_BACK), [`${MARKUP} is read as “20”. Choose a ruleset to see its bands.`]);

	await gm.enter(gm.one("select[name='dps-bridge.ruleset']"), "ours");
	await gm.enter(gm.one("select", gm.one("[name$=classField]").closest(".form-group")), "system.group");
	gm.says(READ_BACK, "these rules need 2");
	await gm.enter(ranges(), "system.ranges.long");
	assert.deepEqual(gm.texts(READ_BACK), [`${MARKUP} is read as “20/50, gun”. Near up to 20 m; Far up to 50 m`]);
	const strength = gm.labelled("Pick the field for Strength…");
	await gm.enter(strength, strength.options[1].value);
	assert.equal(gm.field("dps-bridge.actorFields").value, "Strength: system.body.str");

	await gm.press("save");
	await player.target("orc");
	includes(player.tips[0], "Rock: Toss · −1");
	await player.openWindow();
	for (const name of ["Rock", MARKUP]) await player.choose(player.one("select", player.tool), name);
	includes(player.tips[0], `${MARKUP}: Far · −2`);
});

test("typed fields are read back", async t => {
	const { gm } = await play(t, "other", { items, settings: ours({ rangeField: "system.weight" }) });
	await gm.openSettings();
	gm.labelled("Add a field…");
	for (const [typed, read] of [
		[" system.ranges.short ;system.ranges.long, system.ranges.extreme,", "“20/50”"],
		["system.ranges.extreme, system.ranges.long", "“0/50”"],
		["system.rnage", "No item of this world has these fields."],
	]) {
		await gm.fill(gm.field("dps-bridge.rangeField"), typed);
		gm.says(READ_BACK, read);
	}
});
