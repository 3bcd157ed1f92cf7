/** The field of fire under the tokens, with the colours and signs that it has in Foundry. */
import { gradesOf } from "module/grades.js";
import { isOn } from "viewer/attack.js";
import { byId, filled, html, inputById, path, svg } from "viewer/dom.js";
import { shownFloor } from "viewer/stage.js";

const MOST_IN_LEGEND = 8;

export function hideField() {
	byId("field").replaceChildren();
	byId("field-legend").replaceChildren();
}

/** @param {Outcome} outcome */
const causeOf = ({ band, light, cover, seen, rollType }) =>
	[
		band,
		light,
		cover !== "none" && `${cover} cover`,
		!seen && "not seen",
		rollType !== "Normal" && rollType.toLowerCase(),
	]
		.filter(Boolean)
		.join(", ");

/**
 * A grade is one path with a marker on each of its cells, so that thousands of cells are a few elements.
 * @param {import("module/grades.js").Grade} grade
 * @param {string} id
 * @param {string} outline
 * @param {number} cell its size
 */
function elementsOf({ sign, colour, isBest, cells }, id, outline, cell) {
	const shape = path("", outline);
	Object.assign(shape.style, { stroke: colour, strokeWidth: cell * 0.11 });
	const text = svg(
		"text",
		{ "font-size": cell * (isBest || sign.length > 2 ? 0.28 : 0.38), class: sign === "×" && "impossible" },
		isBest ? `★${sign}` : sign
	);
	const marker = svg("marker", { id, markerUnits: "userSpaceOnUse", overflow: "visible" }, shape, text);
	const centres = cells.map(({ x, y }) => /** @type {Point} */ ([x, y]));
	// A path's last point gets no middle marker, so it is given twice.
	const stops = path("grade", [...centres, ...centres.slice(-1)]);
	return [marker, filled(stops, { "marker-start": `url(#${id})`, "marker-mid": `url(#${id})`, "data-sign": sign })];
}

/**
 * @param {SandboxState} state
 * @returns {Questions}
 */
export function* followField({ attacker, targets, frame }) {
	const [choice, floor] = [inputById("field-choice").value, shownFloor()];
	const token = frame.map.tokens.find(({ id }) => id === attacker);
	if (!choice || !token || !floor) return hideField();
	if (!isOn(token, floor)) {
		hideField();
		return byId("field-legend").append(html("li", {}, `The field is drawn at the height of ${token.name} only.`));
	}
	const places = choice === "places" && targets.length > 0;
	/** @type {Pick<FieldOfFire, "cells"|"outcomes">} */
	const { cells, outcomes } = { cells: [], outcomes: [] };
	/** @type {string[]|undefined} what counts on every cell */
	let causes;
	for (let resumeAt = 0; ;) {
		const { field, everywhere = [], cell = "" } = yield { type: "field", places, resumeAt };
		if (!field) return hideField();
		for (const [x, y, outcome] of field.cells) cells.push([x, y, outcomes.length + outcome]);
		outcomes.push(...field.outcomes);
		if (field.cells.length) causes = causes?.filter(cause => everywhere.includes(cause)) ?? everywhere;
		resumeAt = field.resumeAt ?? 0;
		if (resumeAt) continue;
		const grades = gradesOf({ ...field, cells, outcomes }, places);
		const drawn = grades.flatMap((grade, place) => elementsOf(grade, `grade${place}`, cell, frame.map.ground.cell));
		filled(byId("field"), { class: false }).replaceChildren(...drawn);
		byId("field-legend").replaceChildren(
			...grades.slice(0, MOST_IN_LEGEND).map(({ sign, colour, outcomes: [commonest] }) => {
				const swatch = html("b", {}, sign);
				swatch.style.background = colour;
				return html("li", {}, swatch, `such as ${causeOf(commonest)}`);
			}),
			...(causes?.length ? [html("li", {}, `Everywhere: ${causes.join("; ")}`)] : [])
		);
		return undefined;
	}
}
