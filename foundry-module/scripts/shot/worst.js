/** The ways in which a system that rolls once for all targets makes one shot of theirs. */
import { shotOfParts } from "./shot.js";

/**
 * The first of some things whose merit is the lowest.
 * @template Thing
 * @param {Thing[]} things
 * @param {(thing: Thing) => number} meritOf
 */
const lowest = (things, meritOf) => things.reduce((worst, thing) => (meritOf(thing) < meritOf(worst) ? thing : worst));

/** @param {Shot[]} shots */
export const worstTotal = shots => lowest(shots, shot => shot.total);

/**
 * Of each kind, the worst part that any shot has, with the parts that adjust it. An effect is worse than any number.
 * @param {Shot[]} shots
 */
export function worstOfEachKind(shots) {
	const kinds = new Set(shots.flatMap(shot => shot.parts.map(part => part.adjusts ?? part.kind)));
	const parts = [...kinds].flatMap(kind => {
		const groups = shots.map(shot => shot.parts.filter(part => (part.adjusts ?? part.kind) === kind));
		return lowest(
			groups.filter(group => group.length),
			group => (group[0].effect ? -Infinity : shotOfParts(group).total)
		);
	});
	return shotOfParts(parts);
}

/**
 * From 0 for the worst dice to 3 for the best. Opposite causes are worse than none, since they cancel any further advantage.
 * @param {Shot} shot
 */
export function meritOfDice({ parts }) {
	const [up, down] = ["advantage", "disadvantage"].map(cause => parts.some(({ effect }) => effect === cause));
	return (down ? 0 : 2) + Number(up);
}

/** @param {Shot[]} shots */
export const worstDice = shots => lowest(shots, meritOfDice);
