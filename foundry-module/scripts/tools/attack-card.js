/** The chat card of an attack's shots. Everybody reads it, so a GM's holds only what the players' tokens see. */
import { answerTo, isConcealed, modifierOf } from "../attack/ask.js";
import { prospectsInDialog } from "../attack/prospects.js";
import { hasTotal, reasonsText, totalText } from "../display/shot-words.js";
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
 * A GM's attack as the players know it: a result for each target that is not hidden.
 * Undefined if there is none, or if they do not see the attacker.
 * @param {MeasureRequest} request
 * @param {TokenDocument} from
 */
async function asThePlayersKnowIt(request, from) {
	const scene = from.parent;
	const to = request.to.filter(id => !scene?.tokens.get(String(id))?.hidden);
	if (from.hidden || !scene || !to.length) return undefined;
	/** @type {MeasureRequest} */
	const message = { ...request, ...viewOfThePlayers(scene), to, audience: "player", purpose: "label", forRoll: true };
	const [ofTargets, ofAttacker] = await Promise.all([answerTo(message), answerTo({ ...message, to: [idOf(from)] })]);
	return isConcealed(ofAttacker.targets[0]) ? undefined : ofTargets.targets;
}

/**
 * A GM's shot in which a cause that is kept from the players has no name.
 * @param {Shot} shot
 * @param {TargetResult} full the GM's result
 * @param {TargetResult} known the players'
 * @returns {Shot}
 */
function withoutSecrets(shot, full, known) {
	const nameless = { kind: "concealed", label: undefined };
	const parts = shot.parts.map(part =>
		modifierOf(full, part.kind) && !modifierOf(known, part.kind)
			? { ...part, ...nameless, overruled: part.overruled && { ...part.overruled, label: undefined } }
			: part
	);
	return { ...shot, parts };
}

/**
 * Post the shots. What is overruled in an open roll dialog of the same weapon counts here too.
 * The card of an attacker that the players do not see goes to the GMs alone.
 * @param {import("../attack/pending.js").PendingAttack} attack
 */
export async function postAttack({ answer, from, rows: shown, weapon, lastRequest }) {
	const inDialog = prospectsInDialog().filter(prospect => prospect.weapon.id === weapon.id);
	const isGMsOnAMap = game.user.isGM && from && lastRequest?.type === "measure";
	const results = isGMsOnAMap ? await asThePlayersKnowIt(lastRequest, from) : undefined;
	const rows = shown.flatMap(row => {
		const { shot } = inDialog.find(({ token }) => token === row.token) ?? row;
		if (!results) return { ...row, shot };
		const result = results.find(({ token }) => token === row.id);
		return result && row.result ? { ...row, result, shot: withoutSecrets(shot, row.result, result) } : [];
	});
	const lines = rows.flatMap(row => {
		const { result, shot } = row;
		if (!answer || !result) return [];
		const total = hasTotal({ answer, result, weapon }) ? `: ${totalText({ answer, result, shot })}` : "";
		const heading = make("b", {}, targetName(row, rows, true) + total);
		return make("p", {}, heading, make("br"), reasonsText({ answer, result, shot }));
	});
	return (isGMsOnAMap && !results ? postGMsCard : postCard)(from, make("h3", {}, weapon.name ?? ""), ...lines);
}
