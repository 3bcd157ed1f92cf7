/** DSA5's rolls: ranged, melee and spells. */
import assert from "node:assert/strict";
import test from "node:test";

import { extras, onButton, rolledValue, targeted } from "./table/dsa5.js";
import { textOf } from "./table/seat.js";
import { play, testOn } from "./table/table.js";
import { VERSIONS, rangeScene } from "./table/worlds.js";

const advantage = name => ({ name, type: "advantage", system: { step: { value: 1 } } });

// A token's sheet and its HUD name the token; the sidebar's sheet, the hotbar and a key do not.
for (const tokenId of ["ann", null]) {
	test(`neighbours are close when the roll names ${tokenId ? "its" : "no"} token`, async t => {
		const { gm, player } = await play(t, "dsa5", { scenes: [rangeScene({ darkness: 0 })] });
		await gm.update("tokens", "near", { x: 300 });
		await player.target("near");
		await player.attack("Bow", { tokenId });
		assert.equal(onButton(player), "Roll 14");
		assert.deepEqual(await player.roll(), [{ value: 14, damage: 1 }]);
	});
}

testOn(VERSIONS, "the button and the roll agree", async (t, version) => {
	const { player } = await play(t, "dsa5", { version });
	await player.target("orc");
	await player.attack("Bow");
	player.panelSays("Orc: 30 m, Medium; vision level 1 (−2), lit by a lamp");
	assert.equal(onButton(player), "Roll 10");
	assert.deepEqual(await player.roll(), [{ value: 10, damage: 0 }]);
});

test("several targets are listed, and the worst counts", async t => {
	const { player } = await play(t, "dsa5");
	await player.target("orc", "far", "near");
	await player.attack("Bow");
	player.eachSays(".dps-bridge-panel li", ["30 m, Medium", "70 m, Far", "8 m, Close"]);
	assert.deepEqual(await player.roll(), [{ value: 12 - 2 - 4, damage: -1 }]);
});

testOn(VERSIONS, "a choice of the user's stays", async (t, version) => {
	const { player } = await play(t, "dsa5", { version });
	await player.target("near");
	await player.attack("Bow");
	assert.equal(player.field("vision").value, "-4");
	await player.enter(player.field("vision"), -6);
	await player.target("orc");
	assert.equal(player.field("distance").value, "medium");
	assert.deepEqual(await player.roll(), [{ value: 6, damage: 0 }]);
});

test("Very Far is added, and out of range can still be rolled", async t => {
	const { gm, player } = await play(t, "dsa5", { scenes: [rangeScene({ darkness: 0 })] });
	await gm.update("tokens", "far", { x: 12200 });
	await player.target("far");
	await player.attack("Bow");
	assert.equal(textOf(player.field("distance")), "Very Far (−4 to RC, −2 DP)");
	await gm.update("tokens", "far", { x: 12300 });
	player.says(".dps-bridge-panel .dps-bridge-impossible", "121 m, out of range");
	assert.deepEqual(await player.roll(), [{ value: 8, damage: -2 }]);
});

test("advantages and ammunition count in German", async t => {
	const items = [
		{ name: "Bogen", type: "rangeweapon", system: { reach: { value: "10/50/80" }, currentAmmo: { value: "Pfeil" } } },
		{ name: "Pfeil", type: "ammunition", system: { rangeMultiplier: 0.5 } },
		...["Entfernungssinn", "Dunkelsicht"].map(advantage),
	];
	const { player } = await play(t, "dsa5", { lang: "de", items });
	await player.target("orc");
	await player.attack("Bogen");
	player.panelSays("Orc: 30 m, Weit (−1), mit Entfernungssinn; klare Sicht");
	assert.equal(player.field("distance").value, "rangesense");
	assert.deepEqual(player.texts("#dps-bridge-status"), ["DPS: verbunden (Server)"]);
	assert.deepEqual(await player.roll(), [{ value: 11, damage: -1 }]);
});

testOn(VERSIONS, "the roll memory does not keep the module's value", async (t, version) => {
	const { gm, player, server } = await play(t, "dsa5", { version });
	await player.target("orc");
	await player.attack("Bow");
	assert.equal(onButton(player), "Roll 10");
	assert.equal(await rolledValue(player), 10);
	server.kill();
	await gm.update("tokens", "orc", { x: 3100 });
	player.lacks(".dps-bridge-label");
	await player.attack("Bow");
	player.panelSays("The system's own values apply");
	assert.deepEqual(await player.roll(), [{ value: 12, damage: 0 }]);
});

test("melee untargets beyond two squares, or only warns", async t => {
	const { gm, player } = await play(t, "dsa5");
	await gm.update("tokens", "near", { x: 400 });
	await player.target("near", "orc");
	await player.attack("Sword");
	assert.deepEqual(player.notices, ["Orc is beyond melee reach, and is no longer targeted."]);
	assert.deepEqual(targeted(player), ["near"]);
	assert.deepEqual(await player.roll(), [{ value: 10, damage: 0 }]);

	await gm.set("untarget", false);
	await player.target("far");
	await player.attack("Sword");
	player.says("#notifications", "Target is beyond melee reach.");
	assert.deepEqual(targeted(player), ["far"]);
});

test("a parry goes by the light on the attacker", async t => {
	const { player } = await play(t, "dsa5");
	await player.attack("Sword", { mode: "parry" });
	assert.equal(onButton(player), "Roll 10");
	await player.press("cancel");
	await player.updateActor("ann", { "flags.oppose.speaker.token": "orc" });
	await player.attack("Sword", { mode: "parry" });
	assert.equal(onButton(player), "Roll 11");
});

testOn(VERSIONS, "a spell says when the target is too far", async (t, version) => {
	const { player } = await play(t, "dsa5", { version });
	await player.target("orc");
	await player.attack("Bolt");
	player.panelSays("The target is too far");
	await player.tick(player.field("increaseRangeSpell"));
	player.panelSays("30 m, in range");
	if (version === 12) assert.deepEqual(extras(player), ["Light [-1]"]); // its dialog has no field for vision
	assert.equal(await rolledValue(player), 11);
});

test("a typed distance leaves vision alone", async t => {
	const { player } = await play(t, "dsa5");
	await player.attack("Bow");
	await player.type(player.one(".dps-bridge-panel .dps-bridge-distance"), 50.5);
	assert.equal(onButton(player), "Roll 10");
	assert.equal(player.field("vision").value, "0");
});

test("a distance just past a limit shows that it is", async t => {
	const { player } = await play(t, "dsa5");
	await player.attack("Bow");
	await player.type(player.one(".dps-bridge-panel .dps-bridge-distance"), 120.004);
	player.panelSays("120.004 m, out of range");
});

test("a scene's default follows DSA5's own switch first", async t => {
	const { gm } = await play(t, "dsa5");
	for (const [world, theirs, ours, state] of [
		[true, "1", "", "off"],
		[true, "1", "enabled", "connected"],
		[false, "", "", "off"],
		[false, "2", "", "connected"],
		[true, "2", "disabled", "off"],
		[true, "", "", "connected"],
	]) {
		await gm.set("enabled", world);
		await gm.updateScene({ "flags.dsa5.enableDPS": theirs, "flags.dps-bridge.mode": ours });
		assert.equal(gm.state, state);
	}
});
