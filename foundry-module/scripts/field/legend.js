/** The small legend of a picture, above the status light. */
import { placeFloats } from "../display/floats.js";
import { dock } from "../display/status.js";
import { make } from "../foundry/dom.js";
import { number, t } from "../foundry/i18n.js";

/** Further values are listed without their causes. */
const MOST_ROWS = 8;

const legend = make("div", { id: "dps-bridge-legend" });

/** @param {Pick<Grade, "sign"|"tint">} grade */
export function swatchOf({ sign, tint }) {
	const swatch = make("b", { className: "dps-bridge-swatch" }, sign);
	swatch.style.setProperty("--colour", tint.colour);
	swatch.style.setProperty("--opacity", `${Math.round(200 * tint.opacity)}%`);
	return swatch;
}

/**
 * A row for each of the best grades and for what is not possible, and one with the rest.
 * @template {Grade} Own
 * @param {Own[]} grades
 * @param {(grade: Own) => string} textOf
 */
export function listOf(grades, textOf) {
	const rest = grades.slice(MOST_ROWS).filter(({ sign }) => sign !== "×");
	const rows = grades.filter(grade => !rest.includes(grade)).map(grade => [swatchOf(grade), textOf(grade)]);
	const more = rest.length ? [make("li", { className: "dps-bridge-rest" }, ...rest.map(swatchOf))] : [];
	return make("ul", {}, ...rows.map(row => make("li", {}, ...row)), ...more);
}

/**
 * Where a picture ends.
 * @param {Scene} scene
 * @param {number} radius in cells
 * @param {boolean} endsAtWalls
 */
export function extentText({ grid }, radius, endsAtWalls) {
	const distance = `${number(radius * grid.distance)} ${grid.units}`.trim();
	return t(endsAtWalls ? "field.endsInSight" : "field.ends", { distance });
}

/**
 * @param {string} title
 * @param {(Node|string)[]} content a text is a paragraph
 */
export function showLegend(title, content) {
	const parts = content.filter(Boolean).map(part => (typeof part === "string" ? make("p", {}, part) : part));
	legend.replaceChildren(make("strong", {}, title), ...parts);
	dock.prepend(legend);
	placeFloats();
}

export const hideLegend = () => legend.remove();
