/** Going to a finding's places on the map, and selecting its walls. */
import { button, make } from "../foundry/dom.js";
import { t } from "../foundry/i18n.js";

const CLOSE_UP = 2;

/**
 * View a scene, select some of its walls, and pan to a place.
 * @param {Scene} scene
 * @param {FindingPlace} place
 * @param {string[]} wallIds
 * @returns {Promise<number>} how many walls are selected. One may have been deleted, or be on another level.
 */
async function goTo(scene, { x, y }, wallIds) {
	if (scene !== canvas.scene) await scene.view();
	if (scene !== canvas.scene) return 0; // the canvas is switched off, or still busy with another scene
	if (wallIds.length) canvas.walls?.activate().releaseAll();
	const selected = wallIds.filter(id => canvas.walls?.get(id)?.control({ releaseOthers: false }));
	canvas.animatePan({ x, y, scale: CLOSE_UP });
	return selected.length;
}

/**
 * A place on the map is a button that goes there, and selects its wall alone.
 * @param {FindingPlace} place
 * @param {Finding} finding
 * @param {Scene} scene
 */
export function placeElement(place, { walls }, scene) {
	const { id, name = "", owner, text, x, y } = place;
	if (x === undefined || y === undefined) return make("span", {}, owner ? `${owner}: ${name} (“${text}”)` : name);
	return button(`${name} ${Math.round(x)}, ${Math.round(y)}`.trim(), () => goTo(scene, place, walls && id ? [id] : []));
}

/**
 * A finding's message. Where it has places on the map, each click selects all its walls and goes to the next place.
 * @param {string} message
 * @param {Finding} finding
 * @param {Scene} scene
 */
export function headingOf(message, { places, walls = [] }, scene) {
	const onTheMap = places.filter(({ x }) => x !== undefined);
	if (!onTheMap.length) return make("b", {}, message);
	const progress = make("small", {}, t(walls.length ? "check.clickToSelect" : "check.clickToStep"));
	const heading = make("button", { type: "button", className: "dps-bridge-stepper" }, make("b", {}, message), progress);
	let clicks = 0;
	// Unlike the module's other buttons, this one counts each of several quick clicks.
	heading.onclick = async () => {
		heading.blur(); // Foundry ignores Delete while a button has the focus
		const place = clicks++ % onTheMap.length;
		const selected = await goTo(scene, onTheMap[place], walls);
		const texts = [t("check.place", { place: place + 1, count: onTheMap.length })];
		if (walls.length) texts.push(t("check.selected", { selected, count: walls.length }));
		progress.textContent = texts.join(" ");
	};
	return heading;
}
