/**
 * Which turns Foundry's combat tracker has ended.
 *
 * Whoever moves the tracker on marks the round on each combatant of theirs whose turn is over, and the GMs mark the others.
 * That needs no engine, and marking a round twice changes nothing. The marks go when the combat does.
 */
import { notify } from "../foundry/chat.js";
import { t } from "../foundry/i18n.js";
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

/**
 * The round that a unit is fighting in; undefined outside combat.
 * @param {TokenDocument} token
 */
export const roundOf = token => combatantsOf(token).find(combatant => combatant.parent.started)?.parent.round;

/**
 * The combatant whose turn it is, if that turn has ended before.
 * @param {Combat} combat
 */
function repeatingCombatant({ turns, turn, round }) {
	const current = turns[turn ?? 0];
	return current && marksOf(current)[round] ? current : undefined;
}

/**
 * Whether the tracker stands on a turn of this unit that has ended already, as after a step back.
 * @param {TokenDocument} token
 */
export const isInEndedTurn = token => combatantsOf(token).some(one => repeatingCombatant(one.parent) === one);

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
 * The turns that the tracker has just passed, each as a combatant with its round.
 *
 * The order of play may have changed during the round. So all who now stand before the current turn count, and not only those
 * between the old place and the new. Of those, one whose turn a GM has undone waits until the tracker passes it again.
 * @param {Combat} combat
 * @returns {[Combatant, number][]}
 */
function passedTurns({ previous, round, turn, turns }) {
	if (!previous?.round) return [];
	const [from, to, lastRound] = [previous.turn ?? 0, turn ?? 0, previous.round];
	if (round < lastRound || (round === lastRound && to <= from)) return [];
	/** @type {(passed: Combatant[], round: number) => [Combatant, number][]} */
	const inRound = (passed, round) => passed.map(combatant => [combatant, round]);
	/** @param {Combatant} one */
	const isOpen = one => one.id === previous.combatantId || !(lastRound in marksOf(one));
	if (round > lastRound) return [...inRound(turns.filter(isOpen), lastRound), ...inRound(turns.slice(0, to), round)];
	return inRound([...turns.slice(0, from).filter(isOpen), ...turns.slice(from, to)], round);
}

/**
 * In the hook `updateCombat`: mark the turns that the tracker has passed, and tell its mover of one that has ended before.
 * @param {Combat} combat
 * @param {object} changed
 * @param {{turnEvents?: boolean}} options Foundry passes false where it only keeps the turn with its combatant
 * @param {string} userId
 */
export function followTracker(combat, changed, options, userId) {
	const hasMoved = ("turn" in changed || "round" in changed) && options.turnEvents !== false;
	if (!hasMoved || !areTurnsAutomated()) return;
	const [mover, isMover] = [game.users.get(userId), userId === game.user.id];
	/** @param {Combatant} combatant */
	const isMineToMark = ({ token }) =>
		isMover || (game.user.isGM && mover && !token?.testUserPermission(mover, "OWNER"));
	for (const [combatant, round] of passedTurns(combat)) {
		if (isMineToMark(combatant) && runsHot(combatant) && !marksOf(combatant)[round]) mark(combatant, round, true);
	}
	const token = repeatingCombatant(combat)?.token;
	if (isMover && token?.isOwner) notify(`${token.name}: ${t("heat.endedAlready")}`);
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

/** @param {TokenDocument} token */
export function isAskedToEnd(token) {
	const { asked, turns } = recordOf(token);
	return asked > turns;
}

/**
 * How many of a unit's turns are over, by the tracker or a click, and wait for an engine to end them.
 * @param {TokenDocument} token
 */
export const waitingTurns = token => openTrackerTurns(token).length + Number(isAskedToEnd(token));

/**
 * Open a turn again. It ends when the tracker next passes it.
 * @param {TokenDocument} token
 * @param {TrackerTurn} turn
 */
export function unmark(token, { combat, round }) {
	const combatants = combatantsOf(token).filter(combatant => combatant.parent.id === combat);
	return Promise.all(combatants.map(combatant => mark(combatant, round, false)));
}
