/** The field of fire or an exposure under the tokens, with the zones and signs that it has in Foundry. */
import { cellText } from "module/cell-text.js";
import {
	TINTS,
	bestPlaces,
	causesOf,
	exposureGradesOf,
	gradesOf,
	hasNoPenalty,
	hidingPlaces,
	kindOfExposure,
	marksIn,
	signOf,
	withLackOfRange,
} from "module/grades.js";
import { zonesOf } from "module/zones.js";
import { elementsOf } from "sandbox/drawing.js";
import { giveTips, rectOf } from "sandbox/tips.js";
import { isOn } from "viewer/attack.js";
import { byId, filled, html, inputById } from "viewer/dom.js";
import { shownFloor } from "viewer/stage.js";

/** @param {(Node|string)[]} parts a text is a paragraph */
const showLegend = (...parts) =>
	byId("field-legend").replaceChildren(
		...parts.filter(Boolean).map(part => (typeof part === "string" ? html("p", {}, part) : part))
	);

export function hideField() {
	for (const id of ["field", "places"]) byId(id).replaceChildren();
	showLegend();
	giveTips();
}

/**
 * @template {Grade} Own
 * @param {Own[]} grades
 * @param {(grade: Own) => string} textOf
 */
function listOf(grades, textOf) {
	const rows = grades.map(grade => {
		const swatch = html("b", { style: `--colour: ${grade.tint.colour}` }, grade.sign);
		return html("li", {}, swatch, textOf(grade));
	});
	return html("ul", {}, ...rows);
}

/**
 * Cells without those that lie off the map, and without the outcomes that only those have.
 * @template Rating
 * @param {Pick<RatedCells<Rating>, "cells"|"outcomes">} rated
 * @param {ShownMap} map
 */
function onTheMap({ cells, outcomes }, { ground: { box } }) {
	const kept = cells.filter(([x, y]) => box[0] <= x && x <= box[2] && box[1] <= y && y <= box[3]);
	const used = new Map([...new Set(kept.map(cell => cell[2]))].map((index, place) => [index, place]));
	return {
		cells: kept.map(([x, y, index]) => /** @type {[number, number, number]} */ ([x, y, used.get(index)])),
		outcomes: [...used.keys()].map(index => outcomes[index]),
	};
}

/**
 * @param {Drawing} drawing
 * @param {ShownMap} map
 * @param {Sign[]} [stars] they lie over the tokens, since one may be on the attacker's own cell
 */
function draw(drawing, map, stars = []) {
	filled(byId("field"), { class: false }).replaceChildren(...elementsOf(drawing, map.ground.cell));
	byId("places").replaceChildren(...elementsOf({ signs: stars }, map.ground.cell));
}

/**
 * A field from the replies with its parts, with its words and with what counts on all of its cells.
 * @param {SandboxReply[]} replies
 */
function joined(replies) {
	/** @type {Pick<RatedCells<Outcome>, "cells"|"outcomes"|"warnings">} */
	const whole = { cells: [], outcomes: [], warnings: replies[0].field?.warnings ?? [] };
	for (const { cells, outcomes } of replies.flatMap(({ field }) => field ?? [])) {
		for (const [x, y, outcome] of cells) whole.cells.push([x, y, whole.outcomes.length + outcome]);
		whole.outcomes.push(...outcomes);
	}
	const byPart = replies.flatMap(({ field, everywhere = {} }) => (field?.cells.length ? [everywhere] : []));
	const common = Object.entries(byPart[0] ?? {}).filter(([kind, text]) => byPart.every(part => part[kind] === text));
	/** @type {(list: "words"|"bands"|"kinds") => (key: string) => string} */
	const lookUpIn = list => key => replies.map(reply => reply[list]?.[key]).find(Boolean) ?? "";
	return {
		whole: { ...whole, outcomes: withLackOfRange(whole) },
		everywhere: Object.fromEntries(common),
		forCells: { text: lookUpIn("words"), band: lookUpIn("bands"), kind: lookUpIn("kinds") },
	};
}

/**
 * @param {ShownMap} map
 * @param {Parameters<typeof zonesOf>[2]} around
 * @param {boolean} places whether it is where to stand
 * @returns {Questions}
 */
function* followShots(map, around, places) {
	/** @type {SandboxReply[]} */
	const replies = [];
	do {
		replies.push(yield { type: "field", places, resumeAt: replies.at(-1)?.field?.resumeAt ?? 0 });
		if (!replies.at(-1)?.field) return hideField();
	} while (replies.at(-1)?.field?.resumeAt);

	const [{ grid = { type: 0, size: 1 }, words = {}, extent = "" }] = replies;
	const { whole, everywhere, forCells } = joined(replies);
	const [field, inEveryValue] = [onTheMap(whole, map), Object.values(everywhere).join("; ")];
	/** @param {(typeof field.outcomes)[number]} shot */
	const inARow = shot => cellText(shot, forCells, Object.keys(everywhere));
	const { exposure } = places ? yield { type: "exposure", of: "places" } : {};
	const [grades, stars] = [gradesOf(field), exposure ? bestPlaces(field, exposure) : []];
	const { patches, signs } = zonesOf(grades, grid, { ...around, taken: stars });
	const starred = stars.map(star => ({ ...star, text: "★", colour: TINTS.minusOne.colour }));
	draw({ patches, signs }, map, starred);
	/** @param {Pick<Grade, "sign">[]} some */
	const marksOf = some => marksIn(some, effect => words[`effect.${effect}`]);
	showLegend(
		inEveryValue && words["field.everywhere"].replace("{causes}", () => inEveryValue),
		listOf(grades, grade => (hasNoPenalty(grade) ? words["field.noPenalty"] : causesOf(grade, inARow))),
		marksOf(grades).join(" · "),
		places ? words[stars.length ? "field.star" : "field.noStar"] : "",
		words["field.endsInSight"].replace("{distance}", () => extent)
	);
	/** @param {(typeof field.outcomes)[number]} shot */
	const textOf = shot =>
		[signOf(shot), cellText(shot, forCells), ...marksOf([{ sign: signOf(shot) }])].filter(Boolean).join(" · ");
	return giveTips({ cells: field.cells, grid, tipOn: index => ({ text: textOf(field.outcomes[index]) }) });
}

/**
 * @param {ShownMap} map
 * @param {Parameters<typeof zonesOf>[2]} around
 * @param {"attacker"|"foes"} of
 * @returns {Questions}
 */
function* followExposure(map, around, of) {
	const { exposure: whole, watchers, grid, words = {}, extent = "", error } = yield { type: "exposure", of };
	if (!whole || !watchers || !grid) {
		hideField();
		return showLegend(
			error ??
				(of === "foes" ? "No token at this height is a foe and awake." : "The attacker has no enemy who is awake.")
		);
	}
	const exposure = { ...whole, ...onTheMap(whole, map) };
	/** @param {CellExposure[]} outcomes */
	const gradesWith = outcomes => exposureGradesOf({ ...exposure, outcomes }, kind => words[`exposure.sign.${kind}`]);
	const { patches, signs } = zonesOf(gradesWith(exposure.outcomes), grid, around);
	const hiding = hidingPlaces(exposure);
	const dots = hiding.filter(({ x, y }) => !signs.some(sign => sign.x === x && sign.y === y));
	draw({ patches, signs, dots }, map);
	const kinds = gradesWith(exposure.outcomes.map(outcome => ({ ...outcome, perception: undefined })));
	showLegend(
		words[of === "foes" ? "exposure.of" : "exposure.to"].replace("{names}", () => watchers),
		listOf(kinds, ({ outcomes }) => words[`exposure.means.${kindOfExposure(outcomes[0], whole.coverCountsFrom)}`]),
		hiding.length ? words["exposure.dot"] : "",
		exposure.outcomes.some(({ perception }) => perception !== undefined) ? words["exposure.number"] : "",
		words["field.ends"].replace("{distance}", () => extent)
	);
	/** @param {number} index */
	function tipOn(index) {
		const { text, seenBy } = exposure.outcomes[index];
		return { text, watchers: map.tokens.filter(({ id }) => seenBy.includes(id)) };
	}
	return giveTips({ cells: exposure.cells, grid, tipOn });
}

/**
 * @param {SandboxState} state
 * @returns {Questions}
 */
export function* followField({ attacker, targets, frame: { map } }) {
	const [choice, floor] = [inputById("field-choice").value, shownFloor()];
	const token = map.tokens.find(({ id }) => id === attacker);
	if (!choice || !token || !floor) return hideField();
	if (!isOn(token, floor)) {
		hideField();
		return showLegend(`The field is drawn at the height of ${token.name} only. Choose that height at the top.`);
	}
	const around = { focus: token, tokens: map.tokens.filter(one => isOn(one, floor)).map(rectOf) };
	if (choice === "exposure" || choice === "blindSpots") {
		return yield* followExposure(map, around, choice === "exposure" ? "attacker" : "foes");
	}
	return yield* followShots(map, around, choice === "places" && targets.length > 0);
}
