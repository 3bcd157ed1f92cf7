/** The chat card of an attack's shots. Everybody reads it, so a GM's holds only what the players' tokens see. */
import { answerTo, isConcealed } from "../attack/ask.js";
import { prospectsInDialog } from "../attack/prospects.js";
import { reasonsText, totalText } from "../display/shot-words.js";
import { targetName } from "../display/words.js";
import { postCard, postGMsCard } from "../foundry/chat.js";
import { make } from "../foundry/dom.js";
import { idOf } from "../foundry/tokens.js";

/** The most targets, and the most witnesses, that a request may have. */
const MOST_TOKENS = 256;

/**
 * @param {Scene} scene
 * @returns {PlayersView}
 */
function viewOfThePlayers(scene) {
	if (!scene.tokenVision) return { drawn: "all" };
	const players = game.users.filter(user => !user.isGM);
	const theirs = scene.tokens.filter(token => players.some(user => token.testUserPermission(user, "OWNER")));
	return { witnesses: theirs.flatMap(token => (token.hidden ? [] : idOf(token))).slice(0, MOST_TOKENS) };
}

/**
 * A GM's attack as the players know it: a result for each target; undefined if they do not see the attacker.
 * @param {MeasureRequest} request
 * @param {TokenDocument} from
 */
async function asThePlayersKnowIt(request, from) {
	if (from.hidden || !from.parent) return undefined;
	/** @type {MeasureRequest} */
	const message = { ...request, ...viewOfThePlayers(from.parent), purpose: "label", forRoll: true };
	const [ofTargets, ofAttacker] = await Promise.all([answerTo(message), answerTo({ ...message, to: [idOf(from)] })]);
	return isConcealed(ofAttacker.targets[0]) ? undefined : ofTargets.targets;
}

/**
 * Post the shots. What is overruled in an open roll dialog of the same weapon counts here too.
 * The card of an attacker that the players do not see goes to the GMs alone.
 * @param {import("../attack/pending.js").PendingAttack} attack
 */
export async function postAttack({ answer, from, rows: shown, weapon, lastRequest }) {
	const inDialog = prospectsInDialog().filter(prospect => prospect.weapon.id === weapon.id);
	const isGMsOnAMap = game.user.isGM && from && lastRequest?.type === "measure";
	const results = isGMsOnAMap ? await asThePlayersKnowIt(lastRequest, from) : [];
	const rows = shown.map(row => ({ ...row, result: results?.find(({ token }) => token === row.id) ?? row.result }));
	const lines = rows.flatMap(row => {
		const { result } = row;
		if (!answer || !result) return [];
		const { shot } = inDialog.find(({ token }) => token === row.token) ?? row;
		const heading = make("b", {}, `${targetName(row, rows, true)}: ${totalText(shot, result)}`);
		return make("p", {}, heading, make("br"), reasonsText({ answer, result, shot }));
	});
	return (results ? postCard : postGMsCard)(from, make("h3", {}, weapon.name ?? ""), ...lines);
}
