/**
 * A game without a browser: the stand-in and the whole module in jsdom for a GM and a player, with the real engine.
 * Time is simulated, so a slow line or a hung server costs none, and each run is the same.
 */
import assert from "node:assert/strict";

import { Hub, Server } from "./network.js";
import { Seat } from "./seat.js";
import { openTab } from "./tab.js";
import { Time } from "./time.js";
import { world } from "./worlds.js";

class Table {
	/** How much time passes after each action. The usual pause is enough for an answer, and too short to give one up. */
	pauseMs = 100;
	time = new Time();
	server = new Server(this.time);
	errors = [];

	constructor(data) {
		this.world = data;
		this.hub = new Hub(data, this.time);
	}

	pause(ms = this.pauseMs) {
		return this.time.pass(ms);
	}

	/** Open a tab. The user `gm` has pasted the connection string before. */
	async join(user, lang = "en") {
		const storage = user === "gm" ? { "dps-bridge.connection": this.server.string } : {};
		const seat = new Seat(this, openTab(this, { user, lang, storage }));
		await this.pause(100);
		assert.deepEqual(this.errors, []);
		return seat;
	}
}

/**
 * Start a game for a test, with the options of `world`. No page may report an error.
 * @param {import("node:test").TestContext} t
 */
export async function play(t, system, { lang, ...options } = {}) {
	const table = new Table(world(system, options));
	t.after(() => assert.deepEqual(table.errors, []));
	table.gm = await table.join("gm", lang);
	table.player = await table.join("player", lang);
	return table;
}

/** Assert that a text holds another. */
export const includes = (text, part) => assert.ok(text.includes(part), `"${text}" lacks "${part}"`);
