/**
 * Which of two shots is the better, and how a field's outcomes are told apart: by a sign, and by a tint that stands for the
 * same value on every map. The sandbox's page loads this file too, so it imports nothing.
 */

const ROLL_TYPES = ["Disadvantage", "Normal", "Advantage"];
const EFFECTS = /** @type {const} */ (["criticalOnly", "halve", "criticalHit"]);
/** Better is blue, and worse goes from yellow through orange to dark brown, so that no tint needs red told from green. */
export const TINTS = {
	plain: { colour: "#ffffff", opacity: 0.06 },
	better: { colour: "#6fd3ff", opacity: 0.18 },
	muchBetter: { colour: "#2b7bff", opacity: 0.2 },
	minusOne: { colour: "#ffee70", opacity: 0.14 },
	minusTwo: { colour: "#ffc233", opacity: 0.18 },
	minusThree: { colour: "#ff9420", opacity: 0.2 },
	minusFour: { colour: "#f26212", opacity: 0.22 },
	minusSeven: { colour: "#c23a08", opacity: 0.26 },
	worst: { colour: "#86280e", opacity: 0.32 },
	disadvantage: { colour: "#c79bff", opacity: 0.2 },
	disadvantageAndPenalty: { colour: "#8a42e0", opacity: 0.26 },
	impossible: { colour: "#4a4d57", opacity: 0.36 },
};
/** Where the dice have to reach a number, this one is tinted like no penalty. */
const USUAL_TARGET_NUMBER = 8;
const MOST_STARS = 3;
/** A legend's row gets a further cause only if it stays within so many letters. */
const ROW_LETTERS = 36;
/** So many percent of miss chance weigh as −1. On a d20, that is exact where every second roll would hit. */
const MISS_PER_POINT = 10;
const MARKS = { Advantage: "▲", Disadvantage: "▼", halve: "½", criticalOnly: "!", criticalHit: "✦", missChance: "⊘" };
/** The warnings that say why a weapon's range gives no modifier. */
const RANGE_IS_UNKNOWN = [
	"unreadableRange",
	"doubtfulRange",
	"unknownClass",
	"noActorValue",
	"unknownBand",
	"noThrownRange",
	"noStrength",
	"noMethod",
];

/** @param {RuleWarning[]} warnings */
export const aboutUnknownRange = warnings => warnings.filter(({ code }) => RANGE_IS_UNKNOWN.includes(code));

/**
 * A field's outcomes, each with whether its total lacks the weapon's range.
 * @template {Outcome} Rating
 * @param {Pick<RatedCells<Rating>, "outcomes"|"warnings">} field
 */
export function withLackOfRange({ outcomes, warnings }) {
	const isUnknown = aboutUnknownRange(warnings).length > 0;
	return outcomes.map(outcome => ({ ...outcome, lacksRange: isUnknown && !outcome.band }));
}

/** @typedef {Pick<Outcome, "possible"|"total"|"rollType"|"effects"|"targetNumber"|"higherIsWorse"|"missChance"> & {lacksRange?: boolean}} Chances */

/** @param {Chances} shot */
const marginOf = ({ total, higherIsWorse, missChance = 0 }) =>
	(higherIsWorse ? -total : total) - missChance / MISS_PER_POINT;

/** @param {Chances} shot */
function merits(shot) {
	const { possible, effects = [], rollType, targetNumber = 0 } = shot;
	if (!possible) return [0, 0, 0, 0, 0, 0];
	const margin = marginOf(shot) - targetNumber;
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
 * A shot in a few signs, such as "−2▼". With a target number, it is what the dice have to show, such as "13+".
 * One whose range is unknown has a "?", and a miss chance comes last: "−2 ⊘20%".
 * @param {Chances} shot
 */
export function signOf({ possible, total, rollType, effects = [], targetNumber, higherIsWorse, ...shot }) {
	if (!possible) return "×";
	const marks = [rollType, ...effects].map(key => (key === "Normal" ? "" : MARKS[key]));
	const signed = total ? `${total > 0 ? "+" : "−"}${Math.abs(total)}` : "";
	const value = targetNumber === undefined ? signed : `${targetNumber + (higherIsWorse ? total : -total)}+`;
	const roll = [value, ...marks, shot.lacksRange ? "?" : ""].join("");
	return [roll, shot.missChance && `${MARKS.missChance}${shot.missChance}%`].filter(Boolean).join(" ") || "0";
}

/** @param {Chances} shot */
export function tintOf(shot) {
	const { possible, rollType, effects = [], targetNumber = USUAL_TARGET_NUMBER } = shot;
	const value = Math.floor(marginOf(shot)) + USUAL_TARGET_NUMBER - targetNumber;
	if (!possible) return TINTS.impossible;
	if (effects.includes("halve") || effects.includes("criticalOnly") || value < -7) return TINTS.worst;
	if (rollType === "Disadvantage") return value < 0 ? TINTS.disadvantageAndPenalty : TINTS.disadvantage;
	if (value < 0)
		return [TINTS.minusOne, TINTS.minusTwo, TINTS.minusThree, TINTS.minusFour][-1 - value] ?? TINTS.minusSeven;
	const bonus = value + (rollType === "Advantage" ? 2 : 0);
	return bonus > 2 ? TINTS.muchBetter : bonus > 0 ? TINTS.better : TINTS.plain;
}

/**
 * Group some cells by the sign of their outcomes.
 * @template Rating
 * @param {Pick<RatedCells<Rating>, "cells"|"outcomes">} rated
 * @param {(outcome: Rating) => Omit<Grade, "cells">} lookOf
 * @param {(a: Rating, b: Rating) => number} compare above 0 where the first is the better
 * @returns {(Grade & {outcomes: Rating[]})[]} the best first, each with its most frequent outcome first
 */
function graded({ cells, outcomes }, lookOf, compare) {
	const groups = outcomes.map(outcome => ({ outcome, look: lookOf(outcome), cells: /** @type {XY[]} */ ([]) }));
	for (const [x, y, index] of cells) groups[index].cells.push({ x, y });
	groups.sort((a, b) => b.cells.length - a.cells.length);
	const grades = [...new Set(groups.map(({ look }) => look.sign))].map(sign => {
		const members = groups.filter(({ look }) => look.sign === sign);
		return { ...members[0].look, outcomes: members.map(one => one.outcome), cells: members.flatMap(one => one.cells) };
	});
	return grades.sort((a, b) => compare(b.outcomes[0], a.outcomes[0]));
}

/**
 * What the marks in some signs mean, such as "▼ disadvantage".
 * @param {Pick<Grade, "sign">[]} grades
 * @param {(effect: string) => string} wordFor
 */
export const marksIn = (grades, wordFor) =>
	Object.entries(MARKS)
		.filter(([, mark]) => grades.some(({ sign }) => sign.includes(mark)))
		.map(([key, mark]) => `${mark}\u00a0${wordFor(key[0].toLowerCase() + key.slice(1))}`);

/**
 * The most frequent causes of a grade, such as "long range / dark".
 * @template Rating
 * @param {{outcomes: Rating[]}} grade
 * @param {(outcome: Rating) => string} textOf
 */
export function causesOf({ outcomes }, textOf) {
	const texts = [...new Set(outcomes.map(textOf))].filter(Boolean);
	const said = texts.filter((_, at) => !at || texts.slice(0, at + 1).join(" / ").length <= ROW_LETTERS);
	return said.join(" / ") + (said.length < texts.length ? "\u00a0…" : "");
}

/**
 * Whether a grade's total is 0 because nothing counts, and not because its causes even out.
 * @param {Grade & {outcomes: Outcome[]}} grade
 */
export const hasNoPenalty = ({ isUnsigned, outcomes }) => isUnsigned && outcomes.some(({ causes }) => !causes);

/**
 * @template {Outcome} Rating
 * @param {Pick<RatedCells<Rating>, "cells"|"outcomes">} field
 */
export const gradesOf = field =>
	graded(field, shot => ({ sign: signOf(shot), tint: tintOf(shot), isUnsigned: signOf(shot) === "0" }), compareShots);

/** @typedef {"unseen"|"cover"|"open"|"reach"} KindOfExposure from the safest ground to the most dangerous */

const EXPOSURE_TINTS = {
	unseen: { ...TINTS.muchBetter, opacity: 0.32 },
	cover: TINTS.better,
	open: TINTS.plain,
	reach: TINTS.minusFour,
};
const COVER_LEVELS = ["none", "partial", "half", "three-quarters", "total"];

/**
 * @param {CellExposure} outcome
 * @param {CoverLevel} coverCountsFrom
 * @returns {KindOfExposure}
 */
export function kindOfExposure({ seenBy, cover, inReachOf }, coverCountsFrom) {
	if (inReachOf.length) return "reach";
	if (!seenBy.length) return "unseen";
	return COVER_LEVELS.indexOf(cover) < COVER_LEVELS.indexOf(coverCountsFrom) ? "open" : "cover";
}

/**
 * A number above 0 where the first cell is the less exposed.
 * @param {CellExposure} a
 * @param {CellExposure} b
 */
const compareExposures = (a, b) =>
	b.inReachOf.length - a.inReachOf.length ||
	Number(b.seenBy.length > 0) - Number(a.seenBy.length > 0) ||
	COVER_LEVELS.indexOf(a.cover) - COVER_LEVELS.indexOf(b.cover) ||
	b.seenBy.length - a.seenBy.length ||
	(b.perception ?? 0) - (a.perception ?? 0);

/**
 * @param {Pick<Exposure, "cells"|"outcomes"|"coverCountsFrom">} exposure
 * @param {(kind: KindOfExposure|"perception") => string} wordFor what a kind of ground or a score is called on the map
 */
export function exposureGradesOf(exposure, wordFor) {
	/** @param {CellExposure} outcome */
	function lookOf(outcome) {
		const kind = kindOfExposure(outcome, exposure.coverCountsFrom);
		const perception = kind === "reach" ? undefined : outcome.perception;
		const score = perception === undefined ? [] : [`${wordFor("perception")} ${perception}`];
		const sign = [...(kind === "open" && score.length ? [] : [wordFor(kind)]), ...score].join(", ");
		return { sign, tint: EXPOSURE_TINTS[kind], isUnsigned: kind === "open" && perception === undefined };
	}
	return graded(exposure, lookOf, compareExposures);
}

/**
 * The cells on which the token may hide.
 * @param {Pick<Exposure, "cells"|"outcomes">} exposure
 */
export const hidingPlaces = ({ cells, outcomes }) =>
	cells.flatMap(([x, y, index]) => (outcomes[index].canHide ? { x, y } : []));

/**
 * Up to three places with the best shot that there is: the least exposed, and of equals the nearest.
 * @param {Pick<FieldOfFire, "cells"|"outcomes">} field against a target
 * @param {Pick<Exposure, "cells"|"outcomes"|"places">} exposure against the same
 * @returns {XY[]}
 */
export function bestPlaces(field, exposure) {
	/** @type {<Rating>(rated: Pick<RatedCells<Rating>, "cells"|"outcomes">) => Map<string, Rating>} */
	const byCell = ({ cells, outcomes }) => new Map(cells.map(([x, y, index]) => [`${x} ${y}`, outcomes[index]]));
	const [shots, exposures] = [byCell(field), byCell(exposure)];
	const places = (exposure.places ?? []).flatMap(([x, y, way]) => {
		const [shot, exposed] = [shots.get(`${x} ${y}`), exposures.get(`${x} ${y}`)];
		return shot?.possible && exposed ? { x, y, way, shot, exposed } : [];
	});
	places.sort((a, b) => compareShots(b.shot, a.shot) || compareExposures(b.exposed, a.exposed) || a.way - b.way);
	const best = places.slice(0, MOST_STARS).filter(({ shot }) => !compareShots(shot, places[0].shot));
	return best.map(({ x, y }) => ({ x, y }));
}
