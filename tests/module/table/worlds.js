/** The scenes and the world of tests/foundry/game.py. Cells are 100 pixels, and 1 m unless a scene says otherwise. */
import { readFileSync } from "node:fs";

export const STOCK = JSON.parse(readFileSync(new URL("../../foundry/page/world.json", import.meta.url)));

export const VERSIONS = [12, 13, 14];

/** For something in which Foundry's versions differ. The one between is that of all other tests. */
export const OLDEST_AND_NEWEST = [12, 14];

export const MARKUP = "<img src=x onerror=window.hacked=1>";

/** The module's settings, by their full keys. */
export const ours = settings =>
	Object.fromEntries(Object.entries(settings).map(([key, value]) => [`dps-bridge.${key}`, value]));

/** Settings that put house rules of the world in use. */
export const houseRules = (text, more) => ours({ ruleset: "ours", houseRules: [{ name: "ours", text }], ...more });

export const rectangle = (x, y, width, height) => ({ type: "rectangle", x, y, width, height });

/** A region with a darkness level of its own. */
export const shade = (_id, shapes, modifier, more) => ({
	_id,
	shapes,
	behaviors: [{ _id: "b", type: "adjustDarknessLevel", system: { mode: 0, modifier } }],
	...more,
});

export const token = (_id, column, row, more) => ({
	_id,
	name: _id[0].toUpperCase() + _id.slice(1),
	x: column * 100,
	y: row * 100,
	displayName: 50,
	disposition: _id.startsWith("ann") ? 1 : -1,
	...more,
});

export const wall = (_id, c, more) => ({ _id, c, ...more });

export const lamp = (_id, x, y, config) => ({ _id, x, y, config });

/** A wall that stops neither sight nor light, and is marked as cover. */
export const crate = (c, cover = "half") =>
	wall("crate", c, { sight: 0, light: 0, flags: { "dps-bridge": { cover } } });

export const scene = (tokens, { darkness = 1, grid, ...more } = {}) => ({
	_id: "s",
	name: "Test",
	grid: { type: 1, size: 100, distance: 1, units: "m", ...grid },
	environment: { darknessLevel: darkness },
	tokens,
	...more,
});

/** Ann looks east at targets 8, 30 and 70 m away. Only the one at 30 is lit, and so the only one that she sees. */
export const rangeScene = more =>
	scene([token("ann", 2, 5), token("near", 10, 5), token("orc", 32, 5), token("far", 72, 5)], {
		darkness: 0.8,
		walls: [wall("door", [3400, 400, 3400, 700], { door: 1, ds: 1 })],
		lights: [lamp("lamp", 3650, 550, { bright: 2, dim: 6 })],
		...more,
	});

/** Ann looks east at enemies 30, 150 and 350 ft away. The nearest stands out of the line to the others. */
export const yard = ({ darkness = 0, ...more } = {}) =>
	scene([token("ann", 2, 5), token("near", 8, 8), token("orc", 32, 5), token("far", 72, 20)], {
		darkness,
		grid: { distance: 5, units: "ft" },
		tokenVision: Boolean(darkness),
		...more,
	});

/** A started combat of these tokens, in which it is the first one's turn. */
export function combat(...order) {
	const combatants = order.map((name, n) => ({ _id: `c-${name}`, sceneId: "s", tokenId: name, initiative: -n }));
	return [{ _id: "fight", round: 1, turn: 0, combatants }];
}

/** The token `ann` belongs to the user `player`, and the others to nobody. */
export function world(system, { version = 13, scenes = [rangeScene()], settings, items = [], actors = [], ...more }) {
	const withActor = doc => ({ actorId: doc._id.split("-")[0], ...doc });
	const owned = [...STOCK.items[system], ...items].map(item => ({ _id: item.name, ...item }));
	return {
		id: "world",
		moduleUrl: new URL("../../../foundry-module/", import.meta.url).href,
		system,
		version,
		modules: [],
		combats: [],
		users: [
			...["gm", "gm2", "other"].map(id => ({ id, isGM: id.startsWith("gm") })),
			{ id: "player", isGM: false, character: "ann" },
		],
		settings: { ...STOCK.settings, ...settings },
		scenes: scenes.map((data, place) => ({ ...data, tokens: data.tokens.map(withActor), active: place === 0 })),
		actors: [
			{ _id: "ann", name: "Ann", owners: ["player"], items: owned },
			...["orc", "near", "far"].map(_id => ({ _id })),
			...actors,
		],
		...more,
	};
}
