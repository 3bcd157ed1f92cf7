/**
 * Which of two shots is the better, and how a field's outcomes are told apart: by a sign on each cell, and by a colour that
 * is lighter for a better shot. The sandbox's page loads this file too, so it imports nothing.
 */

const ROLL_TYPES = ["Disadvantage", "Normal", "Advantage"];
const EFFECTS = /** @type {const} */ (["criticalOnly", "halve", "criticalHit"]);
/** From the best shot to the worst. Each is darker than the one before, so their order needs no colour vision. */
const COLOURS = ["#fff27a", "#b5e25a", "#5ec97a", "#27a8a0", "#2d7fb8", "#4556b0", "#5b3594", "#54205f"];
const IMPOSSIBLE = "#15151a";
/** In hexadecimal, after a colour. The map shows through. */
const OPACITY = "80";
const MARKS = { Advantage: "▲", Disadvantage: "▼", Normal: "", halve: "½", criticalOnly: "!", criticalHit: "✦" };

/** @typedef {Pick<Outcome, "possible"|"total"|"rollType"|"effects"|"targetNumber"|"higherIsWorse">} Chances */

/** @param {Chances} shot */
function merits({ possible, effects = [], total, rollType, targetNumber = 0, higherIsWorse }) {
	if (!possible) return [0, 0, 0, 0, 0, 0];
	const margin = (higherIsWorse ? -total : total) - targetNumber;
	const [isHopeless, isHalved, isCritical] = EFFECTS.map(effect => Number(effects.includes(effect)));
	return [1, -isHopeless, -isHalved, margin, ROLL_TYPES.indexOf(rollType), isCritical];
}

/**
 * A number above 0 where the first shot is the better.
 * Effects such as halving weigh more than any sum, and advantage less.
 * @param {Chances} a
 * @param {Chances} b
 */
export function compareShots(a, b) {
	const others = merits(b);
	return (
		merits(a)
			.map((merit, place) => merit - others[place])
			.find(Boolean) ?? 0
	);
}

/**
 * The cells whose shots are equally good.
 * @typedef {object} Grade
 * @property {string} sign such as "−2▼"
 * @property {string} colour
 * @property {boolean} isBest marked as one of the best places to stand
 * @property {Outcome[]} outcomes the most frequent first
 * @property {{x: number, y: number}[]} cells
 */

/**
 * The sign on an outcome's cells. With a target number, it is what the dice have to show, such as "13+".
 * @param {Outcome} outcome
 */
export function signOf({ possible, total, rollType, effects = [], targetNumber, higherIsWorse }) {
	if (!possible) return "×";
	const figure =
		targetNumber === undefined
			? `${total > 0 ? "+" : total < 0 ? "−" : ""}${Math.abs(total)}`
			: `${targetNumber + (higherIsWorse ? total : -total)}+`;
	return [figure, ...[rollType, ...effects].map(key => MARKS[key])].join("");
}

/**
 * @param {FieldOfFire} field
 * @param {boolean} marksTheBest
 * @returns {Grade[]} the best first
 */
export function gradesOf({ cells, outcomes }, marksTheBest) {
	const groups = outcomes.map(outcome => ({ outcome, cells: /** @type {Grade["cells"]} */ ([]) }));
	for (const [x, y, index] of cells) groups[index].cells.push({ x, y });
	groups.sort((a, b) => compareShots(b.outcome, a.outcome) || b.cells.length - a.cells.length);
	const signs = [...new Set(groups.map(({ outcome }) => signOf(outcome)))];
	const possible = signs.filter(sign => sign !== "×").length;
	const stride = Math.min(2, (COLOURS.length - 1) / Math.max(1, possible - 1));
	return signs.map((sign, rank) => {
		const members = groups.filter(({ outcome }) => signOf(outcome) === sign);
		return {
			sign,
			colour: (rank < possible ? COLOURS[Math.round(rank * stride)] : IMPOSSIBLE) + OPACITY,
			isBest: marksTheBest && rank === 0 && signs.length > 1,
			outcomes: members.map(member => member.outcome),
			cells: members.flatMap(member => member.cells),
		};
	});
}
