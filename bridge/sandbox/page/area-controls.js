/** The controls and keys for an area, and the best places to aim it. */
import { showValue } from "sandbox/fields.js";
import { isLive } from "sandbox/handles.js";
import { askAgain, edit } from "sandbox/link.js";
import { starsFor } from "viewer/area.js";
import { centreOfView } from "viewer/camera.js";
import { button, byId, html, inputById, onKeys } from "viewer/dom.js";

const TURN_DEGREES = 15;
/** A blank in one of these puts its default back. */
const OPTIONAL = /** @type {const} */ (["width", "height", "elevation"]);
const NUMBERS = /** @type {const} */ (["size", "direction", "angle", "aimRange", ...OPTIONAL]);
const FLAGS = /** @type {const} */ (["spreads", "flat", "isThrown"]);

/** @param {keyof AreaControls} name */
const inputFor = name => inputById(`area-${name}`);

/** @param {(area: AreaControls, state: SandboxState) => Partial<AreaControls>} fields */
const change = fields => edit(state => (state.area ? { type: "changeArea", ...fields(state.area, state) } : undefined));

/** @param {number} cells */
const growBy = cells => () =>
	change(({ size }, { cellDistance }) => {
		const wanted = Number((size + cells * cellDistance).toFixed(6));
		return wanted > 0 ? { size: wanted } : {};
	});

/** @param {number} degrees */
const turnBy = degrees => () =>
	change(({ direction, isPointed }) => (isPointed ? { direction: (direction + degrees + 360) % 360 } : {}));

export const removeArea = () => edit(({ area }) => (area ? { type: "removeArea" } : undefined));

function addArea() {
	const [x, y] = centreOfView();
	edit({ type: "addArea", x, y });
}

export function startAreaControls() {
	const steps = {
		larger: growBy(1),
		smaller: growBy(-1),
		right: turnBy(TURN_DEGREES),
		left: turnBy(-TURN_DEGREES),
		add: addArea,
		remove: removeArea,
	};
	for (const [id, step] of Object.entries(steps)) byId(`area-${id}`).onclick = step;
	inputFor("shape").onchange = () => edit({ type: "shapeArea", shape: inputFor("shape").value });
	/** @type {(name: keyof AreaControls, valueOf: (input: HTMLInputElement) => unknown) => void} */
	const onChange = (name, valueOf) => {
		inputFor(name).onchange = () => {
			const value = valueOf(inputFor(name));
			change(() => ({ [name]: value }));
		};
	};
	for (const name of NUMBERS) {
		const blank = OPTIONAL.some(one => one === name) ? "" : undefined;
		onChange(name, ({ value }) => (value ? Number(value) : blank));
	}
	for (const name of FLAGS) onChange(name, ({ checked }) => checked);
	onChange("name", ({ value }) => value.trim());
	byId("area-aims").onchange = askAgain;
	const keys = { b: addArea, "]": steps.larger, "[": steps.smaller, r: steps.right, R: steps.left };
	onKeys({ ...keys, s: () => byId("area-controls").hidden || byId("area-aims").click() }, isLive);
}

/** @param {SandboxState} state */
export function showAreaControls({ area }) {
	byId("area-controls").hidden = !area;
	byId("area-add").hidden = Boolean(area);
	document.body.classList.toggle("has-area", Boolean(area));
	if (!area) return;
	for (const name of /** @type {const} */ (["shape", "name", ...NUMBERS])) showValue(inputFor(name), area[name] ?? "");
	for (const name of FLAGS) inputFor(name).checked = area[name];
	for (const row of byId("area-controls").querySelectorAll("[data-shapes]")) {
		row.toggleAttribute("hidden", !row.getAttribute("data-shapes")?.includes(area.shape));
	}
}

export function hideAims() {
	for (const id of ["stars", "aim-list"]) byId(id).replaceChildren();
}

/**
 * A star on the map and a button for each of the best aims. A click on either takes it.
 * @param {SandboxState} state
 * @returns {Questions}
 */
export function* followAims({ area, frame: { map } }) {
	if (!area || !map.area || area.shape === "emanation" || !inputById("area-aims").checked) return hideAims();
	const { aims = [], error } = yield { type: "aims" };
	/** @param {ShownAim} aim */
	const take =
		({ x, y, direction }) =>
		() =>
			edit({ type: "changeArea", x, y, direction });
	const stars = starsFor(aims, map.area, area.isPointed);
	for (const [place, star] of stars.entries()) star.onclick = take(aims[place]);
	const buttons = aims.map(aim => button(`★ ${aim.label}`, take(aim)));
	const focused = [...byId("aim-list").children].findIndex(one => one === document.activeElement);
	byId("stars").replaceChildren(...stars);
	byId("aim-list").replaceChildren(...buttons);
	if (!aims.length) byId("aim-list").append(html("span", { class: "note" }, error ?? "No aim in range catches a foe."));
	buttons[focused]?.focus();
	return undefined;
}
