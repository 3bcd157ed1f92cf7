/** A token without any weapon, of which nobody knows whether it would strike or shoot. */
import { changesDice, shotOfParts } from "../shot/shot.js";

/** @param {Modifier} modifier */
const dependsOnTheWeapon = ({ kind, reason }) =>
	["flanking", "intoMelee", "concealed"].includes(kind) || reason.case === "melee" || reason.case === "ranged";

/**
 * A result without the conditions that hold only for melee or only for ranged attacks.
 * @param {TargetResult} result
 * @returns {TargetResult}
 */
export function withAnyWeapon(result) {
	const dropped = result.modifiers.filter(modifier => dependsOnTheWeapon(modifier) && !modifier.reason.prevents);
	const modifiers = result.modifiers.filter(modifier => !dropped.includes(modifier));
	const { total, rollType } = shotOfParts(modifiers.map(modifier => ({ ...modifier, source: "engine" })));
	return { ...result, modifiers, total, rollType: dropped.some(changesDice) ? rollType : result.rollType };
}
