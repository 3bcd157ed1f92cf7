/** The fields in one target's row of the panel: its range modifier, its roll type, and a box for each of its conditions. */
import { DialogField } from "../../display/dialog-field.js";
import { rollTypeText } from "../../display/shot-words.js";
import { showTickBoxes } from "../../display/tick-boxes.js";
import { make } from "../../foundry/dom.js";
import { t } from "../../foundry/i18n.js";
import { partOf } from "../../shot/shot.js";

/** @type {RollType[]} */
const ROLL_TYPES = ["Normal", "Advantage", "Disadvantage"];

/**
 * What stands in a field for the range; blank where Twodsix works it out at the roll.
 * @param {Shot} shot
 */
export const rangeText = shot => String(partOf(shot, "range")?.value ?? "");

/**
 * The overrule that is typed into such a field. Emptying it takes that back.
 * @param {string} text
 * @returns {Overrule|undefined}
 */
export const typedRange = text => (text ? { value: Math.trunc(Number(text)) || 0 } : undefined);

export class RowFields {
	#volley;
	#range;
	#rangeLabel;
	#rollType;
	#boxes = make("span");

	/**
	 * @param {HTMLElement} holder
	 * @param {import("../../shot/volley.js").Volley} volley
	 * @param {string|null} id the target's
	 */
	constructor(holder, volley, id) {
		const ownRow = () => volley.rows.filter(row => row.id === id);
		const options = ROLL_TYPES.map(value => make("option", { value }, rollTypeText(value)));
		this.#volley = volley;
		/** @type {HTMLInputElement} */
		const range = make("input", { type: "number", onfocus: () => range.select() }); // as in Twodsix's own fields
		this.#range = new DialogField(range, text => volley.overrule(ownRow(), "range", typedRange(text)));
		this.#rollType = new DialogField(make("select", { ariaLabel: t("twodsix.rollType") }, ...options), text =>
			volley.overruleRollType(ownRow(), /** @type {RollType} */ (text))
		);
		this.#rangeLabel = make("label", {}, t("twodsix.range"), this.#range.element);
		holder.append(this.#rangeLabel, this.#rollType.element, this.#boxes);
	}

	/**
	 * Draw the fields that Twodsix's own do not stand for, and return whether there are any.
	 * @param {ShotRow} row
	 * @param {{range: boolean, rollType: boolean, keys: string[]}} inDialog what Twodsix's own fields show
	 */
	draw(row, inDialog) {
		const { shot, token, result } = row;
		const hasRange = result ? Boolean(partOf(shot, "range")) : Boolean(token || partOf(shot, "range")?.value);
		const conditions = shot.parts.filter(({ key }) => key && !inDialog.keys.includes(key));
		this.#rangeLabel.hidden = inDialog.range || !hasRange;
		this.#range.show(rangeText(shot));
		this.#range.element.setAttribute("placeholder", rangeText(shot) || "Twodsix");
		this.#rollType.element.hidden = inDialog.rollType;
		this.#rollType.show(shot.rollType);
		showTickBoxes(this.#boxes, this.#volley, row, conditions);
		return !this.#rangeLabel.hidden || !inDialog.rollType || conditions.length > 0;
	}
}
