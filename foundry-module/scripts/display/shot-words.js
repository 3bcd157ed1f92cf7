/** A shot in the user's language, as plain text. */
import { modifierOf, rulesetInUse } from "../attack/ask.js";
import { signed, t, textIfAny } from "../foundry/i18n.js";
import { counts, isOverruled, partOf, valueEffectsOf } from "../shot/shot.js";
import { aboutUnknownRange } from "./grades.js";
import { TargetWords, amountText, titleOf, warningText } from "./words.js";

/** @typedef {{answer?: Answer, result?: TargetResult, shot: Shot}} RatedShot */

/**
 * The warnings for which a shot has no range in it; none once the user has given one.
 * @param {RatedShot} rated
 */
function whyRangeIsMissing({ answer, result, shot }) {
	const isMissing = result && !result.band && result.distance !== null && partOf(shot, "range")?.source !== "user";
	return isMissing ? aboutUnknownRange(answer?.warnings ?? []) : [];
}

/** @param {RatedShot} rated */
export const lacksRange = rated => whyRangeIsMissing(rated).length > 0;

/**
 * Whether a total means something before any dice. Without a weapon it does only under rules whose bands have their own limits.
 * @param {Pick<Prospect, "answer"|"result"|"weapon">} prospect
 */
export function hasTotal({ answer, result, weapon }) {
	const { from, upTo } = modifierOf(result, "range")?.reason ?? {};
	return answer.ruleset !== "none" && Boolean(weapon.name || from || upTo || rulesetInUse()?.needsNoWeapon);
}

/**
 * The total in words, such as "−2, disadvantage". One that lacks its range says so, and is never a plain 0.
 * @param {RatedShot} rated
 */
export function totalText(rated) {
	const { shot, result } = rated;
	const hasRange = !lacksRange(rated);
	const parts = [
		(shot.total || hasRange) && signed(shot.total),
		...valueEffectsOf(shot).map(effect => t(`effect.${effect}`)),
		textIfAny(`rollType.${shot.rollType}`),
		result?.targetNumber !== undefined && t("targetNumber", { value: result.targetNumber }),
		!hasRange && t("shot.noRange"),
	];
	return parts.filter(Boolean).join(", ");
}

/**
 * What a label says of a shot: its total, or why there is none. One that the user has overruled is being allowed.
 * @param {Prospect} prospect
 */
export function outcomeText(prospect) {
	const { answer, result, shot } = prospect;
	if (result.possible || isOverruled(shot)) return totalText(prospect);
	return result.band === "out" ? new TargetWords(answer, result).band : t("impossible");
}

/**
 * A part's name and amount, such as "Cover −2". For one that is left out or only offered, the amount is what it would add.
 * @param {Part} part
 */
export function partText(part) {
	const amount = part.offer ?? ((part.isOff && part.overruled) || part);
	return `${amount.label ?? titleOf(part)} ${amount.effect ? `(${amountText(amount)})` : amountText(amount)}`;
}

/** @param {Part} part */
function changeText(part) {
	if (part.isOff) return t("shot.without", { part: partText(part) });
	if (!part.overruled || part.offer) return partText(part);
	const before = [part.overruled.label, amountText(part.overruled)].filter(Boolean).join(" ");
	return t("shot.inPlaceOf", { now: partText(part), before });
}

/** @param {RollType} rollType */
export const rollTypeText = rollType => textIfAny(`rollType.${rollType}`) ?? t("shot.plainRoll");

/**
 * Sentences on where a shot departs from the engine's reasons: by the game system, and by the user.
 * @param {Shot} shot
 */
export function departures({ parts, rollType, overruledRollType }) {
	const bySystem = parts.filter(part => part.source === "system" && (counts(part) || part.overruled)).map(changeText);
	const byUser = parts.filter(part => part.source === "user").map(changeText);
	if (overruledRollType) {
		byUser.push(t("shot.inPlaceOf", { now: rollTypeText(rollType), before: rollTypeText(overruledRollType) }));
	}
	return [
		...(bySystem.length ? [t("shot.bySystem", { list: bySystem.join("; ") })] : []),
		...(byUser.length ? [t("shot.byUser", { list: byUser.join("; ") })] : []),
	];
}

/**
 * All reasons of a shot as one text.
 * @param {Pick<Prospect, "answer"|"result"|"shot">} prospect
 */
export function reasonsText({ answer, result, shot }) {
	const { why, alarm } = new TargetWords(answer, result, shot);
	const warnings = whyRangeIsMissing({ answer, result, shot }).map(warningText);
	const sentences = [alarm, ...warnings, ...departures(shot)].filter(Boolean);
	return sentences.length ? `${why}. ${sentences.join(" ")}` : why;
}
