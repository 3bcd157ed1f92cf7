/** Making the tokens that an area has caught the user's targets. */
import { setting } from "../foundry/settings.js";

/** Modules that set the targets of a template themselves. */
const TARGETING_MODULES = ["midi-qol", "walledtemplates", "df-templates", "pf2e-toolbelt"];

export const TARGETING_CHOICES = ["unlessAnother", "always", "never"];

export function setsTargets() {
	const modules = /** @type {SystemData} */ (game.modules);
	if (setting("areaTargets") !== "unlessAnother") return setting("areaTargets") === "always";
	return !TARGETING_MODULES.some(id => modules.get(id)?.active);
}

/**
 * Everybody sees a user's targets, so a hidden token never becomes one. Nor does a dead one.
 * @param {AreaAnswer} answer
 */
export const targetsIn = ({ caught }) => caught.filter(one => !one.hidden && !one.dead).map(one => one.token);

/** @param {string[]} ids */
export function setTargets(ids) {
	const [user, tokens] = /** @type {SystemData[]} */ ([game.user, canvas.tokens]);
	if (game.release.generation >= 13) return tokens.setTargets(ids);
	user.updateTokenTargets(ids);
	return user.broadcastActivity({ targets: ids });
}
