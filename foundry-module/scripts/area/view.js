/** An area on the canvas: the cells that it fills, a mark on each token inside, the best places, and one line. */
import { PictureHolder } from "../display/picture.js";
import { make } from "../foundry/dom.js";
import { on } from "../foundry/hooks.js";
import { signed } from "../foundry/i18n.js";
import { spaceOf } from "./effect.js";
import { isOutOfRange, lineOf, livingSpared } from "./words.js";

/** @typedef {import("./effect.js").AreaEffect} AreaEffect */
/** @typedef {import("../display/picture.js").Grade} Grade */
/** @typedef {{x: number, y: number}} Point */

/** Each has a sign too, so that none needs colour vision. */
const COLOURS = {
	filled: "#ffb84d40",
	caught: "#ff8c1a80",
	friend: "#e0102ab0",
	spared: "#30343c90",
	star: "#fff27a50",
};
/** A longer name of a ring cannot be read on a cell, and is only in the line. */
const LONGEST_SIGN = 6;
/** The line's distance from the edge of the window, in pixels. */
const MARGIN = 8;

const line = make("div", { id: "dps-bridge-area" });
line.setAttribute("aria-live", "polite");
/**
 * The place on the scene above which the line stands.
 * @type {Point}
 */
let anchor = { x: 0, y: 0 };
/** It lies over the field of fire. The line is of use without it, so a fault only goes to the console. */
const picture = new PictureHolder(error => console.warn("DPS Bridge | An area could not be drawn:", error), {
	name: "dps-bridge-area",
	zIndex: 1,
});

/**
 * @param {AreaAnswer} answer
 * @param {Scene} scene
 * @returns {{token: string, sign: string, colour: string}[]}
 */
function marksOf(answer, scene) {
	const marks = answer.caught.flatMap(({ token, side, dead, ring, saveBonus }) => {
		const detail = (ring && ring.length <= LONGEST_SIGN && ring) || (saveBonus ? signed(saveBonus) : "");
		if (side === "friend") return { token, sign: `! ${detail}`.trim(), colour: COLOURS.friend };
		return dead ? [] : { token, sign: detail || "•", colour: COLOURS.caught };
	});
	const shielded = livingSpared(answer, scene).map(({ token }) => ({ token, sign: "✕", colour: COLOURS.spared }));
	return [...marks, ...shielded].filter(({ token }) => scene.tokens.get(token)?.object);
}

/**
 * @param {AreaEffect} effect
 * @param {AreaAnswer|undefined} answer
 * @param {Aim[]} best
 * @returns {Grade[]} each is drawn over those before it
 */
function gradesOf(effect, answer, best) {
	/** @type {Map<string, Grade>} */
	const grades = new Map();
	/** @type {(sign: string, colour: string, place: Point) => void} */
	function add(sign, colour, { x, y }) {
		const grade = grades.get(sign + colour) ?? { sign, colour, isBest: colour === COLOURS.star, cells: [] };
		grades.set(sign + colour, grade);
		grade.cells.push({ x, y });
	}
	for (const [x, y] of answer?.cells ?? []) add("", COLOURS.filled, { x, y });
	for (const { token, sign, colour } of answer && !effect.isHarmless ? marksOf(answer, effect.scene) : []) {
		add(sign, colour, /** @type {Point} */ (spaceOf(/** @type {TokenDocument} */ (effect.scene.tokens.get(token)))));
	}
	for (const aim of best) add(String(aim.foes), COLOURS.star, effect.starFor(aim));
	return [...grades.values()];
}

function placeLine() {
	if (!line.isConnected || !canvas.stage) return;
	const { x, y } = canvas.stage.toGlobal(anchor);
	/** @type {(start: number, length: number, room: number) => string} */
	const within = (start, length, room) => `${Math.max(MARGIN, Math.min(start, room - length - MARGIN))}px`;
	const [width, height] = [line.offsetWidth, line.offsetHeight];
	Object.assign(line.style, {
		left: within(x - width / 2, width, innerWidth),
		top: within(y - height, height, innerHeight),
	});
}

/**
 * The middle of the top edge of an area's cells, or of the cell at its origin.
 * @param {AreaEffect} effect
 * @param {[number, number][]} cells
 */
function topOf({ areas: [{ x = 0, y = 0 }], scene }, cells) {
	const places = cells.length ? cells : [[x, y]];
	const middle = places.reduce((sum, [across]) => sum + across, 0) / places.length;
	return { x: middle, y: places.reduce((top, [, down]) => Math.min(top, down), Infinity) - scene.grid.size * 0.6 };
}

/**
 * @param {AreaEffect} effect
 * @param {AreaAnswer|string} outcome its answer, or why it has none
 * @param {Aim[]} [best]
 */
export function showArea(effect, outcome, best = []) {
	const answer = typeof outcome === "string" ? undefined : outcome;
	picture.draw(gradesOf(effect, answer, best), effect.scene);
	line.textContent = answer ? lineOf(answer, effect) : String(outcome);
	const hurtsFriend = !effect.isHarmless && answer?.caught.some(one => one.side === "friend");
	line.classList.toggle("dps-bridge-impossible", Boolean(hurtsFriend || (answer && isOutOfRange(answer))));
	anchor = topOf(effect, answer?.cells ?? []);
	if (!line.isConnected) document.body.append(line);
	placeLine();
}

export function hideArea() {
	picture.erase();
	line.remove();
}

export function startView() {
	on("canvasPan", placeLine);
	on("canvasTearDown", hideArea);
}
