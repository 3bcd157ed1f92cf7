/** Staying connected, what reaches the engine, and who answers. */
import assert from "node:assert/strict";
import test from "node:test";

import { emptyTable, play } from "./table/table.js";
import { rangeScene, rectangle, scene, shade, token } from "./table/worlds.js";

const distance = async seat => (await seat.ask()).distance;

test("after a refused change no stale answer gets through", async t => {
	const { gm, player } = await play(t, "twodsix");
	const answer = await gm.run(async ({ canvas, game }) => {
		await canvas.scene.tokens.get("orc").update({ x: 1e9 });
		return game.modules
			.get("dps-bridge")
			.api.measure({ from: "ann", to: "orc" })
			.catch(error => error.code);
	});
	assert.equal(answer, "invalid");
	assert.equal(player.state, "sceneRefused");
	gm.says("#notifications", "scene.tokens.2.x");
	await gm.update("tokens", "orc", { x: 700 });
	await gm.wait(300);
	assert.equal(player.state, "connected");
	assert.equal(await distance(player), 5);
});

test("a refusal is in the user's language", async t => {
	const { gm } = await play(t, "twodsix", { lang: "de" });
	await gm.update("tokens", "orc", { x: 1e9 });
	await gm.wait(300);
	gm.says("#notifications", "„scene.tokens.2.x“ darf höchstens 10.000.000 sein.");
});

test("a request does not wait for the timers of a background tab", async t => {
	const { gm, player } = await play(t, "twodsix");
	gm.window.setTimeout = () => 0;
	await gm.update("tokens", "orc", { x: 3300 });
	await gm.update("walls", "door", { ds: 0 });
	const target = await player.ask();
	assert.deepEqual([target.distance, target.light.source], [31, "none"]);
});

test("every kind of change reaches the server", async t => {
	const scenes = [rangeScene({ levels: [{ _id: "ground" }] })];
	const { gm, player, server } = await play(t, "other", { version: 14, scenes });
	const { scene } = gm.window.canvas;
	for (const [change, expected] of [
		[() => scene.add("Region", shade("gloom", [rectangle(3000, 0, 1000, 1000)], 0.3)), [30, 0.3, "dim"]],
		[() => [...scene.regions.get("gloom").behaviors][0].update({ "system.modifier": 0.6 }), [30, 0.6, "dim"]],
		[() => scene.regions.get("gloom").delete(), [30, 0.8, "dim"]],
		[() => scene.add("Level", { _id: "attic", elevation: { bottom: 20, top: 40 } }), [30, 0.8, "dim"]],
		[() => scene.lights.get("lamp").update({ levels: ["attic"] }), [30, 0.8, "none"]],
		[() => scene.levels.get("ground").update({ "visibility.levels": ["attic"] }), [30, 0.8, "dim"]],
		[() => scene.update({ lights: [], "grid.distance": 2 }), [60, 0.8, "none"]],
		[() => scene.tokens.get("orc").update({ y: 1500 }), [60, 0.8, "none"]],
		[({ game }) => game.settings.set("core", "gridDiagonals", 3), [80, 0.8, "none"]],
	]) {
		await gm.run(change);
		const { distance, light } = await player.ask();
		assert.deepEqual([distance, light.darkness, light.source], expected, String(change));
	}
	await gm.run(() => scene.tokens.get("orc").delete());
	assert.match(await player.ask(), /expected a token/);
	await gm.wait(300);
	assert.equal(server.received("change").at(-1).delete, "orc");
});

test("Foundry's outline stands in for a shape that follows the grid", async t => {
	const hole = { points: [900, 400, 1200, 400, 1200, 700, 900, 700], isHole: true, children: [] };
	const polygonTree = { children: [{ points: [0, 0, 4000, 0, 4000, 900, 0, 900], isHole: false, children: [hole] }] };
	const regions = [shade("gloom", [{ type: "grid", offsets: [{ i: 5, j: 32 }] }], 0.3, { polygonTree })];
	const { player } = await play(t, "other", { version: 14, scenes: [rangeScene({ regions })] });
	assert.equal((await player.ask()).light.darkness, 0.3);
	assert.equal((await player.ask({ to: "near" })).light.darkness, 0.8);
});

async function assertAskedOnce({ player, server }) {
	const before = server.received("measure").length;
	assert.equal(await distance(player), 30);
	assert.equal(server.received("measure").length, before + 1);
}

test("of two tabs of one GM one answers, and the other when that one dies silently", async t => {
	const table = await play(t, "twodsix");
	const tab = await table.join("gm");
	assert.equal(table.server.connectionCount, 2);
	await assertAskedOnce(table);
	assert.equal(await distance(tab), 30);
	table.gm.window.game.socket.emit = () => {};
	table.pauseMs = 3000;
	assert.equal(await table.player.ask(), "slow");
	await assertAskedOnce(table);
});

test("a GM without the key is served by the other", async t => {
	const table = emptyTable(t, "twodsix");
	const keyless = await table.join("gm", "en", { hasKey: false });
	const keyed = await table.join("gm2");
	table.player = await table.join("player");
	await keyed.set("connection", table.server.string);
	assert.equal(keyless.state, "borrowed");
	await assertAskedOnce(table);
	assert.equal(await distance(keyless), 30);
});

test("a GM without the key is told so", async t => {
	const second = await (await play(t, "twodsix")).join("gm2");
	assert.deepEqual(second.texts("#dps-bridge-status"), ["DPS: not set up; using another GM's link"]);
	assert.equal(await second.call("status"), "connected");
	await second.openWindow();
	second.toolSays("py run.py serve");
});

test("a GM who views another scene answers for the player's", async t => {
	const cellar = scene([token("ann", 0, 0), token("orc", 3, 0)], { _id: "cellar" });
	const { gm, player } = await play(t, "twodsix", { scenes: [rangeScene(), cellar] });
	await player.run(({ canvas, game }) => canvas.show(game.scenes.get("cellar")));
	assert.equal(await distance(player), 3);
	await gm.run(({ game }) => game.scenes.get("cellar").tokens.get("orc").update({ x: 600 }));
	assert.deepEqual([await distance(player), await distance(gm)], [6, 30]);
});
