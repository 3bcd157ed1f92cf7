/** Chat cards, journal pages and notifications, all of which Foundry shows as HTML. */
import { make } from "./dom.js";
import { t } from "./i18n.js";

/**
 * An element's HTML, in which Foundry will not turn `[[` into a roll or `@` into a link.
 * @param {Element} element
 */
export const inertHtml = element => element.outerHTML.replace(/\[(?=\[)|@/g, "$&\u2060");

/** @param {string} text */
export function notify(text) {
	ui.notifications.warn(make("p", {}, text).innerHTML);
}

/**
 * @param {TokenDocument|undefined} token the speaker
 * @param {Node[]} content
 */
const cardData = (token, content) => ({
	content: inertHtml(make("div", { className: "dps-bridge-card" }, ...content)),
	speaker: /** @type {SystemData} */ (ChatMessage).getSpeaker({ token }),
	whisper: /** @type {unknown[]} */ ([]),
});

const SECRET_DISPOSITION = -2;

/**
 * Whether a card in a token's name would give it away.
 * @param {TokenDocument|undefined} token
 */
const isUnseen = token =>
	token?.hidden ||
	token?.disposition === SECRET_DISPOSITION ||
	token?.hasStatusEffect(CONFIG.specialStatusEffects.INVISIBLE);

const idsOfGMs = () => game.users.filter(user => user.isGM).map(user => user.id);

/**
 * @param {TokenDocument|undefined} token the speaker
 * @param {Node[]} content
 */
export const postGMsCard = (token, ...content) =>
	/** @type {SystemData} */ (ChatMessage).create({ ...cardData(token, content), whisper: idsOfGMs() });

/**
 * Post a card that only this user gets.
 * @param {Node[]} content
 */
export const postOwnCard = (...content) =>
	/** @type {SystemData} */ (ChatMessage).create({
		...cardData(undefined, content),
		speaker: { alias: t("title") },
		whisper: [game.user.id],
	});

/**
 * Post a card by the user's roll mode. A card of a token that the players cannot see goes to the GMs alone.
 * @param {TokenDocument|undefined} token the speaker
 * @param {Node[]} content
 */
export function postCard(token, ...content) {
	const [messages, settings] = /** @type {SystemData[]} */ ([ChatMessage, game.settings]);
	const data = cardData(token, content);
	if (game.release.generation < 14) messages.applyRollMode(data, settings.get("core", "rollMode"));
	else messages.applyMode(data, settings.get("core", "messageMode"));
	if (isUnseen(token) && !data.whisper.length) data.whisper = idsOfGMs();
	return messages.create(data);
}

/**
 * Post a card that nobody has chosen to share. It is public only for a player's token that everybody can see, and
 * otherwise goes to the token's owners; for a hidden token, to the GMs alone.
 * @param {TokenDocument} token the speaker
 * @param {Node[]} content
 */
export function postOwnersCard(token, ...content) {
	const owners = game.users.filter(user => user.isGM || (!token.hidden && token.testUserPermission(user, "OWNER")));
	const isPublic = !isUnseen(token) && owners.some(user => !user.isGM);
	const whisper = isPublic ? [] : owners.map(user => user.id);
	return /** @type {SystemData} */ (ChatMessage).create({ ...cardData(token, content), whisper });
}
