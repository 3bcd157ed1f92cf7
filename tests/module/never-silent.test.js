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
