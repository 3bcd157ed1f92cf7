/** An area's answer in the user's language, as plain text. */
import { throwOf } from "../attack/ask.js";
import { totalText } from "../display/shot-words.js";
import { TargetWords, warningText } from "../display/words.js";
import { signed, t } from "../foundry/i18n.js";
import { shotOf } from "../shot/shot.js";

/** A line has to be read at a glance. The marks on the tokens say the rest. */
const MOST_REMARKS = 5;

/**
 * What to call a token. A player is not shown a name that Foundry keeps from them.
 * @param {Caught|Spared} entry
 * @param {Scene} scene
 */
export function nameOf({ token: id, nameIsPublic }, scene) {
	const token = scene.tokens.get(id);
	return ((nameIsPublic || token?.isOwner) && token?.name) || t("area.somebody");
}

/**
 * Each text once, such as "3 × Goblin +2".
 * @param {string[]} texts
 */
export const counted = texts =>
	[...new Set(texts)].map(text => {
		const count = texts.filter(other => other === text).length;
		return count > 1 ? t("area.several", { count, text }) : text;
	});

/**
 * What sets a caught token apart: its ring, its cover, that it is hidden.
 * @param {Caught} caught
 */
export function detailsOf({ ring, saveBonus, cover, hidden }) {
	const hasCover = saveBonus === undefined && cover.level !== "none";
	return [ring, saveBonus && signed(saveBonus), hasCover && t(`cover.${cover.level}`), hidden && t("area.hidden")]
		.filter(Boolean)
		.join(", ");
}

/**
 * Such as "3 foes, 1 friend (Bo)".
 * @param {Caught[]} living
 * @param {Scene} scene
 */
function headcount(living, scene) {
	const counts = /** @type {const} */ (["foe", "friend", undefined]).flatMap(side => {
		const members = living.filter(one => one.side === side);
		const names = counted(members.map(one => nameOf(one, scene))).slice(0, MOST_REMARKS);
		const key = `area.${side ?? "other"}.${members.length > 1 ? "several" : "one"}`;
		return members.length ? t(key, { count: members.length, names: names.join(", ") }) : [];
	});
	return counts.join(", ") || t("area.nobody");
}

/** @param {AreaAnswer} answer */
export const isOutOfRange = answer => answer.throw?.band === "out";

/**
 * @param {AreaAnswer} answer
 * @param {boolean} isThrown else only the range counts
 */
function throwText(answer, isThrown) {
	if (!answer.throw) return [];
	if (!isThrown) return isOutOfRange(answer) ? [t("area.outOfRange")] : [];
	const { distance, band } = new TargetWords(throwOf(answer), answer.throw);
	const outcome = answer.throw.possible
		? totalText({ answer: throwOf(answer), result: answer.throw, shot: shotOf(answer.throw) })
		: t("impossible");
	const text = t("area.throw", { outcome: [distance, band, outcome].filter(Boolean).join(", ") });
	return [text, ...answer.warnings.map(warningText)];
}

/**
 * @param {AreaAnswer} answer
 * @param {Scene} scene
 */
export const livingSpared = ({ spared }, scene) =>
	spared.filter(({ token }) => !scene.tokens.get(token)?.hasStatusEffect(CONFIG.specialStatusEffects.DEFEATED));

/**
 * The one line about an area, such as "3 foes, 1 friend (Bo); Goblin +2; Ogre behind a wall".
 * @param {AreaAnswer} answer
 * @param {import("./effect.js").AreaEffect} effect
 */
export function lineOf(answer, { scene, source }) {
	const living = answer.caught.filter(one => !one.dead);
	const remarks = counted([
		...living.flatMap(one => (detailsOf(one) ? `${nameOf(one, scene)} ${detailsOf(one)}` : [])),
		...livingSpared(answer, scene).map(one => t(`area.spared.${one.why}`, { name: nameOf(one, scene) })),
	]);
	const shown = remarks.length > MOST_REMARKS ? [...remarks.slice(0, MOST_REMARKS), "…"] : remarks;
	return [headcount(living, scene), ...shown, ...throwText(answer, Boolean(source.isThrown))].join("; ");
}
