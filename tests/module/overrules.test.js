/** Values that follow the weapon and the target, and overrules that end where they should. */
import assert from "node:assert/strict";
import test from "node:test";

import { includes, play } from "./table/table.js";
import { VERSIONS, crate, yard } from "./table/worlds.js";

const changeItem = (seat, name, change) => seat.run(({ game }) => change(game.actors.get("ann").items.getName(name)));

for (const version of VERSIONS) {
	test(`DSA5 on Foundry ${version}: a better vision level is for that roll alone`, async t => {
		const { gm, player } = await play(t, "dsa5", { version });
		await player.target("near");
		await player.attack("Bow");
		assert.equal(player.field("vision").value, "-4");
		await player.enter(player.field("vision"), "-2");
		assert.equal((await player.roll())[0].value, 12 + 2 - 2);
		await gm.update("tokens", "near", { "light.bright": 3 });
		await player.attack("Bow");
		assert.equal(player.field("vision").value, "0");
		assert.equal((await player.roll())[0].value, 12 + 2);
	});
}

test("DSA5: field and label follow the ammunition, and the label a weapon that is deleted", async t => {
	const { player } = await play(t, "dsa5", {
		items: [{ name: "Light", type: "ammunition", system: { rangeMultiplier: 2 } }],
	});
	await player.target("far");
	await player.attack("Bow");
	assert.equal(player.field("distance").value, "long");
	await changeItem(player, "Bow", bow => bow.update({ "system.currentAmmo.value": "Light" }));
	assert.equal(player.field("distance").value, "medium");
	includes(player.tips[0], "Bow: Medium");
	await player.roll();
	includes(player.tips[0], "Bow: Medium");
	await changeItem(player, "Bow", bow => bow.delete());
	includes(player.tips[0], "Sword: out of range");
});

test("D&D 5e: before the first attack, the label has the best weapon and not the first", async t => {
	const longbow = {
		name: "Longbow",
		type: "weapon",
		system: { range: { value: 150, long: 600 } },
		attack: { ranged: true },
	};
	const { gm, player } = await play(t, "dnd5e", { scenes: [yard()], items: [longbow] });
	await changeItem(gm, "Fire Bolt", spell => spell.delete());
	await gm.update("tokens", "orc", { x: 1900 });
	await player.target("orc");
	assert.deepEqual(player.labels, ["85 ft · 0 Longbow"]);
});

test("D&D 5e: a shot out of range that the GM allows has disadvantage", async t => {
	const { player } = await play(t, "dnd5e", { scenes: [yard()] });
	await player.target("far");
	await player.attack("Shortbow");
	includes(player.panel, "350 ft, out of range");
	assert.deepEqual(player.texts("[autofocus]"), ["disadvantage"]);
});

test("dnd5e 6: a cover status counts under an overridden armour class, which leaves it out", async t => {
	const { gm, player } = await play(t, "dnd5e", {
		version: 14,
		scenes: [yard({ walls: [crate([2000, 0, 2000, 700])] })],
	});
	for (const [name, status, cover] of [
		["orc", "coverHalf", "-2[Cover]"],
		["near", "coverThreeQuarters", "-5[Cover]"],
	]) {
		await gm.updateActor(name, { statuses: [status], "system.armourOverride": 17 });
		await player.target(name);
		await player.attack("Shortbow", { key: "normal" });
		const [{ parts, against }] = player.takeRolls();
		assert.deepEqual([parts, against], [[cover], 17]);
	}
});

test("D&D 5e: the dialog names a status of total cover", async t => {
	const { gm, player } = await play(t, "dnd5e", { scenes: [yard()] });
	await gm.setStatuses("near", "coverTotal");
	await player.target("near");
	await player.attack("Shortbow");
	includes(player.panel, "has the status Total Cover");
});

test("D&D 5e: a roll that is left to Midi-QOL adds its heat", async t => {
	const options = {
		scenes: [yard()],
		modules: ["midi-qol"],
		settings: { "dps-bridge.heat": true, "dps-bridge.heatTurns": true },
	};
	const { player } = await play(t, "dnd5e", options);
	await changeItem(player, "Shortbow", bow => bow.update({ "flags.dps-bridge.heat": 12 }));
	await player.target("orc");
	await player.attack("Shortbow", { key: "normal" });
	assert.equal(player.window.canvas.scene.tokens.get("ann").getFlag("dps-bridge", "heat"), 12);
});

test("the log has each shot as it was rolled, after the request that it was rolled by", async t => {
	const { server, player } = await play(t, "twodsix");
	await player.target("orc");
	await player.attack("Pistol");
	await player.enter(player.field("rollModifiers.weaponsRange"), -1);
	await player.roll();
	const [asked, rolled, ...more] = server.received("measure", "roll");
	assert.deepEqual([rolled.rollId, rolled.from, rolled.weaponName, more], [asked.rollId, "ann", "Pistol", []]);
	const parts = [
		{ kind: "range", source: "user", value: -1, overruled: { value: -2 } },
		{ kind: "light", source: "engine", value: -1, label: "Dim Light" },
	];
	assert.deepEqual(rolled.shots, [{ token: "orc", total: -2, rollType: "Normal", parts }]);
});

test("DSA5 8: heat is listed once by a widget that finds no entry by its id", async t => {
	const { gm, player } = await play(t, "dsa5", { version: 14, settings: { "dps-bridge.heat": true } });
	player.window.Hooks.on("renderDSA5CombatDialog", ({ list }) => {
		const remove = list.removeModifier.bind(list);
		list.removeModifier = which => typeof which === "function" && remove(which);
	});
	await player.target("orc");
	await player.attack("Bow");
	for (const heat of [30, 40]) await gm.update("tokens", "ann", { "flags.dps-bridge.heat": heat });
	assert.deepEqual(player.texts("[multiple] option"), ["Heat [-2]"]);
});

test("DSA5: with several targets, the dialog states the total that is rolled", async t => {
	const { player } = await play(t, "dsa5");
	await player.target("near", "orc");
	await player.attack("Bow");
	includes(player.panel, "The roll takes the worst of each kind: −4.");
	assert.equal((await player.roll())[0].value, 12 - 4);
});
