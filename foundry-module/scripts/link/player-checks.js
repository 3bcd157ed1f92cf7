/** The self-test's questions from a GM's browser to a player's, over Foundry's socket. */
import { Problem } from "../foundry/problem.js";
import { CHANNEL, emit } from "./relay.js";

/** Enough for a player's browser to load the scripts that draw. */
const REPLY_MS = 8000;

/**
 * Questions on their way, by id, with the user who is to answer.
 * @type {Map<string, {user: string, settle: (reply?: unknown) => void}>}
 */
const waiting = new Map();

/**
 * @param {string} user the player's id
 * @param {PlayerCheck} check
 * @returns {Promise<unknown>} the reply, which may be anything; undefined where none came in time
 */
export function askPlayer(user, check) {
	return new Promise(resolve => {
		const id = foundry.utils.randomID();
		const timer = setTimeout(settle, REPLY_MS);
		/** @param {unknown} [reply] */
		function settle(reply) {
			clearTimeout(timer);
			waiting.delete(id);
			resolve(reply);
		}
		waiting.set(id, { user, settle });
		emit({ type: "selfTest", id, check }, user);
	});
}

/**
 * Answer a GM's questions, and take the players' replies.
 * @param {() => Promise<object>} tryMask
 */
export function listenForPlayerChecks(tryMask) {
	game.socket.on(CHANNEL, async (/** @type {RelayMessage} */ data, /** @type {string} */ senderId) => {
		if (data?.type === "selfTestReply" && waiting.get(data.id)?.user === senderId) {
			waiting.get(data.id)?.settle(data.reply);
		}
		if (data?.type === "selfTest" && game.users.get(senderId)?.isGM) {
			const reply = data.check === "mask" ? await tryMask().catch(error => ({ fault: Problem.from(error).code })) : {};
			emit({ type: "selfTestReply", id: data.id, reply }, senderId);
		}
	});
}
