/** The small legend of the field of fire, above the status light. */
import { dock } from "../display/status.js";
import { causesOfField, cellText, warningText } from "../display/words.js";
import { make } from "../foundry/dom.js";
import { t } from "../foundry/i18n.js";

const MOST_ROWS = 8;

const legend = make("div", { id: "dps-bridge-legend" });

/**
 * @param {FieldOfFire} field
 * @param {import("../display/grades.js").Grade} grade
 * @param {Set<string>} said the causes in the rows above, to which it adds its own
 */
function row(field, { sign, colour, isBest, outcomes }, said) {
	const [cause, ...others] = new Set(outcomes.map(outcome => cellText(field, outcome)));
	// An outcome does not hold every reason: a game may have several levels of dim light, for example.
	const text = said.has(cause) ? t("field.butWorse", { cause }) : cause;
	said.add(cause);
	const swatch = make("b", {}, isBest ? `★ ${sign}` : sign);
	swatch.style.background = colour;
	return make("li", {}, swatch, others.length ? t("field.suchAs", { cause: text }) : text);
}

/**
 * @param {string} title
 * @param {(Node|string)[]} content
 */
export function showLegend(title, ...content) {
	legend.replaceChildren(make("strong", {}, title), ...content);
	dock.prepend(legend);
}

/**
 * Show a field's legend. Of many grades it lists the best, since each cell has its own sign.
 * @param {string} title
 * @param {FieldOfFire} field
 * @param {import("../display/grades.js").Grade[]} grades
 */
export function explainField(title, field, grades) {
	const summary = grades.length ? causesOfField(field) : [t("field.nothingSeen")];
	const notes = [...summary, ...field.warnings.map(warningText)];
	const said = new Set();
	const rows = grades.slice(0, MOST_ROWS).map(grade => row(field, grade, said));
	showLegend(title, make("ul", {}, ...rows), ...notes.map(note => make("p", {}, note)));
}

export const hideLegend = () => legend.remove();
