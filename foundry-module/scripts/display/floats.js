/** Texts that float over the canvas, each by a token or a place: labels, the line of a drag or an area, and tips. */
import { on } from "../foundry/hooks.js";
import { spread, stalkOf } from "./spread.js";
import { dock } from "./status.js";

/**
 * @typedef {object} Float
 * @property {HTMLElement} element
 * @property {() => Rect|undefined} space on the scene; undefined while it is not to be shown
 */

/** From the one that has the first choice of a place. */
const KINDS = /** @type {const} */ (["area", "drag", "labels", "tip", "cell"]);

const [MOST_DEPTH, PIXELS_PER_DEPTH] = [15, 15];

/** @type {Map<(typeof KINDS)[number], (Float & {width: number, height: number})[]>} */
const shown = new Map();
/** @type {Map<object, Rect[]>} by the picture that has them */
const signs = new Map();
let isPlacingDue = false;

/**
 * The space of a drawn token, if the user sees it.
 * @param {Token|null|undefined} token
 * @returns {Rect|undefined}
 */
export const spaceOfToken = token =>
	token?.visible ? { x: token.document.x, y: token.document.y, width: token.w, height: token.h } : undefined;

/** @param {Rect} space */
function onScreen({ x, y, width, height }) {
	// Unlike Foundry's own conversion, this does not wait for the next frame to be drawn.
	const stage = /** @type {PIXI.Container} */ (canvas.stage);
	const [start, end] = [stage.toGlobal({ x, y }), stage.toGlobal({ x: x + width, y: y + height })];
	return { x: start.x, y: start.y, width: end.x - start.x, height: end.y - start.y };
}

export function placeFloats() {
	isPlacingDue = false;
	const floats = KINDS.flatMap(kind => shown.get(kind) ?? []).flatMap(float => {
		const space = canvas.stage && float.space();
		float.element.hidden = !space;
		return space ? { ...float, anchor: onScreen(space) } : [];
	});
	if (!floats.length) return;
	const tokens = (canvas.tokens?.placeables ?? []).flatMap(token => spaceOfToken(token) ?? []);
	const onTheMap = [...tokens, ...[...signs.values()].flat()].map(onScreen);
	const others = { onTheMap, panels: [dock.getBoundingClientRect()] };
	spread(floats, { width: innerWidth, height: innerHeight }, others).forEach((box, at) => {
		const { element, anchor } = floats[at];
		element.style.visibility = box ? "" : "hidden";
		if (!box) return;
		const [start, end] = stalkOf(box, anchor);
		Object.assign(element.style, { left: `${box.x}px`, top: `${box.y}px` });
		const length = Math.hypot(end.x - start.x, end.y - start.y);
		const stalk = {
			depth: `${Math.min(MOST_DEPTH, Math.floor(length / PIXELS_PER_DEPTH))}`,
			left: `${start.x - box.x}px`,
			top: `${start.y - box.y}px`,
			length: `${length}px`,
			angle: `${Math.atan2(end.y - start.y, end.x - start.x)}rad`,
		};
		for (const [name, value] of Object.entries(stalk)) element.style.setProperty(`--stalk-${name}`, value);
	});
}

/**
 * Show some floats in place of those of their kind.
 * @param {(typeof KINDS)[number]} kind
 * @param {Float[]} floats
 */
export function showFloats(kind, floats) {
	const [last, elements] = [shown.get(kind) ?? [], floats.map(({ element }) => element)];
	if (!last.length && !floats.length) return;
	for (const { element } of last) if (!elements.includes(element)) element.remove();
	for (const element of elements) {
		element.classList.add("dps-bridge-float");
		element.hidden = false;
		if (!element.isConnected) document.body.append(element);
	}
	const sized = floats.map(float => ({
		...float,
		width: float.element.offsetWidth,
		height: float.element.offsetHeight,
	}));
	shown.set(kind, sized);
	placeFloats();
}

/**
 * Have floats keep off a picture's signs.
 * @param {object} picture
 * @param {Rect[]} spaces on the scene; none once the picture has gone
 */
export function keepOffSigns(picture, spaces) {
	if (!spaces.length) return void signs.delete(picture);
	signs.set(picture, spaces);
	return placeFloats();
}

export function startFloats() {
	on("canvasPan", placeFloats);
	addEventListener("resize", placeFloats);
	// Each token of a scene may be refreshed in one frame.
	on("refreshToken", () => {
		if (!isPlacingDue) Promise.resolve().then(placeFloats);
		isPlacingDue = true;
	});
	on("canvasTearDown", () => KINDS.forEach(kind => showFloats(kind, [])));
}
