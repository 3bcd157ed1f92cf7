/** Mongoose Traveller's attack dialog. */
import assert from "node:assert/strict";
import test from "node:test";

import { includes, play } from "./table/table.js";
import { crate, houseRules, rangeScene } from "./table/worlds.js";

const difficulty = seat => seat.field("difficulty").value;

test("range, light and cover are rolled", async t => {
	const { player, server } = await play(t, "mgt2e", {
		scenes: [rangeScene({ walls: [crate([3000, 0, 3000, 1000])] })],
	});
	await player.target("orc");
	await player.attack("Pistol");
	player.panelSays("30 m, long (−2); dim (−1), lit by a lamp; half cover (−2)");
	player.panelSays("Attack adds −3 to the DM above.");
	await player.fill(player.field("dm"), 2);
	assert.deepEqual(await player.roll(), [{ range: -2, dm: 2 - 3 }]);
	player.says(".dps-bridge-label", " · −5");
	includes(server.replay(), "no differences");
});

test("the list follows the target, and out of range is marked", async t => {
	const { player } = await play(t, "mgt2e", { scenes: [rangeScene({ darkness: 0 })] });
	await player.attack("Pistol");
	await player.type(player.one(".dps-bridge-panel .dps-bridge-distance"), 4);
	assert.equal(difficulty(player), "+1");
	for (const [names, value] of [
		[["far"], "-4"],
		[["near"], "+0"],
		[["near", "orc"], "-2"],
	]) {
		await player.target(...names);
		assert.equal(difficulty(player), value);
		assert.equal(player.all(".dps-bridge-panel .dps-bridge-impossible").length, Number(names.includes("far")));
	}
	player.panelSays("The roll takes the worst of these: −2.");
	assert.deepEqual(await player.roll(), [{ range: -2, dm: 0 }]);
});

test("a parry gets nothing of what an attack gets", async t => {
	const { player } = await play(t, "mgt2e");
	await player.target("near");
	for (const [action, rolled] of Object.entries({ parry: { dm: 0, parry: true }, roll: { dm: -2, range: 0 } })) {
		await player.attack("Blade");
		player.panelSays("dark (−2)");
		assert.deepEqual(await player.roll(action), [rolled]);
	}
});

test("house rules and heat are added, and the user has the last word", async t => {
	const settings = houseRules('extends = "mgt2e"\nbands.long.modifier = -3', { heat: true });
	const { gm, player } = await play(t, "mgt2e", { settings });
	await gm.update("tokens", "ann", { "flags.dps-bridge.heat": 40 });
	await player.target("orc");
	await player.attack("Pistol");
	const offered = player.texts(".dps-bridge-panel .dps-bridge-fields label").map(text => text.trim());
	assert.deepEqual(offered, ["House rule: range −1", "Light −1", "Heat −2"]);
	assert.equal(difficulty(player), "-2");
	await player.tick(player.labelled("Light", player.one(".dps-bridge-panel")), false);
	await player.enter(player.field("difficulty"), "+1");
	await gm.update("tokens", "orc", { x: 3100 });
	player.panelSays("29 m");
	assert.deepEqual(await player.roll(), [{ range: 1, dm: -2 }]);
});

test("the system's own values return when the engine has gone and the target moves", async t => {
	const { gm, player } = await play(t, "mgt2e");
	await player.target("orc");
	await player.attack("Pistol");
	assert.equal(difficulty(player), "-2");
	await gm.set("connection", "");
	await gm.update("tokens", "orc", { x: 3100 });
	player.panelSays("The system's own values apply.");
	assert.deepEqual(await player.roll(), [{ range: 0, dm: 0 }]);
});

test("a vehicle's weapon reaches kilometres, and a spacecraft's is left alone", async t => {
	const weapon = scale => ({ name: scale, type: "weapon", system: { weapon: { range: "1", scale } } });
	const items = ["vehicle", "spacecraft"].map(weapon);
	const { player } = await play(t, "mgt2e", { scenes: [rangeScene({ darkness: 0 })], items });
	await player.target("far");
	await player.attack("vehicle");
	assert.equal(difficulty(player), "+1");
	assert.equal((await player.roll()).length, 1);
	await player.attack("spacecraft");
	assert.equal(difficulty(player), "+0");
	player.lacks(".dps-bridge-panel");
});
