/** An area on the canvas: the cells that it fills, a mark on each token inside, the best places, and one line. */
import { showFloats } from "../display/floats.js";
import { PictureHolder, centreOf, boxOf, ringAround, tokenBoxes } from "../display/picture.js";
import { zonesOf } from "../display/zones.js";
import { make } from "../foundry/dom.js";
import { on } from "../foundry/hooks.js";
import { signed } from "../foundry/i18n.js";
import { isOutOfRange, lineOf, livingSpared } from "./words.js";

/** @typedef {import("./effect.js").AreaEffect} AreaEffect */

const FILLED = { colour: "#ffb52e", opacity: 0.2 };
/** A friend and one who is spared have a sign too, so that none needs colour vision. */
const COLOURS = { caught: "#ff7417", friend: "#6fd3ff", spared: "#a0a4ac", star: "#ffe95c" };
/** A longer name of a ring cannot be read by a token, and is only in the line. */
const LONGEST_SIGN = 6;

const line = make("div", { id: "dps-bridge-area" });
line.setAttribute("aria-live", "polite");
/** It lies over the field of fire. The line is of use without it, so a fault only goes to the console. */
const picture = new PictureHolder(error => console.warn("DPS Bridge | An area could not be drawn:", error), {
	name: "dps-bridge-area",
	zIndex: 1,
});

/**
 * @param {AreaAnswer} answer
 * @param {Scene} scene
 * @returns {{token: TokenDocument, sign: string, colour: string}[]}
 */
function marksOf(answer, scene) {
	const marks = answer.caught.flatMap(({ token, side, dead, ring, saveBonus }) => {
		const detail = (ring && ring.length <= LONGEST_SIGN && ring) || (saveBonus ? signed(saveBonus) : "");
		if (side === "friend") return { token, sign: `! ${detail}`.trim(), colour: COLOURS.friend };
		return dead ? [] : { token, sign: detail, colour: COLOURS.caught };
	});
	const shielded = livingSpared(answer, scene).map(({ token }) => ({ token, sign: "✕", colour: COLOURS.spared }));
	return [...marks, ...shielded].flatMap(mark => {
		const token = scene.tokens.get(mark.token);
		return token?.object ? { ...mark, token } : [];
	});
}

/**
 * @param {AreaEffect} effect
 * @param {AreaAnswer|undefined} answer
 * @param {Aim[]} best
 * @returns {Drawing}
 */
function drawingOf(effect, answer, best) {
	const cells = (answer?.cells ?? []).map(([x, y]) => ({ x, y }));
	const filled = { sign: "", tint: FILLED, isUnsigned: true, cells };
	const { patches } = zonesOf([filled], effect.scene.grid, { focus: cells[0], tokens: tokenBoxes() });
	const marks = answer && !effect.isHarmless ? marksOf(answer, effect.scene) : [];
	const signs = marks.flatMap(({ token, sign: text }) => {
		const box = boxOf(token);
		return text ? { ...centreOf(box), text } : [];
	});
	const stars = best.map(aim => ({ ...effect.starFor(aim), text: `★${aim.foes}`, colour: COLOURS.star }));
	return { patches, rings: marks.map(({ token, colour }) => ringAround(token, colour)), signs: [...signs, ...stars] };
}

/**
 * The box around an area's cells, or around the cell at its origin.
 * @param {AreaEffect} effect
 * @param {[number, number][]} cells
 * @returns {Rect}
 */
function spaceOf({ areas: [{ x = 0, y = 0 }], scene }, cells) {
	const [places, { size }] = [cells.length ? cells : [[x, y]], scene.grid];
	const [[left, right], [top, bottom]] = [0, 1].map(axis =>
		[Math.min, Math.max].map(end => places.reduce((found, place) => end(found, place[axis]), places[0][axis]))
	);
	return { x: left - size / 2, y: top - size * 0.7, width: right - left + size, height: bottom - top + size * 1.2 };
}

/**
 * @param {AreaEffect} effect
 * @param {AreaAnswer|string} outcome its answer, or why it has none
 * @param {Aim[]} [best]
 */
export function showArea(effect, outcome, best = []) {
	const answer = typeof outcome === "string" ? undefined : outcome;
	picture.draw(drawingOf(effect, answer, best), effect.scene);
	line.textContent = answer ? lineOf(answer, effect) : String(outcome);
	const hurtsFriend = !effect.isHarmless && answer?.caught.some(one => one.side === "friend");
	line.classList.toggle("dps-bridge-impossible", Boolean(hurtsFriend || (answer && isOutOfRange(answer))));
	const space = spaceOf(effect, answer?.cells ?? []);
	showFloats("area", [{ element: line, space: () => space }]);
}

export function hideArea() {
	picture.erase();
	showFloats("area", []);
}

export function startView() {
	on("canvasTearDown", hideArea);
}
