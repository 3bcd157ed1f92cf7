/** What DSA5's dialog does to its own fields, and rolls that do not name their tokens. */
import assert from "node:assert/strict";
import test from "node:test";

import { extras, onButton, rolledValue, targeted } from "./table/dsa5.js";
import { play, testOn } from "./table/table.js";
import { VERSIONS, ours } from "./table/worlds.js";

for (const modifiers of [[], [{ name: "Pain", value: -1, selected: true }]]) {
	testOn(VERSIONS, `heat survives a counter-attack ${modifiers.length ? "in" : "without"} pain`, async (t, version) => {
		const system = { reach: { value: "short" }, modifiers, counterModifiers: modifiers };
		const items = [{ name: "Rapier", type: "meleeweapon", system }];
		const { gm, player } = await play(t, "dsa5", { version, items, settings: ours({ heat: true }) });
		await gm.update("tokens", "ann", { "flags.dps-bridge.heat": 40 });
		await player.attack("Rapier", { mode: "parry" });
		const expected = 12 - 2 - 2 - modifiers.length;
		assert.equal(onButton(player), `Roll ${expected}`);
		await player.mouseDown(player.one(".specAbs"));
		assert.equal(extras(player).at(-1), "Heat [-2]");
		assert.equal(onButton(player), `Roll ${expected}`);
		assert.equal(await rolledValue(player), expected);
	});
}

test("an attack of opportunity has its target", async t => {
	const { player } = await play(t, "dsa5");
	await player.target("near");
	await player.attack("Sword");
	player.says("#notifications", "no longer targeted");
	await player.tick(player.field("opportunityAttack"));
	player.panelSays("Target: 8 m");
	player.panelSays("its present distance does not count");
	player.lacks(".dps-bridge-impossible");
	assert.deepEqual(targeted(player), ["near"]);
	assert.equal(await rolledValue(player), 10);
});

testOn(VERSIONS, "a remembered vision level counts unless the light is worse", async (t, version) => {
	const { gm, player } = await play(t, "dsa5", { version });
	await player.target("orc");
	await player.attack("Bow");
	assert.equal(onButton(player), "Roll 10");
	await player.enter(player.field("vision"), -4);
	assert.equal(await rolledValue(player), 8);
	await player.attack("Bow");
	player.panelSays("which you chose before");
	await gm.updateScene({ "environment.darknessLevel": 1 });
	assert.equal(player.field("vision").value, "-6");
	await gm.updateScene({ "environment.darknessLevel": 0 });
	player.panelSays("clear sight");
	assert.equal(await rolledValue(player), 8);
});

test("DSA5's own vision level is not taken for a remembered one", async t => {
	const { player } = await play(t, "dsa5", { settings: { "dsa5.sightAutomationEnabled": true } });
	await player.target("orc");
	await player.attack("Bow");
	assert.equal(onButton(player), "Roll 10");
});

test("a spell's extension counts, and a range in miles is doubled", async t => {
	const items = [{ name: "Call", type: "spell", system: { range: { value: "5 Meilen" } } }];
	const { player, server } = await play(t, "dsa5", { items });
	await player.target("orc");
	await player.attack("Bolt");
	player.panelSays("The target is too far");
	await player.mouseDown(player.one(".extension"));
	player.panelSays("30 m, in range");
	await player.press("cancel");
	await player.attack("Call");
	await player.tick(player.field("increaseRangeSpell"));
	assert.ok(server.received("measure").some(({ weapon }) => weapon.reach === "10 Meilen"));
});

test("an enchanted item's spell is cast from the user's token", async t => {
	const { player } = await play(t, "dsa5");
	await player.target("orc");
	await player.attack("Bolt", { enchanted: true });
	player.panelSays("Orc: 30 m, out of range");
});

for (const [attacker, flags, value] of [
	["is unknown", {}, 10],
	["is named as an actor", { oppose: { speaker: { actor: "orc" } } }, 11],
	["is named in a message", { oppose: { speaker: {}, messageId: "m" } }, 11],
	["is in a list", { opposes: { m: { speaker: { token: "orc" } } } }, 11],
	["is on another scene", { oppose: { speaker: { token: "orc", scene: "elsewhere" } } }, 10],
]) {
	test(`a defence never goes by an old target when the attacker ${attacker}`, async t => {
		const { gm, player } = await play(t, "dsa5");
		await gm.update("tokens", "far", { "light.bright": 2 });
		player.window.game.messages.set("m", { flags: { data: { preData: { extra: { speaker: { token: "orc" } } } } } });
		await player.updateActor("ann", { flags });
		await player.target("far");
		await player.attack("Sword", { mode: "parry" });
		assert.equal(onButton(player), `Roll ${value}`);
	});
}
