/** Placing templates, in the form that each version of Foundry has. Cells are 100 pixels. */
import { scene, token, wall } from "./worlds.js";

/**
 * In daylight. Ann looks east at two orcs and her friend Bo. The ogre stands among them, behind a wall in the south.
 * A blast of 3 cells about `AMONG_THEM` holds those four.
 */
export const courtyard = ({ tokens = [], walls = [], ...more } = {}) =>
	scene(
		[
			token("ann", 0, 5),
			token("orc", 10, 5),
			token("orc-2", 11, 4, { name: "Orc" }),
			token("bo", 9, 3, { disposition: 1, actorId: "near" }),
			token("ogre", 10, 7, { actorId: "far" }),
			...tokens,
		],
		{ darkness: 0, tokenVision: false, walls: [wall("south", [900, 680, 1400, 680]), ...walls], ...more }
	);
export const AMONG_THEM = { x: 1000, y: 500 };

/** The data of a circle with a radius in cells, on a scene with cells of `cell` units. */
export const circle = (version, cells, more, cell = 1) =>
	version < 14
		? { t: "circle", distance: cells * cell, ...more }
		: { shapes: [{ type: "circle", x: 0, y: 0, radius: cells * 100 }], ...more };

export const begin = (seat, data) =>
	seat.run(({ standIn, structuredClone }) => standIn.beginPlacing(structuredClone(data)));
export const point = (seat, place) => seat.run(({ standIn }) => standIn.point(place));
export const confirm = seat => seat.run(({ standIn }) => standIn.confirmPlacing());

export async function placeAt(seat, place) {
	await point(seat, place);
	await confirm(seat);
}

export async function drawAt(seat, data, place = AMONG_THEM) {
	await begin(seat, data);
	await placeAt(seat, place);
}

export const lineOf = seat => seat.texts("#dps-bridge-area")[0];
export const targetsOf = seat => [...seat.window.game.user.targets].map(target => target.id).sort();
export const cardsOf = seat => seat.texts("#chat .dps-bridge-card");

/** The scene's templates, which are regions from Foundry 14 on. */
export const templatesOf = ({ canvas, game }) =>
	canvas.scene[game.release.generation < 14 ? "templates" : "regions"].contents;
