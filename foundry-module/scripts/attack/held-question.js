/**
 * Keeps a player's dialog from following the tokens that they do not see, since each change would tell of a move.
 * It is measured again only after a change that the player can notice.
 */
import { isKnown } from "../foundry/drawn.js";
import { settingChanged } from "../foundry/settings.js";
import { sceneChanged } from "../scene/changes.js";
import { questionOf } from "./questions.js";

let plainChanges = 0;
/**
 * How often each unseen token with a light has changed. The player may see that light, on another token.
 * @type {Map<unknown, number>}
 */
const changesOfBearers = new Map();

export function countNoticeableChanges() {
	settingChanged.listen(key => (plainChanges += Number(key === "houseRules")));
	sceneChanged.listen(({ scene, kind, id }) => {
		const token = kind === "token" ? scene.tokens.get(id ?? "") : undefined;
		if (!token || isKnown(token)) plainChanges += 1;
		else if (!token.hidden && (token.light.bright || token.light.dim)) {
			changesOfBearers.set(id, (changesOfBearers.get(id) ?? 0) + 1);
		}
	});
}

export class HeldQuestion {
	/** @type {{state: string, question: ReturnType<typeof questionOf>}|undefined} */
	#held;

	/**
	 * The question that a request asks; or the last one, if nothing has changed since but what the player does not see.
	 * @param {AttackRequest} message
	 */
	of(message) {
		if (message.type !== "measure" || !Array.isArray(message.drawn)) return questionOf(message);
		const bearers = [...changesOfBearers].filter(([id]) => !message.to.some(target => target === id));
		const state = JSON.stringify([message, plainChanges, bearers]);
		if (state !== this.#held?.state) this.#held = { state, question: questionOf(message) };
		return this.#held.question;
	}
}
