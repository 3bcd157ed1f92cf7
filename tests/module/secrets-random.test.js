/**
 * For each kind of secret and each type of message that a player may send, the reply is the same with and without the
 * secret. The same thing in plain view has to change some reply, or the comparison would prove nothing.
 */
import assert from "node:assert/strict";
import test from "node:test";

import fc from "fast-check";

import { MESSAGES } from "../../foundry-module/scripts/link/messages.js";
import { play } from "./table/table.js";
import { lamp, rectangle, scene, shade, token, wall } from "./table/worlds.js";

const RUNS = Math.ceil(Number(process.env.DPS_BRIDGE_FUZZ ?? 300) / 75);
const TORCH = { bright: 10, dim: 20 };
const ARMS = [
	{ ruleset: "dnd5e", weapon: { range: "10/30" }, actor: { feats: ["packTactics"] } },
	{ ruleset: "d20", weapon: { increment: "10" } },
	{ ruleset: "twodsix", weapon: { range: "3/6" }, options: { cover: true, creatureCover: true } },
	{ ruleset: "dsa5", weapon: { reach: "2/4/9" }, options: { markedCover: true } },
].map(arms => ({ ...arms, options: { ...arms.options, conditions: true } }));
/** Ann's room around (1050, 1050): along the grid's lines, through the centres of cells, and at 45°. */
const ROOMS = [
	[700, 700, 1600, 700, 1600, 1400, 700, 1400],
	[750, 750, 1550, 750, 1550, 1350, 750, 1350],
	[1050, 450, 1650, 1050, 1050, 1650, 450, 1050],
];
/** In the room, beside Ann and on her line to the orc; and outside it. */
const [BETWEEN, OUTSIDE] = [
	[11, 10],
	[16, 12],
];

const creature = (place, more) => ({ tokens: [token("secret", ...place, more)] });
const withStatus = status => creature(BETWEEN, { actorId: status });
const lampAt = ([column, row], more) => ({
	lights: [{ ...lamp("secret", column * 100 + 50, row * 100 + 50, TORCH), ...more }],
});
const smokeAt = ([column, row], more) => ({
	regions: [
		{
			_id: "secret",
			shapes: [rectangle(column * 100 + 1, row * 100, 98, 100)],
			behaviors: [],
			flags: { "dps-bridge": { obscures: "heavy", cover: "half" } },
			...more,
		},
	],
});
const glowAt = ([column, row]) => ({
	regions: [shade("secret", [rectangle(column * 100 + 1, row * 100, 98, 100)], 0)],
});
const roof = hidden => ({
	tiles: [
		{ _id: "secret", x: 0, y: 0, width: 3000, height: 3000, elevation: 6, restrictions: { light: true }, hidden },
	],
});
const carrier = (name, disposition) => creature([12, 11], { name, disposition, light: TORCH });

/** What each adds to the scene as a secret, in plain view, and where it is not simply absent, without the secret. */
const SECRETS = {
	"a hidden token": { secret: creature(BETWEEN, { hidden: true, light: TORCH }), open: creature(BETWEEN) },
	"a hidden lamp": { secret: lampAt(BETWEEN, { hidden: true }), open: lampAt(BETWEEN) },
	"a hidden roof": { secret: roof(true), open: roof(false) },
	"hidden smoke": { secret: smokeAt(BETWEEN, { hidden: true }), open: smokeAt(BETWEEN) },
	"a secret door": { secret: { door: { door: 2 } }, open: { door: { door: 2, ds: 1 } } },
	"an invisible foe": { secret: withStatus("invisible"), open: creature(BETWEEN) },
	"a burrowing foe": { secret: withStatus("burrow"), open: creature(BETWEEN) },
	"an ethereal foe": { secret: withStatus("ethereal"), open: creature(BETWEEN) },
	"a friend in the dark": {
		secret: creature([12, 10], { disposition: 1 }),
		open: creature(BETWEEN, { disposition: 1 }),
	},
	"an invisible friend in melee": {
		secret: creature([14, 10], { disposition: 1, actorId: "invisible" }),
		open: creature([12, 10], { disposition: 1, light: TORCH }),
	},
	"a lamp behind a wall": { secret: lampAt(OUTSIDE), open: lampAt(BETWEEN) },
	"a torch behind a wall": { secret: creature(OUTSIDE, { light: TORCH }), open: creature([12, 11], { light: TORCH }) },
	"smoke behind a wall": { secret: smokeAt(OUTSIDE), open: smokeAt(BETWEEN) },
	"a glow behind a wall": { secret: glowAt(OUTSIDE), open: glowAt(BETWEEN) },
	"the name of a secret token": { without: carrier("Duke", -2), secret: carrier("Spy", -2), open: carrier("Spy", 0) },
	"the place of an invisible target": { secret: { ghost: { x: 1200, y: 900 } }, open: { ghost: { actorId: "orc" } } },
	"the place of a target behind a wall": {
		without: { ghost: { actorId: "orc", x: 1800, y: 900 } },
		secret: { ghost: { actorId: "orc", x: 1700, y: 1200, light: TORCH } },
		open: { ghost: { actorId: "orc" } },
	},
};

/** The room is dark but for three candles and a lamp high above. */
function roomWith(_id, { room, grid }, { tokens = [], lights = [], door, ghost, ...more } = {}) {
	const sides = [0, 2, 4, 6].map(at => wall(`w${at}`, [...room, ...room].slice(at, at + 4), at === 2 ? door : {}));
	const present = [
		token("ann", 10, 10),
		token("orc", 13, 10),
		token("ghost", 9, 9, { actorId: "invisible", ...ghost }),
	];
	const lamps = [
		lamp("on-the-orc", 1350, 1050, { bright: 0, dim: 3 }),
		lamp("between", 1150, 1050, { bright: 3, dim: 0 }),
		lamp("on-the-ghost", 950, 950, { bright: 3, dim: 0 }),
		{ ...lamp("above", 950, 1250, { bright: 0, dim: 8 }), elevation: 7 },
	];
	const documents = { walls: sides, lights: [...lamps, ...lights], ...more };
	return scene([...present, ...tokens], { _id, grid: { type: grid, distance: 5, units: "ft" }, ...documents });
}

/** What to ask of each type. A type that a player may send and that is missing here fails the test. */
const QUESTIONS = {
	measure: (arms, place) =>
		[{ purpose: "label" }, { forRoll: false }].flatMap(use =>
			[
				{ from: "ann", to: ["orc"] },
				{ from: "ann", to: ["ghost"] },
				{ from: { _id: "ann", ...place }, to: ["orc"] },
				{ from: { _id: "ann", ...place }, to: ["ghost"] },
				{ from: "ann", to: [place] },
			].map(tokens => ({ ...arms, ...use, ...tokens }))
		),
	field: arms =>
		[{ radius: 7 }, { radius: 2, against: "orc" }, { radius: 1, against: "ghost" }].map(extent => ({
			...arms,
			from: "ann",
			...extent,
		})),
	exposure: (arms, { x, y }) =>
		[{ radius: 3, path: [[x + 50, y + 50]], against: "orc" }, { by: ["ghost"] }].map(extent => ({
			...arms,
			from: "ann",
			...extent,
		})),
	area: (arms, place) =>
		[
			{ area: { shape: "sphere", size: 20, ...place } },
			{ area: { shape: "sphere", size: 15, spreads: true, ...place } },
			{ area: { shape: "emanation", size: 30 } },
			{ area: { shape: "cone", size: 30, toward: "ghost" } },
			{ area: { shape: "sphere", size: 10 }, aim: { range: 60 } },
		].map(asked => ({ ...arms, from: "ann", purpose: "label", ...asked })),
	rate: arms => [{ ...arms, distance: 15, units: "ft", from: "ann" }],
	heat: () => [{ heat: 40, guts: 3, weaponHeat: 10, sinking: 5, from: "ann" }],
	roll: () => [{ rollId: "r", from: "ann", shots: [{ token: "ghost", total: 0, rollType: "Normal", parts: [] }] }],
};

/** Send messages as the player's browser does, and return what it gets for each. */
async function send(player, messages) {
	const { received } = player.window.game.hub;
	const { tab } = received.findLast(({ data }) => data.type === "here").data;
	const start = received.length;
	await player.run(({ game }) =>
		messages.forEach((message, id) => game.socket.emit("module.dps-bridge", { type: "ask", tab, id, message }))
	);
	return messages.map((_, id) => received.slice(start).find(({ data }) => data.id === id).data);
}

/** A field's cells with their outcomes. Where its parts end goes by the engine's work, and is not shown to anybody. */
async function cellsOf(player, message, { cells, outcomes, resumeAt }) {
	const [next] = resumeAt ? await send(player, [{ ...message, resumeAt }]) : [];
	const further = next ? await cellsOf(player, message, next.reply) : [];
	return [...cells.map(([x, y, index]) => [x, y, outcomes[index]]), ...further];
}

async function repliesOn(player, sceneId, { arms, place }) {
	const types = Object.keys(MESSAGES).filter(type => MESSAGES[type].askedBy === "anyone");
	const messages = types.flatMap(type => QUESTIONS[type](arms, place).map(one => ({ ...one, type, scene: sceneId })));
	const replies = [];
	for (const [at, { reply, code, keys }] of (await send(player, messages)).entries()) {
		const message = messages[at];
		assert.ok(reply || keys?.cause === "outOfSight", `${JSON.stringify(message)} got ${code}`);
		const { watchers, provokes, atEnd, places } = reply ?? {};
		const cells = reply?.outcomes && (await cellsOf(player, message, reply));
		const content = cells ? [cells, watchers, provokes, atEnd, places] : { ...reply, id: undefined };
		replies.push(JSON.stringify([{ ...message, scene: undefined }, content, code, keys]));
	}
	return replies;
}

async function compare(t, setting, noticed) {
	const statuses = ["invisible", "burrow", "ethereal"];
	const actors = statuses.map(status => ({ _id: status, statuses: [status] }));
	const versions = Object.entries(SECRETS).flatMap(([kind, { without, secret, open }], at) => [
		{ kind, id: `without${at}`, added: without },
		{ kind, id: `secret${at}`, added: secret },
		{ kind, id: `open${at}`, added: open },
	]);
	const key = ({ added }) => JSON.stringify(added);
	const distinct = versions.filter(one => one === versions.find(other => key(other) === key(one)));
	const scenes = distinct.map(({ id, added }) => roomWith(id, setting, added));
	const { player } = await play(t, "twodsix", { version: 14, scenes, actors });
	const replies = new Map();
	for (const one of distinct) replies.set(key(one), await repliesOn(player, one.id, setting));
	for (const [kind, variants] of Object.entries(SECRETS)) {
		const [without, secret, open] = ["without", "secret", "open"].map(name =>
			replies.get(JSON.stringify(variants[name]))
		);
		secret.forEach((reply, at) => assert.equal(reply, without[at], `${kind} shows in ${reply.slice(0, 150)}`));
		if (String(open) !== String(without)) noticed.add(kind);
	}
}

test("no secret changes any reply to a player", async t => {
	const pixels = fc.integer({ min: 8, max: 12 }).map(cell => cell * 100);
	const place = fc.record({ x: pixels, y: pixels });
	const drawn = fc.sample(fc.record({ grid: fc.constantFrom(1, 1, 0, 2, 4), place }), { seed: 23, numRuns: RUNS });
	const noticed = new Set();
	for (const [run, chance] of drawn.entries()) {
		const grid = run < ROOMS.length ? 1 : chance.grid;
		await compare(t, { ...chance, grid, room: ROOMS[run % ROOMS.length], arms: ARMS[run % ARMS.length] }, noticed);
	}
	assert.deepEqual([...noticed].sort(), Object.keys(SECRETS).sort());
});
