/** The fields in one target's row of the panel: its range modifier, and a box for each of its conditions. */
import { make, refill, tickBox } from "../../foundry/dom.js";
import { signed, t } from "../../foundry/i18n.js";
import { measuredRange } from "./choices.js";
import { targetList } from "./target-list.js";

/** @typedef {import("./choices.js").Shot} Shot */

export class RowFields {
	#choices;
	#onChange;
	#range = make("input", { type: "number" });
	#rangeLabel = make("label", {}, t("twodsix.range"), this.#range);
	#boxes = make("span");

	/**
	 * @param {HTMLElement} holder
	 * @param {import("./choices.js").Choices} choices
	 * @param {() => void} onChange
	 */
	constructor(holder, choices, onChange) {
		this.#choices = choices;
		this.#onChange = onChange;
		holder.append(this.#rangeLabel, this.#boxes);
	}

	/**
	 * @param {Shot} shot
	 * @param {boolean} withRange
	 * @param {string[]} keys
	 */
	show(shot, withRange, keys) {
		const range = this.#range;
		this.#rangeLabel.hidden = !withRange;
		range.placeholder = String(measuredRange(shot) ?? "Twodsix"); // what counts while the field is empty
		const isBeingTyped = range === document.activeElement && (!range.value || this.#choices.typedRanges.has(shot.id));
		if (!isBeingTyped) range.value = String(this.#choices.rangeOf(shot) ?? "");
		range.oninput = () => {
			if (range.value) this.#choices.typedRanges.set(shot.id, Math.trunc(range.valueAsNumber));
			else this.#choices.typedRanges.delete(shot.id);
		};

		const shown = keys.map(key => [key, this.#choices.isTicked(shot, key)]);
		refill(this.#boxes, shown, () => keys.map(key => this.#box(shot, key)));
	}

	/**
	 * @param {Shot} shot
	 * @param {string} key
	 */
	#box(shot, key) {
		const { label, value } = targetList()[key];
		return tickBox(`${label} ${signed(value)}`, this.#choices.isTicked(shot, key), checked => {
			this.#choices.tick(shot, key, checked);
			this.#onChange();
		});
	}
}
