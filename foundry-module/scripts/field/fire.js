/** The picture of the field of fire; or with a target, of where to stand. */
import { withSettings } from "../attack/ask.js";
import { exposureOf, rulesFor } from "../attack/exposure.js";
import { fieldOfFire } from "../attack/field.js";
import { weaponInHand } from "../attack/weapons.js";
import { cellText } from "../display/cell-text.js";
import {
	TINTS,
	bestPlaces,
	causesOf,
	gradesOf,
	hasNoPenalty,
	marksIn,
	signOf,
	tintOf,
	withLackOfRange,
} from "../display/grades.js";
import { boxOf, centreOf, ringAround, tokenBoxes } from "../display/picture.js";
import { warningText, whatCountsEverywhere, wordsForCells } from "../display/words.js";
import { zonesOf } from "../display/zones.js";
import { isKnown } from "../foundry/drawn.js";
import { t } from "../foundry/i18n.js";
import { setting } from "../foundry/settings.js";
import { actingToken, idOf, targetedTokens } from "../foundry/tokens.js";
import { extentText, listOf, swatchOf } from "./legend.js";

/** How far around the token places to stand are rated, in cells. */
const NEARBY = 6;

/** @param {Pick<Grade, "sign">[]} grades */
const marksOf = grades => marksIn(grades, effect => t(`effect.${effect}`));

/** @type {import("./overlay.js").Painter} */
export async function paintField(isLatest) {
	const [from, scene] = [actingToken(), /** @type {Scene} */ (canvas.scene)];
	const weapon = weaponInHand(from.actor);
	const targets = targetedTokens().filter(token => token !== from);
	const target = targets.findLast(isKnown) ?? targets.at(-1);
	const extent = target ? { against: idOf(target), radius: NEARBY } : { radius: setting("fieldRadius") };
	const fields = { ...withSettings(scene, weapon.armament()), ...extent, stopAtWalls: true };
	const field = await fieldOfFire(from, fields, isLatest);
	const stars = target ? bestPlaces(field, await exposureOf({ from }, { ...rulesFor(from), ...extent }, isLatest)) : [];

	const outcomes = withLackOfRange(field);
	const grades = gradesOf({ ...field, outcomes });
	const [everywhere, words] = [(field.everywhere ?? []).map(({ kind }) => kind), wordsForCells(field)];
	/** @param {(typeof outcomes)[number]} outcome */
	const inARow = outcome => cellText(outcome, words, everywhere);
	const around = { focus: centreOf(boxOf(from)), tokens: tokenBoxes(), taken: stars };
	const { patches, signs } = zonesOf(grades, scene.grid, around);
	const starred = stars.map(star => ({ ...star, text: "★", colour: TINTS.minusOne.colour }));
	const rings = target && isKnown(target) ? [ringAround(target, TINTS.minusOne.colour)] : [];
	const marks = [...marksOf(grades), ...(stars.length ? [t("field.star")] : [])];
	return {
		title: t(target ? "field.whereToStand" : "field.heading", { weapon: weapon.name ?? t("field.noWeapon") }),
		drawing: { patches, rings, signs: [...signs, ...starred] },
		legend: [
			whatCountsEverywhere(field),
			listOf(grades, grade => (hasNoPenalty(grade) ? t("field.noPenalty") : causesOf(grade, inARow))),
			marks.join(" · "),
			target && grades.length && !stars.length ? t("field.noStar") : "",
			stars.length && game.combats.some(combat => combat.started) ? t("field.moveNotCounted") : "",
			...field.warnings.map(warningText),
			grades.length ? extentText(scene, extent.radius, true) : t("field.nothingSeen"),
		],
		cells: field.cells,
		tipOn(index) {
			const outcome = outcomes[index];
			const grade = { sign: signOf(outcome), tint: tintOf(outcome), cells: [] };
			return { content: [swatchOf(grade), [cellText(outcome, words), ...marksOf([grade])].filter(Boolean).join(", ")] };
		},
	};
}
