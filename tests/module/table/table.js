/**
 * A game without a browser: the stand-in and the whole module in jsdom for a GM and a player, with the real engine.
 * Time is simulated, so a slow line or a hung server costs none, and each run is the same.
 */
import assert from "node:assert/strict";
import test from "node:test";

import { Hub, Server } from "./network.js";
import { Seat } from "./seat.js";
import { openTab } from "./tab.js";
import { Time } from "./time.js";
import { world } from "./worlds.js";

class Table {
	/** How much time passes after each action. The usual pause is enough for an answer, and too short to give one up. */
	pauseMs = 100;
	time = new Time();
	errors = [];
	seats = [];

	constructor(data, ruleFiles) {
		this.world = data;
		this.server = new Server(this.time, ruleFiles);
		this.hub = new Hub(data, this.time);
	}

	pause(ms = this.pauseMs) {
		return this.time.pass(ms);
	}

	/**
	 * Open a tab. As a rule, only the user `gm` has pasted the connection string before.
	 * `atReady` is given the page's globals once its game system is set up, before the module starts.
	 * `storage` has the settings that the browser keeps, by their full keys.
	 */
	async join(user, lang = "en", { hasKey = user === "gm", atReady, storage: kept } = {}) {
		const storage = { ...kept, ...(hasKey && { "dps-bridge.connection": this.server.string }) };
		const seat = new Seat(this, openTab(this, { user, lang, storage, atReady }));
		this.seats.push(seat);
		await this.pause(100);
		assert.deepEqual(this.errors, []);
		return seat;
	}
}

/**
 * A game that nobody has joined yet, with the options of `world` and the server's `ruleFiles`.
 * No page may report an error, and no name may become markup.
 * @param {import("node:test").TestContext} t
 */
export function emptyTable(t, system, { ruleFiles, ...options } = {}) {
	const table = new Table(world(system, options), ruleFiles);
	t.after(() => {
		assert.deepEqual(table.errors, []);
		for (const seat of table.seats) seat.lacks("[onerror]");
		for (const seat of table.seats) seat.window.close();
	});
	return table;
}

/** The same, with a GM and a player. */
export async function play(t, system, { lang, ...options } = {}) {
	const table = emptyTable(t, system, options);
	table.gm = await table.join("gm", lang);
	table.player = await table.join("player", lang);
	return table;
}

/** A test for each of some versions of Foundry. */
export function testOn(versions, title, body) {
	for (const version of versions) test(`${title}, on Foundry ${version}`, t => body(t, version));
}

export { includes } from "./seat.js";
