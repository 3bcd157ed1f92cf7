/**
 * Which turns Foundry's combat tracker has ended.
 *
 * Whoever moves the tracker on marks the round on each combatant whose turn is over. That needs no GM and no engine,
 * and marking a round twice changes nothing. The marks go when the combat does.
 */
import { ID } from "../foundry/settings.js";
import { idOf } from "../foundry/tokens.js";
import { isEnabled } from "../scene/options.js";
import { recordOf } from "./record.js";
import { areTurnsAutomated, flagsOf, heatValuesOf } from "./values.js";

/**
 * By round: true where the turn has ended, and false where the GM has undone that.
 * @param {Combatant} combatant
 * @returns {Record<string, boolean>}
 */
const marksOf = combatant => flagsOf(combatant).heatRounds ?? {};

/**
 * Mark whether a combatant's turn in a round has ended.
 * Players may change their combatants' `flags`, which Foundry tells by the first key.
 * @param {Combatant} combatant
 * @param {number} round
 * @param {boolean} hasEnded
 */
const mark = (combatant, round, hasEnded) =>
	combatant.update({ flags: { [ID]: { heatRounds: { [round]: hasEnded } } } });

/** @returns {Combatant[]} */
export const allCombatants = () => game.combats.map(combat => [...combat.combatants]).flat();

/** @param {TokenDocument} token */
const combatantsOf = token => allCombatants().filter(combatant => combatant.token === token);

/** @param {TokenDocument} token */
export const isInCombat = token => combatantsOf(token).some(combatant => combatant.parent.started);

/**
 * Whether a combatant's heat is to be tracked. Infantry and the like have neither heat nor sinking.
 * @param {Combatant} combatant
 */
function runsHot({ token, isDefeated }) {
	if (!token?.isOwner || isDefeated || !isEnabled(token.parent)) return false;
	const { heat, sinking } = heatValuesOf(token);
	return Boolean(heat || sinking);
}

/**
 * The turns that the tracker has just passed. A round's end takes in all who were left out, whatever the order of play.
 * @param {Combat} combat
 * @returns {[Combatant, number][]} each combatant with its round
 */
function passedTurns({ previous, round, turn, turns }) {
	if (!previous?.round) return [];
	const [from, to, lastRound] = [previous.turn ?? 0, turn ?? 0, previous.round];
	if (round < lastRound || (round === lastRound && to <= from)) return [];
	/** @type {(passed: Combatant[], round: number) => [Combatant, number][]} */
	const inRound = (passed, round) => passed.map(combatant => [combatant, round]);
	if (round === lastRound) return inRound(turns.slice(from, to), round);
	const open = turns.filter(one => one.id === previous.combatantId || !(lastRound in marksOf(one)));
	return [...inRound(open, lastRound), ...inRound(turns.slice(0, to), round)];
}

/**
 * Mark the turns that this user has moved the tracker past, in the hook `updateCombat`.
 * @param {Combat} combat
 * @param {object} changed
 * @param {{turnEvents?: boolean}} options Foundry passes false where it only keeps the turn with its combatant
 * @param {string} userId
 */
export function markPassedTurns(combat, changed, options, userId) {
	const hasMoved = ("turn" in changed || "round" in changed) && options.turnEvents !== false;
	if (!hasMoved || userId !== game.user.id || !areTurnsAutomated()) return;
	for (const [combatant, round] of passedTurns(combat)) {
		if (runsHot(combatant) && !marksOf(combatant)[round]) mark(combatant, round, true);
	}
}

/**
 * @param {TrackerTurn} a
 * @param {TrackerTurn|undefined} b
 */
export const isSameTurn = (a, b) => a.combat === b?.combat && a.round === b.round;

/**
 * The turns that the tracker has ended and the unit's record does not have yet, oldest first.
 * @param {TokenDocument} token
 * @returns {TrackerTurn[]}
 */
export function openTrackerTurns(token) {
	const { trackerTurns } = recordOf(token);
	return combatantsOf(token)
		.flatMap(combatant =>
			Object.entries(marksOf(combatant))
				.filter(([, hasEnded]) => hasEnded)
				.map(([round]) => ({ combat: idOf(combatant.parent), round: Number(round) }))
		)
		.filter(turn => !trackerTurns.some(recorded => isSameTurn(recorded, turn)));
}

/**
 * Open a turn again. It ends when the tracker next passes it.
 * @param {TokenDocument} token
 * @param {TrackerTurn} turn
 */
export function unmark(token, { combat, round }) {
	const combatants = combatantsOf(token).filter(combatant => combatant.parent.id === combat);
	return Promise.all(combatants.map(combatant => mark(combatant, round, false)));
}
