/** The picture of the field of fire; or with a target, of where to stand. */
import { withSettings } from "../attack/ask.js";
import { exposureOf, rulesFor } from "../attack/exposure.js";
import { fieldOfFire } from "../attack/field.js";
import { weaponInHand } from "../attack/weapons.js";
import { MARKS, TINTS, bestPlaces, gradesOf, signOf, tintOf } from "../display/grades.js";
import { boxOf, centreOf, tokenBoxes } from "../display/picture.js";
import { causesOfField, cellText, warningText } from "../display/words.js";
import { zonesOf } from "../display/zones.js";
import { t } from "../foundry/i18n.js";
import { setting, typedEntries } from "../foundry/settings.js";
import { actingToken, idOf, targetedTokens } from "../foundry/tokens.js";
import { extentText, listOf, swatchOf } from "./legend.js";

/** How far around the token places to stand are rated, in cells. */
const NEARBY = 6;

/**
 * What the marks in some signs mean, such as "▼ disadvantage".
 * @param {Grade[]} grades
 */
const marksIn = grades =>
	typedEntries(MARKS)
		.filter(([, mark]) => grades.some(({ sign }) => sign.includes(mark)))
		.map(([key, mark]) => `${mark}\u00a0${t(`effect.${key[0].toLowerCase()}${key.slice(1)}`)}`);

/**
 * The usual cause of a grade. An outcome does not hold every reason: a game may have several levels of dim light.
 * @param {FieldOfFire} field
 * @param {Grade & {outcomes: Outcome[]}} grade
 */
function causeOf(field, { sign, outcomes }) {
	if (sign === "0") return t("field.noPenalty");
	const [cause, ...others] = new Set(outcomes.map(outcome => cellText(field, outcome)));
	return others.length && cause ? t("field.suchAs", { cause }) : cause;
}

/** @type {import("./overlay.js").Painter} */
export async function paintField(isLatest) {
	const [from, scene] = [actingToken(), /** @type {Scene} */ (canvas.scene)];
	const weapon = weaponInHand(from.actor);
	const target = targetedTokens().findLast(token => token !== from);
	const extent = target ? { against: idOf(target), radius: NEARBY } : { radius: setting("fieldRadius") };
	const fields = { ...withSettings(scene, weapon.armament()), ...extent, stopAtWalls: true };
	const field = await fieldOfFire(from, fields, isLatest);
	const stars = target ? bestPlaces(field, await exposureOf({ from }, { ...rulesFor(from), ...extent }, isLatest)) : [];

	const grades = gradesOf(field);
	const around = { focus: centreOf(boxOf(from)), tokens: tokenBoxes(), taken: stars };
	const { patches, signs } = zonesOf(grades, scene.grid, around);
	const starred = stars.map(star => ({ ...star, text: "★", colour: TINTS.minusOne.colour }));
	const marks = [...marksIn(grades), ...(stars.length ? [t("field.star")] : [])];
	return {
		title: t(target ? "field.whereToStand" : "field.heading", { weapon: weapon.name ?? t("field.noWeapon") }),
		drawing: { patches, signs: [...signs, ...starred] },
		legend: [
			listOf(grades, grade => causeOf(field, grade)),
			marks.join(" · "),
			target && grades.length && !stars.length ? t("field.noStar") : "",
			...causesOfField(field),
			...field.warnings.map(warningText),
			grades.length ? extentText(scene, extent.radius, true) : t("field.nothingSeen"),
		],
		cells: field.cells,
		tipOn(index) {
			const outcome = field.outcomes[index];
			const grade = { sign: signOf(outcome), tint: tintOf(outcome), cells: [] };
			return { content: [swatchOf(grade), [cellText(field, outcome), ...marksIn([grade])].filter(Boolean).join(", ")] };
		},
	};
}
