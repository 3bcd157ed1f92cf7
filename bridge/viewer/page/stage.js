/** The map with its tools: which frame and floor are shown, and which token the user has picked. */
import { drawArea } from "viewer/area.js";
import { drawAttack, drawSpotlights, drawTokens, isOn } from "viewer/attack.js";
import { drawBackground } from "viewer/background.js";
import { camera, centreOn, showBox, startCamera } from "viewer/camera.js";
import { byId, html, inputById, onKeys, whenChanged } from "viewer/dom.js";
import { drawFloor, drawGround } from "viewer/floor.js";
import { drawLabels } from "viewer/labels.js";
import { drawLegend } from "viewer/legend.js";

const MARGIN_CELLS = 4;
const AREA_MARGIN_CELLS = 1.5;
/** A token that is found is shown at least this large, in pixels for each cell. */
const FOUND_CELL = 28;

/** @type {ShownMap|undefined} */
let map;
/** @type {Floor|undefined} */
let floor;
/** @type {string|undefined} */
let chosen;

/** Has the events `floor` and `choose`, for when the user picks another floor or token. */
export const stage = new EventTarget();
export const shownFloor = () => floor;
/** @returns {Storey} */
export const shownStorey = () => ({ feet: floor?.feet ?? 0, middle: floor?.middle ?? 0, level: floor?.level ?? "" });
export const chosenToken = () => map?.tokens.find(({ id }) => id === chosen);

function draw() {
	byId("stage").classList.toggle("empty", !map);
	byId("scene").textContent = map?.ground.name ?? "No map";
	byId("ambient").textContent = map?.ground.ambient ?? "";
	byId("legend").hidden = !map;
	if (!map || !floor) return;
	inputById("floor").value = String(map.floors.indexOf(floor));
	drawGround(map.ground);
	drawBackground(floor.background);
	if (floor.picture) drawFloor(floor.picture);
	drawTokens(map, floor, chosen);
	drawAttack(map, floor);
	drawArea(map, !map.area || isOn(map.area, floor));
	drawLabels(map, floor, chosen);
	drawLegend(map);
}

/** @param {FloorPicture} picture of the shown floor, where the frame had none */
export function showPicture(picture) {
	drawFloor(picture);
	if (map) drawLegend(map);
}

/**
 * The wanted floor, else the nearest one.
 * @param {{feet: number, level: string, middle?: number}} wanted
 */
function floorFor(wanted) {
	/** @param {Floor} one */
	const gap = one => Math.abs(one.feet - wanted.feet) + Math.abs(one.middle - (wanted.middle ?? one.middle)) / 1000;
	return map?.floors.toSorted(
		(a, b) => Number(b.level === wanted.level) - Number(a.level === wanted.level) || gap(a) - gap(b)
	)[0];
}

/** @param {{feet: number, level: string, middle?: number}} wanted */
export function showFloorOf(wanted) {
	floor = floorFor(wanted);
	draw();
	stage.dispatchEvent(new Event("floor"));
}

const listFloors = whenChanged((/** @type {Floor[]} */ floors) => {
	byId("floor").replaceChildren(...floors.map(({ name }, value) => html("option", { value }, name)));
});

const listTokens = whenChanged((/** @type {ShownToken[]} */ tokens) => {
	byId("token-names").replaceChildren(...tokens.map(({ name }) => html("option", { value: name })));
});

/**
 * @param {ShownMap|undefined} next
 * @param {{feet: number, level: string, middle?: number}} [wanted] the floor, if not the frame's own
 */
export function showMap(next, wanted) {
	map = next;
	floor = wanted ? floorFor(wanted) : map?.floors[map.floor];
	listFloors(map?.floors ?? []);
	byId("focus").hidden = !map?.attacker && !map?.area;
	drawSpotlights([], []);
	draw();
}

/** @param {Spotlight[]} spotlights */
export const lightUp = spotlights => drawSpotlights(spotlights, map?.tokens ?? []);

/** @param {string|undefined} id */
export function choose(id) {
	chosen = id;
	draw();
	stage.dispatchEvent(new Event("choose"));
}

/** @param {string} id */
export function goToToken(id) {
	choose(id);
	const token = chosenToken();
	if (!map || !floor || !token) return;
	if (!isOn(token, floor)) showFloorOf(token);
	centreOn([token.x, token.y], FOUND_CELL / map.ground.cell);
}

/** @param {boolean} inPart whether a part of a name will do */
function find(inPart) {
	/** @param {string} name */
	const folded = name => name.normalize("NFKC").trim().toLowerCase();
	const [input, tokens] = [inputById("find"), map?.tokens ?? []];
	const wanted = folded(input.value);
	const matches = tokens.filter(({ name }) => folded(name) === wanted || (inPart && folded(name).includes(wanted)));
	input.setCustomValidity(inPart && !matches.length ? "No token has this name." : "");
	input.reportValidity();
	// Enter goes from one match to the next.
	if (wanted && matches.length)
		goToToken(matches[(matches.findIndex(({ id }) => id === chosen) + 1) % matches.length].id);
}

export function showWhole() {
	if (map) showBox(map.ground.box);
}

export function showAttack() {
	if (!map?.marks.length && !map?.area) return showWhole();
	const points = map.marks.flatMap(({ fire, lamp = [], blocked = [] }) => [...fire, ...lamp, ...blocked]);
	if (map.area) {
		const { box, aims } = map.area;
		for (const { x, y } of map.attacker ? [map.attacker, ...aims] : aims) points.push([x, y]);
		points.push([box[0], box[1]], [box[2], box[3]]);
	}
	const [xs, ys] = [0, 1].map(axis => points.map(point => point[axis]));
	const margin = (map.area ? AREA_MARGIN_CELLS : MARGIN_CELLS) * map.ground.cell;
	showBox([Math.min(...xs) - margin, Math.min(...ys) - margin, Math.max(...xs) + margin, Math.max(...ys) + margin]);
}

/** @param {number} step */
function stepFloor(step) {
	const next = floor && map?.floors[map.floors.indexOf(floor) + step];
	if (next) showFloorOf(next);
}

export function startStage() {
	startCamera();
	camera.addEventListener("move", () => map && floor && drawLabels(map, floor, chosen));
	byId("floor").onchange = () => map && showFloorOf(map.floors[Number(inputById("floor").value)]);
	byId("whole").onclick = showWhole;
	byId("focus").onclick = showAttack;
	byId("find").onfocus = () => listTokens(map?.tokens ?? []);
	byId("find").oninput = () => find(false);
	byId("find").onkeydown = event => {
		if (event.key === "Enter") find(true);
	};
	onKeys({
		PageUp: () => stepFloor(1),
		PageDown: () => stepFloor(-1),
		f: () => inputById("find").select(),
		w: showWhole,
		a: showAttack,
		Escape: () => byId("map").focus(),
	});
}
