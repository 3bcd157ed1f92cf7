/** What the user overrules in a Twodsix dialog is shown and rolled for the right targets. */
import assert from "node:assert/strict";
import test from "node:test";

import { includes, play } from "./table/table.js";

const RANGE = "rollModifiers.weaponsRange";
const burst = shots => ({ type: "auto-full", shots });
const totals = rolls => rolls.map(roll => roll.total);
const ranges = rolls => rolls.map(roll => roll.range);
const tags = seat => seat.texts(".tag");

function addEntry(seat, label) {
	const list = seat.find("multi-select select");
	const { value } = [...list.options].find(option => option.text.startsWith(label));
	return seat.enter(list, value);
}

test("each row shows its roll type, and rolls it", async t => {
	const { gm, player } = await play(t, "twodsix");
	await gm.update("tokens", "near", { x: 300 });
	await player.target("near", "orc");
	await player.attack("Pistol", burst(2));
	const shown = () => player.rows.map(row => player.find("select", row).value);
	assert.deepEqual(shown(), ["Disadvantage", "Normal"]);
	await player.enter(player.field("rollType"), "Advantage");
	assert.deepEqual(shown(), ["Advantage", "Advantage"]);
	includes(player.panel, "Overruled: advantage in place of disadvantage.");
	await player.enter(player.find("select", player.rows[1]), "Normal");
	assert.deepEqual(
		(await player.roll()).map(roll => roll.rollType),
		["Advantage", "Normal"]
	);
});

test("a typed range stays with its target when others are added", async t => {
	const { player } = await play(t, "twodsix");
	await player.target("orc");
	await player.attack("Pistol", burst(3));
	await player.enter(player.field(RANGE), -1);
	await player.target("orc", "near", "far");
	assert.deepEqual(
		player.rows.map(row => player.find("[type=number]", row).value),
		["-1", "0", "-99"]
	);
	assert.deepEqual(ranges(await player.roll()), [-1, 0, -99]);
});

test("a second row's range stays when Twodsix's own field is changed and put back", async t => {
	const { player } = await play(t, "twodsix");
	await player.target("near");
	await player.attack("Pistol", burst(2));
	await player.target("near", "orc");
	await player.enter(player.find("[type=number]", player.rows[1]), -4);
	for (const typed of [3, 0]) await player.enter(player.field(RANGE), typed);
	assert.deepEqual(ranges(await player.roll()), [0, -4]);
});

test("Darkness takes the place of Dim Light, which returns when it is removed", async t => {
	const { player } = await play(t, "twodsix");
	await player.target("orc");
	await player.attack("Pistol");
	await addEntry(player, "Darkness");
	assert.deepEqual(tags(player), ["Darkness (-2)"]);
	assert.deepEqual((await player.roll())[0].conditions, { Darkness: -2 });

	await player.target("orc", "near");
	await player.attack("Pistol", burst(2));
	await addEntry(player, "Darkness");
	await player.click(player.find(".tag"));
	assert.deepEqual(
		(await player.roll()).map(roll => roll.conditions),
		[{ "Dim Light": -1 }, { Darkness: -2 }]
	);
});

test("the label counts a target's statuses as the roll does", async t => {
	const { gm, player } = await play(t, "twodsix");
	await gm.setStatuses("orc", "Running", "Cover (hard)");
	await player.target("orc");
	includes(player.labels[0], "30 m · −6");
	await player.attack("Pistol", { dialog: false });
	assert.deepEqual(totals(player.takeRolls()), [-6]);
});

test("Undo takes back all that was overruled for a target", async t => {
	const { player } = await play(t, "twodsix");
	await player.target("orc");
	await player.attack("Pistol");
	await player.enter(player.field(RANGE), 1);
	await player.click(player.find(".tag"));
	includes(player.tips[0], "long · +1");
	await player.click(player.find(".dps-bridge-total button"));
	assert.deepEqual([player.field(RANGE).value, ...tags(player)], ["-2", "Dim Light (-1)"]);
	assert.deepEqual(totals(await player.roll()), [-3]);
});

test("after a burst was called off, the label is that of a single shot", async t => {
	const items = [{ name: "SMG", type: "weapon", system: { range: "", rangeBand: "submachinegun" } }];
	const { player } = await play(t, "twodsix", { items, settings: { "twodsix.rangeModifierType": "CT_Bands" } });
	await player.target("orc");
	await player.attack("SMG", burst(2));
	includes(player.tips[0], "SMG: medium · +2");
	await player.press("cancel");
	includes(player.tips[0], "SMG: medium · −5");
});

test("targets of one name are told apart by their rows' numbers", async t => {
	const { gm, player } = await play(t, "twodsix");
	await gm.update("tokens", "far", { name: "Orc", x: 3300 });
	await player.target("orc", "far");
	await player.attack("Pistol", burst(2));
	assert.deepEqual(player.texts(".dps-bridge-reasons b"), ["Orc 1: ", "Orc 2: "]);
});
