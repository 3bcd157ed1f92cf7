/** What Twodsix adds to a shot by itself: a skill's roll type, and the entries of its list that a target selects. */
import { DICE_EFFECTS } from "../../shot/shot.js";
import { slotOf, smokeKeysFor, statusKeysFor, targetList } from "./target-list.js";

/**
 * @param {string} key of an entry in the target modifier list
 * @returns {Amount}
 */
export const entryOf = key => ({ key, value: targetList()[key].value, label: targetList()[key].label });

/**
 * The parts for some entries of the list, and for the skill.
 * The first entry for light or cover replaces the measured one. Twodsix counts a second too, so that is a kind of its own.
 * @param {string[]} keys
 * @param {RollType} rollType
 * @returns {Part[]}
 */
export function systemParts(keys, rollType) {
	const listed = [...new Set(keys)].filter(key => key in targetList());
	/** @type {Part[]} */
	const parts = listed.map((key, place) => {
		const isFirst = listed.map(slotOf).indexOf(slotOf(key)) === place;
		return { kind: isFirst ? slotOf(key) : key, ...entryOf(key), source: "system" };
	});
	return [...parts, { kind: "skill", value: 0, effect: DICE_EFFECTS[rollType], source: "system" }];
}

/**
 * Twodsix's own range modifier.
 * @param {number} value
 * @param {RollType} [rollType]
 * @returns {Part}
 */
export const ownRange = (value, rollType = "Normal") => ({
	kind: "range",
	value,
	effect: DICE_EFFECTS[rollType],
	source: "system",
});

/** @type {NonNullable<Adapter["shareOf"]>} */
export function shareOf(row, item) {
	const skill = item?.actor?.items.get(item.system.skill);
	return { parts: systemParts([...statusKeysFor(row), ...smokeKeysFor(row)], skill?.system.rolltype) };
}
