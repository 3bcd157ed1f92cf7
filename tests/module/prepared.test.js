/** What the module sends where a game system changes a value in prepared data alone, and the senses of a token. */
import assert from "node:assert/strict";
import test from "node:test";

import { play, testOn } from "./table/table.js";
import { OLDEST_AND_NEWEST, VERSIONS, rangeScene, scene, token } from "./table/worlds.js";

/** Has each browser prepare its scenes anew, in a game system's way. No hook of a document tells of it. */
async function prepareScenes({ seats }, prepare) {
	for (const { window } of seats) {
		window.CONFIG.Scene.prepare = prepare;
		for (const one of window.game.scenes) one.prepare();
	}
	for (const seat of seats) await seat.run(({ Hooks }) => Hooks.callAll("lightingRefresh"));
}

/** As in pf2e, with its rules for vision. */
function lightUp({ environment: { globalLight } }) {
	Object.assign(globalLight, { enabled: true, bright: true });
	globalLight.darkness.max = 0.85;
}

/** As in Crucible, whose tokens are sized in the small cells. */
function divideGrid({ grid }) {
	grid.size /= 5;
	grid.distance /= 5;
}

testOn(OLDEST_AND_NEWEST, "global light that a game system turns on and off counts at once", async (t, version) => {
	const table = await play(t, "twodsix", { version, scenes: [rangeScene({ lights: [] })] });
	const { gm, player } = table;
	await player.target("orc");
	await player.attack("Pistol");
	player.panelSays("unseen: unlit");
	await prepareScenes(table, lightUp);
	player.panelSays("Orc: 30 m, long (−2); bright");
	await gm.updateScene({ "environment.darknessLevel": 0.9 });
	player.panelSays("unseen: unlit");
	await gm.updateScene({ "environment.darknessLevel": 0.8 });
	player.panelSays("bright");
	await prepareScenes(table, undefined);
	player.panelSays("unseen: unlit");
});

test("a grid that a game system divides gives the sizes of tokens, and the cells of a field", async t => {
	const tokens = [token("ann", 2, 5, { width: 5, height: 5 }), token("orc", 8, 5, { width: 3, height: 3, y: 520 })];
	const table = await play(t, "other", { scenes: [scene(tokens, { darkness: 0, grid: { distance: 5 } })] });
	assert.equal((await table.player.ask()).distance, 25);
	await prepareScenes(table, divideGrid);
	assert.equal((await table.player.ask()).distance, 29);
	const { cells } = await table.gm.call("field", { from: "ann", radius: 1 });
	assert.deepEqual(new Set(cells.map(([x]) => x % 20)), new Set([10]));
});

testOn(OLDEST_AND_NEWEST, "the map stays where Foundry has it under a divided grid", async (t, version) => {
	// The padding of 210 pixels is rounded up to 300 by the stored grid, and would be to 220 by the divided one.
	const tokens = [token("ann", 3, 5), token("orc", 2.5, 5), token("far", 23.5, 5)];
	const table = await play(t, "other", { version, scenes: [scene(tokens, { width: 2100, padding: 0.1 })] });
	await prepareScenes(table, divideGrid);
	await table.gm.openTool("Check scene");
	table.gm.toolSays("Orc 260, 510");
	assert.doesNotMatch(table.gm.tool.textContent, /Far \d/);
});

test("the size of a legacy hex is converted once", async t => {
	const across = 50 * Math.sqrt(3);
	const tokens = [token("ann", 0, 0), token("orc", 0, 0, { x: 20 * across })];
	const scenes = [scene(tokens, { grid: { type: 2 }, flags: { core: { legacyHex: true } } })];
	const { gm } = await play(t, "other", { scenes });
	assert.equal(Math.round((await gm.ask()).distance), 20);
});

test("a fade of the darkness sends its end, and no step of it", async t => {
	const { gm, server } = await play(t, "other");
	gm.window.canvas.scene.environment.darknessLevel = 0.4;
	assert.equal((await gm.ask()).light.darkness, 0.8);
	assert.deepEqual(server.received("change"), []);
});

/** Ann's token as the engine was last told of it. */
async function reportOfAnn({ gm, server }) {
	await gm.ask();
	const docs = server.sent.flatMap(message => message.scene?.tokens ?? message.doc ?? []);
	return docs.findLast(doc => doc._id === "ann");
}

test("burrowing and being ethereal are sent, under a game system's own ids too", async t => {
	const table = await play(t, "other");
	await table.gm.setStatuses("ann", "burrow", "ethereal");
	assert.deepEqual((await reportOfAnn(table)).statuses, ["burrow", "ethereal"]);
	Object.assign(table.gm.window.CONFIG.specialStatusEffects, { BURROW: "burrowing", ETHEREAL: "phased" });
	for (const [own, sent] of Object.entries({ burrowing: "burrow", phased: "ethereal" })) {
		await table.gm.setStatuses("ann", own);
		assert.deepEqual((await reportOfAnn(table)).statuses, [sent]);
		assert.equal((await table.gm.ask({ from: "orc", to: "ann" })).sight.why, sent);
	}
});

testOn(VERSIONS, "the ordinary detection modes are sent when they are limited or off", async (t, version) => {
	const inItsForm = modes => (version < 14 ? Object.entries(modes).map(([id, mode]) => ({ id, ...mode })) : modes);
	const table = await play(t, "other", { version });
	const lightPerception = { enabled: true, range: 12 };
	await table.gm.update("tokens", "ann", { "sight.range": 6, detectionModes: inItsForm({ lightPerception }) });
	const limited = { lightPerception, basicSight: { enabled: true, range: 6 } };
	assert.deepEqual((await reportOfAnn(table)).detectionModes, inItsForm(limited));
	assert.equal((await table.gm.ask()).sight.why, "tooFar");

	const effect = { detectionModes: Object.keys(limited).map(id => ({ id, enabled: false, range: null })) };
	await table.gm.run(({ game }) => game.actors.get("ann").add("ActiveEffect", effect));
	const off = { enabled: false, range: null };
	assert.deepEqual((await reportOfAnn(table)).detectionModes, inItsForm({ lightPerception: off, basicSight: off }));
});
