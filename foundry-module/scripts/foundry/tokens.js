/** Who attacks whom on the viewed scene. */
import { Problem } from "./problem.js";

/** The user's targets. A token that a GM hides stays among a player's, but is no longer there to be attacked. */
export const targetedTokens = () =>
	[...game.user.targets].map(token => token.document).filter(token => game.user.isGM || !token.hidden);

export const selectedTokens = () => canvas.tokens?.controlled.map(token => token.document) ?? [];

/**
 * The token that an actor attacks from: its only one, else its only selected one, else the one that the system names.
 * @param {Actor|null|undefined} actor
 * @param {string} [namedId]
 * @returns {TokenDocument}
 */
export function tokenOf(actor, namedId) {
	/** @param {TokenDocument} token */
	const isOwn = token => (actor?.isToken ? token === actor.token : token.actorId === actor?.id);
	const own = canvas.scene?.tokens.filter(isOwn) ?? [];
	const selected = own.filter(token => selectedTokens().includes(token));
	const found = [own, selected, own.filter(token => token.id === namedId)].find(tokens => tokens.length === 1);
	if (!found) throw new Problem(own.length ? "whichToken" : "noToken");
	return found[0];
}

/** The selected token, else that of the user's character. */
export function actingToken() {
	const tokens = selectedTokens();
	if (tokens.length > 1) throw new Problem("whichToken");
	return tokens[0] ?? tokenOf(game.user.character);
}

/**
 * The actor of the selected token, else the user's character.
 * @returns {Actor|null}
 */
export function actingActor() {
	const tokens = selectedTokens();
	return (tokens.length === 1 && tokens[0].actor) || game.user.character;
}

/**
 * The id of a stored document. Only one that was never saved has none.
 * @param {{id: string|null}} doc
 */
export const idOf = doc => /** @type {string} */ (doc.id);
