/** Tells the GMs of tokens that an area has caught, and that are not among its targets because they are secret. */
import { postGMsCard } from "../foundry/chat.js";
import { make } from "../foundry/dom.js";
import { t } from "../foundry/i18n.js";
import { Problem } from "../foundry/problem.js";
import { isOnlyConsidered } from "../link/messages.js";
import { playerAnswered } from "../link/relay.js";
import { areaAnswerTo } from "./ask.js";
import { counted, detailsOf, nameOf } from "./words.js";

const MOST_REMEMBERED = 50;

/**
 * The last areas of players that have been looked into. A throw asks about its area again after each change.
 * @type {string[]}
 */
let examined = [];

/**
 * @param {Caught[]} secret
 * @param {Scene} scene
 * @param {string|undefined} name the item's
 * @param {TokenDocument|undefined} caster
 */
export function tellOfUnseen(secret, scene, name, caster) {
	const texts = secret.flatMap(one => {
		const details = detailsOf(one);
		return one.dead ? [] : nameOf(one, scene) + (details && ` (${details})`);
	});
	if (!texts.length) return;
	const what = name || t("area.template");
	const text = t("area.alsoCaught", {
		name: caster ? `${what} (${caster.name})` : what,
		list: counted(texts).join("; "),
	});
	postGMsCard(undefined, make("p", {}, text));
}

/**
 * Ask about a player's area as a GM, and tell of the difference.
 * @param {AreaRequest} message
 * @param {AreaAnswer} told what the player has got
 */
async function examine(message, told) {
	const [scene, key] = [game.scenes.get(message.scene), JSON.stringify([message.rollId, message.area])];
	if (!scene || !message.rollId || examined.includes(key)) return;
	examined = [...examined, key].slice(-MOST_REMEMBERED);
	const asGM = { audience: undefined, drawn: undefined, witnesses: undefined, weapon: undefined };
	const { caught } = await areaAnswerTo({ ...message, ...asGM, purpose: "label" });
	const secret = caught.filter(one => !told.caught.some(({ token }) => token === one.token));
	tellOfUnseen(secret, scene, String(message.weaponName ?? ""), scene.tokens.get(message.from ?? ""));
	if (secret.length) await areaAnswerTo({ ...message, ...asGM, rollId: undefined }); // so that the log has them too
}

export function watchPlayersAreas() {
	playerAnswered.listen(({ message, reply }) => {
		if (message.type !== "area" || isOnlyConsidered(message)) return;
		examine(message, /** @type {AreaAnswer} */ (reply)).catch(Problem.from);
	});
}
