/** Senses, marks and floors, from Foundry's documents to the dialog and the roll. */
import assert from "node:assert/strict";
import test from "node:test";

import { onButton, rolledValue } from "./table/dsa5.js";
import { includes, play, testOn } from "./table/table.js";
import { DARK, DIM, summary } from "./table/twodsix.js";
import { OLDEST_AND_NEWEST, crate, ours, rangeScene, rectangle, wall } from "./table/worlds.js";

async function mark(gm, kind, name, flag, label) {
	await gm.run(({ standIn, canvas }) => standIn[`${kind}Config`](canvas.scene[`${kind}s`].get(name)));
	await gm.choose(gm.one(`.app [name="flags.dps-bridge.${flag}"]`), label);
	await gm.press("save");
	gm.lacks(".app");
}

const putOn = (seat, effect, actor = "ann") =>
	seat.run(({ game }) => game.actors.get(actor).add("ActiveEffect", effect));

testOn(OLDEST_AND_NEWEST, "a player puts on goggles, and the GM lays smoke", async (t, version) => {
	const regions = [{ _id: "cloud", name: "Cloud", shapes: [rectangle(500, 400, 200, 300)], behaviors: [] }];
	const { gm, player, server } = await play(t, "twodsix", { version, scenes: [rangeScene({ regions })] });
	await player.target("near");
	await player.attack("Pistol");
	player.panelSays("dark (−2); unseen: unlit");
	await putOn(player, { sight: { range: 20, visionMode: "lightAmplification" } });
	player.panelSays("Near: 8 m, normal; dark, counts as bright; seen by night vision");
	assert.deepEqual(summary(await player.roll()), [[0, {}]]);

	await player.attack("Pistol");
	await mark(gm, "region", "cloud", "obscures", "Light");
	player.panelSays("counts as dim (−1), through smoke");
	assert.deepEqual(summary(await player.roll()), [[0, DIM]]);

	await player.attack("Pistol");
	await mark(gm, "region", "cloud", "obscures", "Heavy");
	player.panelSays("8 m, normal; dark, counts as bright; smoke (−2); unseen: heavy smoke");
	assert.deepEqual(summary(await player.roll()), [[0, { Smoke: -2 }]]);

	await gm.set("ruleset", "CEL", "twodsix");
	await player.attack("Pistol");
	assert.deepEqual(player.texts(".tag"), ["Darkness (-2)"]);
	player.says(".dps-bridge-label", "unseen: heavy smoke");
	assert.deepEqual(summary(await player.roll()), [[0, DARK]]);
	includes(server.replay(), "not seen: heavy smoke (smoke region Cloud)");

	await gm.set("targetDMList", "Smoke -3, Darkness -2", "twodsix");
	await player.attack("Pistol");
	await player.choose(player.one("multi-select select"), "Smoke (-3)");
	assert.deepEqual(summary(await player.roll()), [[0, { Smoke: -3 }]]);
	await gm.set("ruleset", "CE", "twodsix");
	await player.attack("Pistol");
	assert.deepEqual(summary(await player.roll()), [[0, { Smoke: -3 }]]);
});

testOn(OLDEST_AND_NEWEST, "statuses and detection modes reach an open DSA5 dialog", async (t, version) => {
	const { gm, player } = await play(t, "dsa5", { version, scenes: [rangeScene({ darkness: 0 })] });
	for (const seat of [gm, player]) seat.window.CONFIG.specialStatusEffects.INVISIBLE = "unsichtbar";
	await player.target("orc");
	await player.attack("Bow");
	await gm.setStatuses("orc", "unsichtbar");
	assert.equal(onButton(player), "Roll 1");
	player.panelSays("unseen: invisible");
	await putOn(player, { detectionModes: [{ id: "seeInvisibility", range: null }] });
	player.panelSays("found by a special sense");
	assert.equal(await rolledValue(player), 12);
});

test("by day, the words name what hides the target, and do not call it bright", async t => {
	const regions = [{ _id: "cloud", shapes: [rectangle(2000, 400, 200, 300)], behaviors: [] }];
	const { gm } = await play(t, "twodsix", { scenes: [rangeScene({ darkness: 0, regions })] });
	await gm.target("orc");
	await gm.attack("Pistol");
	await gm.setStatuses("orc", "invisible");
	gm.panelSays("Orc: 30 m, long (−2); unseen: invisible, counts as dark (−2)Total");
	await gm.update("regions", "cloud", { "flags.dps-bridge.obscures": "heavy" });
	gm.panelSays("Orc: 30 m, long (−2); unseen: invisible, counts as dark (−2); smoke (−2)Total");
	await gm.set("conditions", false);
	gm.panelSays("Orc: 30 m, long (−2); unseen: heavy smoke, counts as dark (−2)Total");
	gm.says(".dps-bridge-label", "30 m · −4 unseen: heavy smoke");
});

test("under DSA5, the view and the words on sight agree", async t => {
	const items = [{ name: "Darksight", type: "advantage", system: { step: { value: 2 } } }];
	const { gm, player } = await play(t, "dsa5", { items });
	await player.target("near");
	await player.attack("Bow");
	player.panelSays(/^Near: 8 m, Close.*; clear sight[^;]*$/);
	await putOn(player, { sight: { range: 20, visionMode: "lightAmplification" } });
	await gm.updateScene({ "environment.darknessLevel": 1 });
	player.panelSays(/^Target: 8 m, Close.*; complete darkness[^;]*$/);
});

test("a mark alone gives cover, until the GM switches cover off", async t => {
	const scenes = [rangeScene({ darkness: 0, walls: [crate([800, 400, 800, 700])] })];
	const { gm, player } = await play(t, "twodsix", { scenes });
	await player.target("near");
	await player.attack("Pistol");
	player.panelSays(/half cover \(−\d\)/);
	assert.match(player.texts(".tag").join(), /Cover/);
	await gm.set("cover", "false");
	player.panelSays("Near: 8 m, normal; bright; seen");
	assert.deepEqual(summary(await player.roll()), [[0, {}]]);
});

test("light from an active effect counts", async t => {
	const { gm, player } = await play(t, "dsa5");
	await player.target("orc");
	await player.attack("Bow");
	assert.equal(player.field("vision").value, "-2");
	await putOn(gm, { light: { bright: 3 } }, "orc");
	player.panelSays("clear sight, lit by Orc's light");
	await gm.setStatuses("orc", "burrow");
	assert.equal((await gm.ask()).light.level, "dim");
});

testOn(OLDEST_AND_NEWEST, "a bulkhead is red, without cover, until the GM marks it as a crate", async (t, version) => {
	const scenes = [rangeScene({ darkness: 0, walls: [wall("w", [600, 0, 600, 900])] })];
	const { gm, player } = await play(t, "twodsix", { version, scenes });
	await player.target("near");
	await player.attack("Pistol");
	player.says(".dps-bridge-panel .dps-bridge-impossible", "No line of sight.");
	assert.ok(player.one(".dps-bridge-label").classList.contains("dps-bridge-impossible"));
	assert.deepEqual(summary(await player.roll()), [[0, {}]]);
	await player.attack("Pistol");
	await mark(gm, "wall", "w", "cover", "Half cover");
	await gm.set("cover", "true");
	player.panelSays("half cover (−2); seen");
	assert.deepEqual(summary(await player.roll()), [[0, { "Cover (hard)": -2 }]]);
});

test("a friend is in the line of fire until she drops", async t => {
	const data = rangeScene({ darkness: 0 });
	data.tokens[1].disposition = 1;
	const { gm, player } = await play(t, "twodsix", { scenes: [data], settings: ours({ creatureCover: "true" }) });
	await player.target("orc");
	await player.attack("Pistol");
	player.panelSays("half cover (−2), a creature is in the way; seen; a friend is in the line");
	await gm.setStatuses("near", "prone");
	assert.doesNotMatch(player.one(".dps-bridge-panel").textContent, /friend/);
	assert.deepEqual(summary(await player.roll()), [[-2, {}]]);
});

test("a roof is laid and taken away", async t => {
	const { gm, player } = await play(t, "other");
	const roof = { _id: "roof", x: 0, y: 0, width: 4000, height: 900, elevation: 3, restrictions: { light: true } };
	await gm.update("tokens", "ann", { elevation: 3 });
	await gm.run(({ canvas }) => canvas.scene.add("Tile", roof));
	assert.equal((await player.ask()).sight.why, "wall");
	await gm.update("tiles", "roof", { "restrictions.light": false });
	assert.equal((await player.ask()).sight.why, "light");
});
