/** Writes what was rolled into the scene log. */
import { hostsChanged, leader, request } from "../link/relay.js";
import { chosenRuleset } from "../scene/options.js";
import { counts } from "../shot/shot.js";

const MOST_UNSENT = 100;

/**
 * The rolls that were made while no engine answered, the oldest first.
 * @type {EngineRequest[]}
 */
const unsent = [];

function sendRolls() {
	for (const roll of leader() ? unsent.splice(0) : []) request(roll).catch(() => {});
}

export const logRollsAfterOutages = () => hostsChanged.listen(sendRolls);

/**
 * @param {Amount} amount
 * @returns {RolledAmount}
 */
const loggedAmount = ({ value, effect, label }) => ({ value, effect, label });

/**
 * @param {AttackRow & {shot: Shot}} row
 * @returns {RolledShot}
 */
function loggedShot({ id, shot: { parts, total, rollType, overruledRollType } }) {
	const logged = parts
		.filter(part => counts(part) || part.overruled)
		.map(part => ({
			kind: part.kind,
			source: part.source,
			...loggedAmount(part),
			overruled: part.overruled && loggedAmount(part.overruled),
		}));
	return { token: id, total, rollType, overruledRollType, parts: logged };
}

/**
 * Send a roll to the log. The roll does not wait for that. Without an engine, it is sent when one is back.
 * @param {string} rollId
 * @param {{from?: TokenDocument, weapon: HeldWeapon, shortfall?: {code: string}}} attack
 * @param {(AttackRow & {shot: Shot})[]} rows
 */
export function logRoll(rollId, { from, weapon, shortfall }, rows) {
	if (unsent.length === MOST_UNSENT) unsent.shift();
	unsent.push({
		type: "roll",
		rollId,
		ruleset: chosenRuleset(),
		scene: canvas.scene?.id ?? undefined,
		from: from?.id ?? undefined,
		weaponName: weapon.name,
		unanswered: shortfall?.code,
		shots: rows.map(loggedShot),
	});
	sendRolls();
}
