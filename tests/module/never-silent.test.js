/** A roll gets its modifiers over a slow line, and says so where it goes without them. */
import assert from "node:assert/strict";
import test from "node:test";

import { includes, play } from "./table/table.js";
import { crate, yard } from "./table/worlds.js";

const WITHOUT = "This roll goes without the modifiers of DPS Bridge.";
const QUICKLY = { key: "normal" };
const outcomes = seat => seat.takeRolls().map(({ mode, parts }) => [mode, ...parts]);

/** A D&D 5e game whose player is 150 ms from the GM each way, and has targeted the orc behind its crate. */
async function farFromTheGM(t) {
	const table = await play(t, "dnd5e", { scenes: [yard({ walls: [crate([2000, 0, 2000, 700])] })] });
	table.hub.latencyMs = 150;
	await table.player.target("orc");
	await table.pause(300);
	return table;
}

test("over a slow line, a quick roll with any weapon at hand takes the label's answer at once", async t => {
	const table = await farFromTheGM(t);
	table.pauseMs = 0;
	for (const weapon of ["Shortbow", "Fire Bolt", "Shortbow"]) {
		await table.player.attack(weapon, QUICKLY);
		assert.deepEqual(outcomes(table.player), [["disadvantage", "-2[Cover]"]]);
	}
	await table.pause(400);
	assert.ok(!table.player.notices.join().includes(WITHOUT));
	assert.deepEqual([table.server.received("measure").length, table.server.received("roll").length], [3, 3]);
});

test("a quick roll right after a move does not take the old answer, and is told what it missed", async t => {
	const table = await farFromTheGM(t);
	const { gm, player } = table;
	table.pauseMs = 0;
	await gm.update("tokens", "orc", { x: 1000 });
	await player.attack("Shortbow", QUICKLY);
	await table.pause(299);
	assert.deepEqual(outcomes(player), [["normal"]]);
	includes(player.notices[0], WITHOUT);
	await table.pause(400);
	includes(player.notices[1], "The answer came after the roll. Orc: 0 (40 ft, normal range");
	assert.equal(table.server.received("roll")[0].unanswered, "slow");
});

for (const [system, weapon] of [
	["twodsix", "Pistol"],
	["dsa5", "Bow"],
	["mgt2e", "Pistol"],
]) {
	test(`${system}: a roll from a dialog that had no answer says so`, async t => {
		const { server, player } = await play(t, system);
		server.kill();
		await player.target("orc");
		await player.attack(weapon);
		assert.deepEqual(player.notices, []);
		await player.roll();
		assert.equal(player.notices.length, 1);
		includes(player.notices[0], `${WITHOUT} The server does not answer.`);
	});
}

test("a roll without a target has nothing to miss", async t => {
	const { server, player } = await play(t, "twodsix");
	server.kill();
	await player.attack("Pistol", { dialog: false });
	assert.deepEqual([player.takeRolls().length, player.notices], [1, []]);
});

test("everybody's light says that a hung server is slow, until it answers again", async t => {
	const table = await play(t, "twodsix");
	const { gm, player, server } = table;
	server.stall();
	await player.target("orc");
	for (let roll = 1; roll <= 4; roll++) {
		await player.attack("Pistol", { dialog: false });
		await table.pause(2000);
		assert.deepEqual([gm.state, player.state], ["slow", "slow"]);
		assert.equal(player.notices.filter(notice => notice.startsWith(WITHOUT)).length, roll);
	}
	server.start();
	await table.pause(100);
	assert.deepEqual([gm.state, player.state], ["connected", "connected"]);
});

test("a roll in the instant after a change is told if the change would have counted", async t => {
	const table = await play(t, "twodsix");
	const { gm, player, server } = table;
	await player.target("orc");
	for (const [mover, notices] of [
		["near", []],
		["orc", ["from just before the last change", "came after the roll. Target: −101 (68 m, out of range"]],
	]) {
		await player.attack("Pistol");
		server.stall();
		await gm.update("tokens", mover, { x: 7000 });
		assert.equal((await player.roll())[0].total, -3);
		server.start();
		await table.pause();
		assert.equal(player.notices.length, notices.length);
		notices.forEach((text, at) => includes(player.notices[at], text));
		assert.equal(server.received("roll").at(-1).unanswered, "outdated");
	}
});

test("the total of a late answer is the label's", async t => {
	const table = await farFromTheGM(t);
	table.pauseMs = 0;
	await table.gm.update("tokens", "orc", { x: 3100 });
	await table.player.attack("Shortbow", QUICKLY);
	await table.pause(700);
	includes(table.player.notices[1], "Orc: −2, disadvantage (145 ft");
	includes(table.player.labels[0], "−2▼");
});

test("a roll during an outage is logged afterwards, and an open dialog's request in the new log", async t => {
	const table = await play(t, "twodsix");
	const { player, server } = table;
	server.kill();
	await player.target("orc");
	await player.attack("Pistol", { dialog: false });
	await player.attack("Pistol");
	await player.target("near");
	server.start();
	await table.pause(6000);
	await player.roll();
	const logged = server.received("measure", "roll").map(({ to, shots }) => to ?? shots.map(shot => shot.total));
	assert.deepEqual(logged, [[-2], ["near"], [-2]]);
});

for (const [system, weapon, modifierIn] of [
	["twodsix", "Pistol", roll => roll.total],
	["dsa5", "Bow", roll => roll.value - 12],
	["mgt2e", "Pistol", roll => roll.dm + roll.range],
	["dnd5e", "Shortbow", roll => parseInt(roll.parts[0])],
]) {
	test(`${system}: heat counts without a target`, async t => {
		const { gm, player } = await play(t, system, { settings: { "dps-bridge.heat": true } });
		await gm.update("tokens", "ann", { "flags.dps-bridge.heat": 40 });
		await player.attack(weapon);
		assert.match(player.panel, /^heat 40 \(−2\)Total: −2\./);
		assert.equal(modifierIn((await player.roll(system === "dnd5e" ? "normal" : "roll"))[0]), -2);
	});
}
