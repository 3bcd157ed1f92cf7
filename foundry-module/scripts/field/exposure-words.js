/** An exposure in the user's language, as plain text. */
import { counted } from "../area/words.js";
import { t, textIfAny } from "../foundry/i18n.js";

/** A line has to be read at a glance. The rings on the tokens say the rest. */
const MOST_NAMES = 3;

/**
 * Such as "Orc, 2 × Goblin". A player is not shown a name that Foundry keeps from them.
 * @param {Exposure} exposure
 * @param {string[]} ids
 */
export function namesOf({ watchers }, ids) {
	const names = ids.flatMap(id => {
		const token = canvas.scene?.tokens.get(id);
		const isPublic = token?.isOwner || watchers.some(one => one.token === id && one.nameIsPublic);
		return (isPublic && token?.name) || [];
	});
	const named = [...new Set(names)].slice(0, MOST_NAMES);
	const listed = counted(names.filter(name => named.includes(name)));
	const count = ids.length - names.filter(name => named.includes(name)).length;
	const rest = t(`exposure.${listed.length ? "more" : count > 1 ? "enemies" : "enemy"}`, { count });
	return [...listed, ...(count ? [rest] : [])].join(", ");
}

/**
 * Such as "Seen by Orc, Goblin · half cover".
 * @param {Exposure} exposure
 * @param {CellExposure} outcome
 */
export function exposureText(exposure, { seenBy, cover, light, inReachOf, canHide, perception }) {
	const isSeen = seenBy.length > 0;
	const parts = [
		isSeen ? t("exposure.seenBy", { names: namesOf(exposure, seenBy) }) : t("exposure.unseen"),
		isSeen && textIfAny(`cover.${cover}`),
		isSeen && light !== "bright" && t(`light.${light}`),
		perception !== undefined && t("exposure.perception", { perception }),
		inReachOf.length && t("exposure.inReachOf", { names: namesOf(exposure, inReachOf) }),
		canHide && t("exposure.canHide"),
	];
	return parts.filter(Boolean).join(" · ");
}
