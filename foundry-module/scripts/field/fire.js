/** The picture of the field of fire; or with a target, of where to stand. */
import { withSettings } from "../attack/ask.js";
import { exposureOf, rulesFor } from "../attack/exposure.js";
import { fieldOfFire } from "../attack/field.js";
import { weaponInHand } from "../attack/weapons.js";
import { TINTS, bestPlaces, gradesOf, marksIn, signOf, tintOf } from "../display/grades.js";
import { boxOf, centreOf, tokenBoxes } from "../display/picture.js";
import { causesOfField, cellText, warningText } from "../display/words.js";
import { zonesOf } from "../display/zones.js";
import { t } from "../foundry/i18n.js";
import { setting } from "../foundry/settings.js";
import { actingToken, idOf, targetedTokens } from "../foundry/tokens.js";
import { extentText, listOf, swatchOf } from "./legend.js";

/** How far around the token places to stand are rated, in cells. */
const NEARBY = 6;

/** @param {Pick<Grade, "sign">[]} grades */
const marksOf = grades => marksIn(grades, effect => t(`effect.${effect}`));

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
	const marks = [...marksOf(grades), ...(stars.length ? [t("field.star")] : [])];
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
			return { content: [swatchOf(grade), [cellText(field, outcome), ...marksOf([grade])].filter(Boolean).join(", ")] };
		},
	};
}
