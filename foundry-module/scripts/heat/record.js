/** What has happened to a unit, and the parts that it can lose. Both are in its token's flags. */
import { notify } from "../foundry/chat.js";
import { Problem } from "../foundry/problem.js";
import { TaskQueue } from "../foundry/queue.js";
import { flagsOf, heatValuesOf, store } from "./values.js";

/** @type {HeatRecord} */
const FRESH = {
	turns: 0,
	asked: 0,
	trackerTurns: [],
	history: [],
	suppression: 0,
	shutDown: false,
	injuries: 0,
	lost: [],
	fired: [],
	firedAhead: [],
	held: [],
};

/**
 * @param {TokenDocument} token
 * @returns {HeatRecord}
 */
export const recordOf = token => ({ ...FRESH, ...flagsOf(token).heatRecord });

/**
 * Store changes to a unit's record, and its heat.
 * Foundry merges the changes into the stored record, so two users who change different entries do not clash.
 * @param {TokenDocument} token
 * @param {Partial<HeatRecord>} changes
 * @param {number} [heat]
 */
export const changeRecord = (token, changes, heat) => store(token, { heatRecord: changes }, heat);

/** @param {TokenDocument} token */
export const heatOf = token => heatValuesOf(token).heat ?? 0;

/**
 * @param {TokenDocument} token
 * @returns {HeatPart[]}
 */
export const partsOf = token => flagsOf(token).heatParts ?? [];

/**
 * @param {TokenDocument} token
 * @param {HeatPart["kind"]} kind
 */
export function partsLeft(token, kind) {
	const { lost } = recordOf(token);
	return partsOf(token).filter(part => part.kind === kind && !lost.includes(part.id));
}

/**
 * A list of ids with one put in or taken out.
 * @param {string[]} ids
 * @param {string} id
 * @param {boolean} isIn
 */
export const toggled = (ids, id, isIn) => [...ids.filter(other => other !== id), ...(isIn ? [id] : [])];

const pendingChanges = new TaskQueue();

/**
 * Make a change after all earlier ones of this browser, since it reads what they have written.
 * A failure is shown to the user.
 * @param {() => unknown} change
 */
export const inOrder = change => pendingChanges.add(change).catch(error => notify(Problem.from(error).message));
