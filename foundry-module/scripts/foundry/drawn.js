/** The tokens that Foundry draws for this user. A player is told nothing of the others, but in a roll. */
import { idOf } from "./tokens.js";

/** So many ids leave a player's message within its limit. */
const MOST_LISTED = 500;

/**
 * Whether the user sees a token. One on the move has to be seen where it is going, too, since the engine has it there.
 * @param {TokenDocument} token
 */
export function isDrawn(token) {
	const { object, _source } = token;
	if (!object || (token.hidden && !game.user.isGM) || object.isVisible !== true) return false;
	const isMoving = token.x !== _source.x || token.y !== _source.y;
	if (!isMoving || game.user.isGM || token.isOwner || !canvas.visibility?.visible) return true;
	const goal = { ...object.getCenterPoint(_source), elevation: _source.elevation };
	return canvas.visibility.testVisibility(goal, { tolerance: Math.min(object.w, object.h) / 4, object });
}

export const drawnTokens = () => canvas.scene?.tokens.filter(isDrawn) ?? [];

/**
 * Whether the user knows where a token is. A player's own tokens are no secret, wherever they are.
 * @param {TokenDocument} token
 */
export const isKnown = token => game.user.isGM || (!token.hidden && (token.isOwner || isDrawn(token)));

/**
 * A request's field that tells the engine what this player knows. Of a scene that is not viewed, it has to infer that.
 * @param {Scene} scene
 * @param {string[]} about the ids of tokens that a very long list must not lose
 * @returns {PlayersView}
 */
export function knownOn(scene, about) {
	if (game.user.isGM || scene !== canvas.scene || !canvas.ready) return {};
	const present = scene.tokens.filter(token => !token.hidden);
	const ids = present.filter(isKnown).map(idOf);
	if (ids.length === present.length) return { drawn: "all" };
	return { drawn: ids.filter((id, at) => at < MOST_LISTED || about.includes(id)) };
}
