/** A converted character as a journal shows it: its figures, where each came from, and each note once. */
import { make } from "../foundry/dom.js";
import { signed, t, textIfAny } from "../foundry/i18n.js";

/** Figures that are written with their sign. */
const BONUSES = ["baseAttackBonus", "melee", "ranged", "fortitude", "reflex", "will", "sizeModifier"];
/** A reaction's field has this ending, since Wisdom is also an ability. */
const REACTION = "Reaction";
/** The fields whose keys are the user's own names, or the names of classes. */
const BY_NAME = ["skills", "dcs", "targetNumbers", "classLevels"];
const BLANK = "____";
/** The engine adds this to a field that it carries over beside its converted namesake. */
const ORIGINAL = " (original)";

/** @param {string} field */
const isByName = field => BY_NAME.includes(field.replace(ORIGINAL, ""));

/**
 * @param {string} field such as `wisdom`, or a user's own
 * @returns {string}
 */
function heading(field) {
	if (field.endsWith(ORIGINAL)) return t("convert.original", { field: heading(field.slice(0, -ORIGINAL.length)) });
	// What stands under the heading of the scores and is none is carried over as "HEADING.NAME".
	const [, scores, name] = /^(\w+)\.(\S.*)/.exec(field) ?? [];
	return name ? `${heading(scores)}: ${name}` : (textIfAny(`convert.field.${field}`) ?? field);
}

/**
 * @param {unknown} value
 * @param {string} [field]
 * @returns {string}
 */
function text(value, field = "") {
	if (Array.isArray(value)) return value.map(entry => text(entry)).join(", ");
	if (value && typeof value === "object") {
		const entries = Object.entries(value).map(([key, inner]) => {
			if (isByName(field)) return `${key} ${text(inner)}`;
			const figure = field === "reactions" ? key + REACTION : key;
			return `${textIfAny(`convert.field.${figure}`) ?? key} ${text(inner, figure)}`;
		});
		return entries.join(", ");
	}
	const isBonus = BONUSES.includes(field) || field.endsWith(REACTION);
	return typeof value === "number" && isBonus ? signed(value) : String(value ?? "–");
}

/** @param {OriginTerm} term */
function termText({ field = "", name = heading(field), value }) {
	if (value === null) return name;
	const key = field === "advancements" && value === 1 ? "advancement" : field;
	return (key && textIfAny(`convert.term.${key}`, { value })) || `${name} ${text(value, field)}`;
}

/**
 * @param {Origin} origin
 * @param {string[]} notes the codes of all notes, in the order in which they are numbered
 */
function originLine({ from, to, alternatives, codes, blank }, notes) {
	const sources = from.map(termText).join(", ") || t("convert.notGiven");
	const results = to.map(termText).join(", ") || t("convert.none");
	const gap = blank ? ` ${BLANK}` : "";
	const others = alternatives.length ? ` (${t("convert.or")} ${text(alternatives)})` : "";
	const marks = codes.map(code => notes.indexOf(code) + 1).sort((a, b) => a - b);
	return make(
		"li",
		{},
		`${sources} → ${results}${gap}${others} `,
		make("small", {}, marks.length ? `[${marks.join(", ")}]` : "")
	);
}

/**
 * @param {string} name
 * @param {(Node|string)[]} content
 */
const row = (name, ...content) => make("tr", {}, make("th", {}, name), make("td", {}, ...content));

/**
 * @param {ConvertedCharacter} character
 * @param {OriginTerm[]} blanks
 */
function figureRows(character, blanks) {
	const { unconverted } = character;
	const figures = new Map(Object.entries(character));
	for (const field of ["name", "notes", "unconverted"]) figures.delete(field);
	if (character.spellLevels && !unconverted.includes("spellLevels")) {
		const spells = Object.entries(character.spellLevels);
		figures.set(
			"spells",
			spells.map(([name, level]) => (level === null ? name : t("convert.spell", { name, level })))
		);
		figures.delete("spellLevels");
	}
	const filled = [...figures].flatMap(([field, value]) => {
		if (unconverted.includes(field)) {
			return row(heading(field), `${text(value, isByName(field) ? field : "")} (${t("convert.unconverted")})`);
		}
		const shown = value !== null && !blanks.some(term => term.field === field) && text(value, field);
		return shown ? row(heading(field), shown) : [];
	});
	return [...filled, ...blanks.map(term => row(termText(term), `${BLANK} `, make("em", {}, t("convert.toFillIn"))))];
}

/**
 * @param {ConvertedCharacter} character
 * @param {Origin[]} origins
 */
export function statBlock(character, origins) {
	const notes = [...new Set(origins.flatMap(origin => origin.codes))];
	const blanks = origins.flatMap(origin => (origin.blank ? origin.to : []));
	const reasons = notes.map(code => make("li", {}, textIfAny(`convert.reason.${code}`) ?? code));
	return make(
		"div",
		{},
		make("table", {}, make("tbody", {}, ...figureRows(character, blanks))),
		make("h2", {}, t("convert.origins")),
		make("ul", {}, ...origins.map(origin => originLine(origin, notes))),
		...(notes.length ? [make("h2", {}, t("convert.notes")), make("ol", {}, ...reasons)] : [])
	);
}
