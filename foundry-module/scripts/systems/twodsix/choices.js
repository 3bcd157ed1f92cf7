/** What each target of a Twodsix attack is to get, after whatever the user has overruled. Display and roll both ask here. */
import { modifierOf } from "../../attack/ask.js";
import { keyFor, slotOf, statusKeysOf } from "./target-list.js";

/**
 * A target, with the entries of the target modifier list that apply to it.
 * @typedef {AttackRow & {statusKeys: string[], measuredKeys: string[]}} Shot
 */

/**
 * The entries are noted now, so that a status that changes later cannot reach the roll without being shown.
 * @param {AttackRow} row
 * @returns {Shot}
 */
export const shotAt = row => ({
	...row,
	statusKeys: statusKeysOf(row.token?.actor),
	measuredKeys: row.result?.modifiers.filter(({ kind, value }) => value && kind !== "range").map(keyFor) ?? [],
});

export class Choices {
	/**
	 * The range modifiers that the user has typed, by target.
	 * @type {Map<string|null, number>}
	 */
	typedRanges = new Map();
	/** The slots that the user has changed in the dialog's list, which are then theirs for every target. */
	usersSlots = new Set();
	#unticked = new Set();

	/**
	 * Undefined where Twodsix's own value applies.
	 * @param {Shot} shot
	 */
	rangeOf(shot) {
		return this.typedRanges.get(shot.id) ?? measuredRange(shot);
	}

	/**
	 * The entries to offer for a target. A status comes before what was measured, and the user's list before both.
	 * @param {Shot} shot
	 * @param {string[]} listed the keys that are in the dialog's list already
	 */
	keysOf({ statusKeys, measuredKeys }, listed) {
		const ofStatuses = statusKeys.filter(key => !listed.includes(key) && !this.usersSlots.has(slotOf(key)));
		const taken = new Set([...this.usersSlots, ...[...listed, ...statusKeys].map(slotOf)]);
		return [...ofStatuses, ...measuredKeys.filter(key => !taken.has(slotOf(key)))];
	}

	/**
	 * @param {Shot} shot
	 * @param {string} key
	 */
	isTicked(shot, key) {
		return !this.#unticked.has(`${shot.id} ${slotOf(key)}`);
	}

	/**
	 * @param {Shot} shot
	 * @param {string} key
	 * @param {boolean} ticked
	 */
	tick(shot, key, ticked) {
		this.#unticked[ticked ? "delete" : "add"](`${shot.id} ${slotOf(key)}`);
	}
}

/** @param {Shot} shot */
export const measuredRange = ({ result }) => result && (modifierOf(result, "range")?.value ?? 0);
