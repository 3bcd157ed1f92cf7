/**
 * Random play around open dialogs. Whatever happens, label, dialog, dice and log have the same totals, a roll without
 * modifiers says so, and nothing lasts of an answer that is out of date or of an edit that was taken back.
 *
 * A game is described by: `system`; its `world`; the `weapon` and `how` it attacks; the `statuses` that tokens may get;
 * `edits`, further things that a user may do in its dialog; `roll`, which rolls; and `check`, which holds the dice
 * against the dialog's rows.
 */
import assert from "node:assert/strict";

import fc from "fast-check";

import { textOf } from "./table/seat.js";
import { play } from "./table/table.js";
import { VERSIONS } from "./table/worlds.js";

const RUNS = Math.ceil(Number(process.env.DPS_BRIDGE_FUZZ ?? 300) / 50);
const TARGETS = ["near", "orc", "far"];
/** Long enough for a lost request to be given up, and for a server to be found again. */
const RECOVERY_MS = 6000;

export const numberIn = text => Number(/[−+-]?\d+/.exec(text)[0].replace("−", "-"));

/** One of some things, by a number that does not depend on how many there are. */
export const pick = (things, which) => things[which % things.length];

/** The total in a text such as "−2, disadvantage". */
const totalIn = text => ({ text, total: numberIn(text), rollType: /(dis)?advantage/.exec(text)?.[0] ?? "normal" });

/** Each row of the dialog, with the total that it states; none where it has no answer. */
function rowsOf(seat) {
	return seat.rows.map(element => {
		const [text] = seat.texts(".dps-bridge-total b", element);
		const isImpossible = element.classList.contains("dps-bridge-impossible");
		const hasTarget = seat.all(".dps-bridge-reasons b", element).length > 0;
		return { hasTarget, isImpossible, ...(text && totalIn(text.replace(/^Total: |\.$/g, ""))) };
	});
}

const statedTotals = seat => rowsOf(seat).flatMap(row => row.text ?? []);

const click = (seat, selector, which) => {
	const element = pick(seat.all(selector), which);
	return element && seat.click(element);
};

/** Each takes the table and two small numbers. */
const EVENTS = {
	target: ({ player }, first, count) =>
		player.target(...[0, 1, 2].slice(0, count % 4).map(at => pick(TARGETS, first + at))),
	targetOne: ({ player }, which) => player.target(pick(TARGETS, which)),
	move: ({ gm }, which, where) => gm.update("tokens", pick(TARGETS, which), { x: pick([300, 900, 3300, 7200], where) }),
	moveAttacker: ({ gm }, where) => gm.update("tokens", "ann", { x: pick([200, 700, 2500], where) }),
	light: ({ gm }, level) => gm.updateScene({ "environment.darknessLevel": pick([0, 0.6, 0.8], level) }),
	heat: ({ gm }, level) => gm.update("tokens", "ann", { "flags.dps-bridge.heat": pick([0, 30, 60], level) }),
	tick: ({ player }, which) => click(player, ".dps-bridge-fields [type=checkbox]", which),
	undo: ({ player }, which) => click(player, ".dps-bridge-total button", which),
	line(table, state) {
		pick([table.server.kill, table.server.stall, table.server.start, table.server.start], state).call(table.server);
		return table.pause();
	},
	loseAnswer(table) {
		table.hub.loses = ({ type }) => type === "answer" && Boolean((table.hub.loses = () => false));
	},
};

const DICE_MARKS = { advantage: "▲", disadvantage: "▼" };

function assertLabelsAgree(player) {
	// The label of a shot that is not possible says that, and has no total.
	for (const { text } of rowsOf(player).filter(row => row.text && row.hasTarget && !row.isImpossible)) {
		const [total] = text.split(",");
		const isMarked = /advantage|critical/.test(text);
		const sign = (total === "0" && isMarked ? "" : total) + (DICE_MARKS[/\w*advantage/.exec(text)] ?? "");
		assert.ok(
			player.tips.some(tip => `${tip} `.includes(`${text} `)) &&
				player.labels.some(label => label.includes(` · ${sign}`)),
			`the dialog says ${text}, and the labels ${player.labels}, with the tips ${player.tips}`
		);
	}
}

/** Roll at once, whatever is under way. Returns the rows that had a total. */
async function rollAndCompare(table, game) {
	const { player, server } = table;
	const rows = rowsOf(player);
	const isAnswered = rows.some(row => row.text);
	const wasWarned = /own values apply/.test(player.panel) && player.window.game.user.targets.size > 0;
	const [notices, logged] = [player.notices.length, server.received("roll").length];
	const shown = game.read?.(player);
	const rolls = await game.roll(player);
	const totals = game.check(rows, rolls, shown);
	if (wasWarned) assert.match(player.notices.slice(notices).join(), /goes without the modifiers/);
	const inLog = server.received("roll").slice(logged);
	if (isAnswered && totals && table.isSound) {
		assert.deepEqual(
			inLog.flatMap(({ shots }) => shots.map(shot => shot.total)),
			totals
		);
	}
	return rows.filter(row => row.text);
}

async function recover(table) {
	table.server.start();
	table.hub.loses = () => false;
	await table.pause(RECOVERY_MS);
	Object.assign(table, { pauseMs: 400, isSound: true });
}

/** With all taken back, the dialog that has been through everything says what a new one says. */
async function assertNothingLasts(table, game) {
	const { player, gm } = table;
	while (player.all(".dps-bridge-total button").length) await click(player, ".dps-bridge-total button", 0);
	const targets = [...player.window.game.user.targets].map(token => token.id);
	assert.ok(statedTotals(player).length >= targets.length, textOf(player.find(".app")));
	await gm.target(...targets);
	await gm.attack(game.weapon, game.how);
	assert.deepEqual(statedTotals(player), statedTotals(gm));
	await game.roll(gm);
}

async function playRounds(t, game, { version, latencyMs, rounds }, seen) {
	const settings = { "dps-bridge.heat": true, ...game.world.settings };
	const table = await play(t, game.system, { ...game.world, version, settings });
	const { player, gm } = table;
	const setStatus = (_, who, which) => gm.setStatuses(pick(TARGETS, who), ...pick(game.statuses, which));
	const events = { ...EVENTS, setStatus, ...game.edits };
	table.hub.latencyMs = latencyMs;
	await recover(table);
	for (const { targets, steps, ending } of rounds) {
		await player.target(...targets);
		await player.attack(game.weapon, game.how);
		table.isSound = false;
		for (const [name, first, second, pauseMs] of steps) {
			table.pauseMs = pauseMs;
			await events[name](table, first, second);
			if (pauseMs) assertLabelsAgree(player);
		}
		table.pauseMs = 400;
		if (ending !== "at once") await recover(table);
		if (ending !== "at once") assertLabelsAgree(player);
		if (ending === "take back") await assertNothingLasts(table, game);
		const wasOverruled = /Overruled/.test(player.panel);
		const rows = await rollAndCompare(table, game);
		for (const { text } of rows) seen.add(text);
		for (const [name, holds] of Object.entries({ wasOverruled, several: rows.length > 1 })) if (holds) seen.add(name);
		await recover(table);
	}
	assert.deepEqual(table.errors, []);
}

/** @param {import("node:test").TestContext} t */
export async function playAtRandom(t, game) {
	const names = [...Object.keys(EVENTS), "setStatus", ...Object.keys(game.edits), ...Object.keys(game.edits)];
	const step = fc.tuple(fc.constantFrom(...names), fc.nat(11), fc.nat(11), fc.constantFrom(400, 100, 30, 0));
	const round = fc.record({
		targets: fc.shuffledSubarray(TARGETS, { minLength: 1 }),
		steps: fc.array(step, { maxLength: 12, size: "max" }),
		ending: fc.constantFrom("at once", "later", "take back"),
	});
	const evening = fc.record({
		version: fc.constantFrom(...VERSIONS),
		latencyMs: fc.constantFrom(0, 40, 150),
		rounds: fc.array(round, { minLength: 1, maxLength: 6, size: "max" }),
	});
	const seen = new Set();
	await fc.assert(
		fc.asyncProperty(evening, chosen => playRounds(t, game, chosen, seen)),
		{ seed: 22, numRuns: RUNS, unbiased: true, includeErrorInReport: true }
	);
	assert.ok(seen.has("wasOverruled") && seen.has("several") && seen.size > 6, `too little happened: ${[...seen]}`);
}
