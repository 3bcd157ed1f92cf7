/** Which part of the map is shown: panning and zooming by mouse, trackpad, touch and keys. */
import { byId, onKeys } from "viewer/dom.js";

const SCALES = { least: 1e-4, most: 20 };
const ZOOM_STEP = 1.4;
const PAN_STEP = 80;
/** A wheel's notch of 100 pixels zooms by about 1.2. A trackpad's pinch comes as a wheel with Ctrl, in far smaller steps. */
const ZOOM_PER_PIXEL = { wheel: 0.0018, pinch: 0.01 };
const MOST_ZOOM_PER_EVENT = 0.35;
/** By a wheel event's `deltaMode`: pixels, lines, pages. */
const PIXELS_PER_DELTA = [1, 33, 400];

/** The layers whose dots are sized in screen pixels. Telling only them spares the rest of the map a new style. */
const KEEP_THEIR_SIZE = ["handles", "over-tokens"];

const map = byId("map");
const view = { x: 0, y: 0, scale: 1 };

/** Has the event `move`. */
export const camera = new EventTarget();

export const screenSize = () => /** @type {Point} */ ([map.clientWidth, map.clientHeight]);
export const scale = () => view.scale;

/** @type {(point: Point) => Point} */
export const toScreen = ([x, y]) => [view.x + x * view.scale, view.y + y * view.scale];

/** @type {(point: Point) => Point} */
const toMap = ([x, y]) => [(x - view.x) / view.scale, (y - view.y) / view.scale];

/** @type {(event: MouseEvent) => Point} */
function screenPointOf({ clientX, clientY }) {
	const { left, top } = map.getBoundingClientRect();
	return [clientX - left, clientY - top];
}

/** @param {MouseEvent} event */
export const mapPointOf = event => toMap(screenPointOf(event));

/** @returns {Point} */
const screenCentre = () => [map.clientWidth / 2, map.clientHeight / 2];
export const centreOfView = () => toMap(screenCentre());

/**
 * @param {Point} point of the map
 * @param {Point} onScreen where it is to be
 * @param {number} wanted scale
 */
function aim([x, y], onScreen, wanted = view.scale) {
	view.scale = Math.min(SCALES.most, Math.max(SCALES.least, wanted));
	Object.assign(view, { x: onScreen[0] - x * view.scale, y: onScreen[1] - y * view.scale });
	byId("camera").setAttribute("transform", `translate(${view.x} ${view.y}) scale(${view.scale})`);
	for (const id of KEEP_THEIR_SIZE) {
		byId(id).style.setProperty("--pixel", `${1 / view.scale}px`);
		byId(id).style.setProperty("--per-pixel", String(1 / view.scale));
	}
	camera.dispatchEvent(new Event("move"));
}

/**
 * @param {Point} point
 * @param {number} leastScale
 */
export const centreOn = (point, leastScale = 0) => aim(point, screenCentre(), Math.max(view.scale, leastScale));

/** @param {Point} point */
export function bringIntoView(point) {
	if (toScreen(point).some((at, axis) => at < 0 || at > screenSize()[axis])) centreOn(point);
}

/** @param {Box} box */
export function showBox([left, top, right, bottom]) {
	const fitting = Math.min(map.clientWidth / (right - left || 1), map.clientHeight / (bottom - top || 1));
	aim([(left + right) / 2, (top + bottom) / 2], screenCentre(), 0.95 * fitting);
}

/**
 * @param {number} factor
 * @param {Point} fixed the point on screen that stays put
 */
const zoom = (factor, fixed = screenCentre()) => aim(toMap(fixed), fixed, view.scale * factor);

/** @type {(right: number, down: number) => () => void} */
const panBy = (right, down) => () => aim(toMap([right * PAN_STEP, down * PAN_STEP]), [0, 0]);

/** One pointer pans, and two also zoom. */
function followPointers() {
	/** @type {Map<number, Point>} */
	const pointers = new Map();
	const grip = () => {
		const [a, b = a] = pointers.values();
		const middle = /** @type {Point} */ ([(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]);
		return { middle, spread: Math.hypot(a[0] - b[0], a[1] - b[1]) || 1 };
	};
	map.addEventListener("pointerdown", event => {
		if (event.button) return;
		pointers.set(event.pointerId, screenPointOf(event));
		map.setPointerCapture(event.pointerId);
	});
	map.addEventListener("pointermove", event => {
		if (!pointers.has(event.pointerId)) return;
		const before = grip();
		pointers.set(event.pointerId, screenPointOf(event));
		const after = grip();
		aim(toMap(before.middle), after.middle, (view.scale * after.spread) / before.spread);
	});
	map.addEventListener("lostpointercapture", event => pointers.delete(event.pointerId));
}

/** @param {WheelEvent} event */
function onWheel(event) {
	event.preventDefault();
	const amount = -event.deltaY * PIXELS_PER_DELTA[event.deltaMode] * ZOOM_PER_PIXEL[event.ctrlKey ? "pinch" : "wheel"];
	zoom(Math.exp(Math.min(MOST_ZOOM_PER_EVENT, Math.max(-MOST_ZOOM_PER_EVENT, amount))), screenPointOf(event));
}

export function startCamera() {
	const [closer, farther] = [() => zoom(ZOOM_STEP), () => zoom(1 / ZOOM_STEP)];
	followPointers();
	map.addEventListener("wheel", onWheel, { passive: false });
	byId("closer").onclick = closer;
	byId("farther").onclick = farther;
	onKeys({
		"+": closer,
		"=": closer,
		"-": farther,
		"Shift+ArrowLeft": panBy(-1, 0),
		"Shift+ArrowRight": panBy(1, 0),
		"Shift+ArrowUp": panBy(0, -1),
		"Shift+ArrowDown": panBy(0, 1),
	});
	new ResizeObserver(() => camera.dispatchEvent(new Event("move"))).observe(byId("stage"));
}
