/** Cover that a GM has given a target by a status. It does not add to measured cover: the better of the two counts. */
import { modifierOf } from "../../attack/ask.js";
import { leftToAnother } from "./other-modules.js";

/**
 * What a status gives, and how much of that the armour class holds already.
 * One that is flat or overridden holds none.
 * @param {Actor|null|undefined} actor
 */
function coverByStatus(actor) {
	const { cover: given = 0, calc, override } = actor?.system.attributes?.ac ?? {};
	const byStatuses = actor?.statuses.has("coverThreeQuarters") ? 5 : actor?.statuses.has("coverHalf") ? 2 : 0;
	const isFixed = calc === "flat" || Number.isFinite(override);
	return { bonus: Math.max(given, byStatuses), inArmourClass: isFixed ? 0 : given };
}

/**
 * Cover as two parts: what the armour class holds, and the rest.
 * @param {AttackRow} row
 * @returns {Part[]}
 */
export function coverParts({ token, result, isRated }) {
	const { bonus, inArmourClass } = coverByStatus(/** @type {Actor|undefined} */ (token?.actor));
	const modifier = isRated && result ? modifierOf(result, "cover") : undefined;
	const measured = modifier?.value ?? 0;
	const byStatus = modifier?.reason.feat ? inArmourClass : bonus; // a feat that ignores cover
	const value = measured > 0 ? measured : Math.min(measured, -byStatus, -inArmourClass) + inArmourClass;
	const source = -byStatus < Math.min(measured, -inArmourClass) ? "system" : "engine";
	return [
		{ kind: "coverInArmourClass", value: 0 - inArmourClass, source: "system", isAppliedElsewhere: true },
		{ kind: "cover", value, source, isAppliedElsewhere: Boolean(leftToAnother()) },
	];
}
