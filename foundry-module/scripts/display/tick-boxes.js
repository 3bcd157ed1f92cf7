/** Tick boxes in a panel, for the modifiers that a system's dialog has no field for. */
import { refill, tickBox } from "../foundry/dom.js";
import { signed } from "../foundry/i18n.js";
import { titleOf } from "./words.js";

/** @typedef {Pick<Modifier, "kind"|"value">} Extra */

/**
 * @param {AttackRow} row
 * @param {Extra} extra
 */
const keyOf = ({ id }, { kind }) => `${id} ${kind}`;

export class ModifierTickBoxes {
	/** What the user has unticked stays so for that target, whatever its value becomes. */
	#unticked = new Set();
	#extrasOf;
	#onChange;

	/**
	 * @param {(row: AttackRow) => Extra[]} extrasOf
	 * @param {() => void} onChange
	 */
	constructor(extrasOf, onChange) {
		this.#extrasOf = (/** @type {AttackRow} */ row) => extrasOf(row).filter(extra => extra.value);
		this.#onChange = onChange;
	}

	/**
	 * The extras that count against a target.
	 * @param {AttackRow} row
	 */
	ticked(row) {
		return this.#extrasOf(row).filter(extra => !this.#unticked.has(keyOf(row, extra)));
	}

	/** @param {AttackRow} row */
	sum(row) {
		return this.ticked(row).reduce((sum, { value }) => sum + value, 0);
	}

	/**
	 * @param {import("./panel.js").Panel} panel
	 * @param {AttackRow[]} rows
	 */
	show(panel, rows) {
		for (const row of rows) {
			const extras = this.#extrasOf(row);
			const shown = extras.map(({ kind, value }) => [kind, value]);
			refill(panel.fieldsOf(row), shown, () => extras.map(extra => this.#box(keyOf(row, extra), extra)));
		}
	}

	/**
	 * @param {string} key
	 * @param {Extra} extra
	 */
	#box(key, extra) {
		return tickBox(`${titleOf(extra)} ${signed(extra.value)}`, !this.#unticked.has(key), checked => {
			this.#unticked[checked ? "delete" : "add"](key);
			this.#onChange();
		});
	}
}
