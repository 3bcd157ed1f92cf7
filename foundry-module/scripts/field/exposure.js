/** The picture of how exposed the ground around a token is; or for a GM with several selected, of their blind spots. */
import { exposureOf, rulesFor } from "../attack/exposure.js";
import { exposureGradesOf, hidingPlaces, kindOfExposure } from "../display/grades.js";
import { boxOf, centreOf, tokenBoxes } from "../display/picture.js";
import { warningText } from "../display/words.js";
import { holds, zonesOf } from "../display/zones.js";
import { t } from "../foundry/i18n.js";
import { actingToken, selectedTokens } from "../foundry/tokens.js";
import { exposureText, namesOf } from "./exposure-words.js";
import { extentText, listOf } from "./legend.js";

/** In cells: as far as most tokens get in a turn. */
const RADIUS = 12;

/** @type {import("./overlay.js").Painter} */
export async function paintExposure(isLatest) {
	const guards = game.user.isGM && selectedTokens().length > 1 ? selectedTokens() : undefined;
	const [first, scene] = [guards?.[0] ?? actingToken(), /** @type {Scene} */ (canvas.scene)];
	const fields = { ...rulesFor(first), radius: RADIUS };
	const exposure = await exposureOf(guards ? { by: guards } : { from: first }, fields, isLatest);
	const ids = exposure.watchers.map(({ token }) => token);
	const title = t(guards ? "exposure.blindSpots" : "exposure.title");
	if (!ids.length) {
		const why = guards ? "asleep" : Math.abs(first.disposition) === 1 ? "nobody" : "noSide";
		return { title, drawing: {}, legend: [t(`exposure.${why}`)], cells: [] };
	}

	/** @param {CellExposure[]} outcomes */
	const gradesWith = outcomes => exposureGradesOf({ ...exposure, outcomes }, kind => t(`exposure.sign.${kind}`));
	const grades = gradesWith(exposure.outcomes);
	const kinds = gradesWith(exposure.outcomes.map(outcome => ({ ...outcome, perception: undefined })));
	const tokens = tokenBoxes();
	const { patches, signs } = zonesOf(grades, scene.grid, { focus: centreOf(boxOf(first)), tokens });
	const hiding = hidingPlaces(exposure);
	/** @param {XY} cell */
	const isFree = cell =>
		!signs.some(({ x, y }) => x === cell.x && y === cell.y) && !tokens.some(box => holds(box, cell));
	return {
		title,
		drawing: { patches, signs, dots: hiding.filter(isFree) },
		legend: [
			t(guards ? "exposure.of" : "exposure.to", { names: namesOf(exposure, ids) }),
			listOf(kinds, ({ outcomes }) => t(`exposure.means.${kindOfExposure(outcomes[0], exposure.coverCountsFrom)}`)),
			hiding.length ? t("exposure.dot") : "",
			exposure.outcomes.some(({ perception }) => perception !== undefined) ? t("exposure.number") : "",
			...exposure.warnings.map(warningText),
			extentText(scene, RADIUS, !game.user.isGM),
		],
		cells: exposure.cells,
		tipOn(index) {
			const outcome = exposure.outcomes[index];
			return { content: [exposureText(exposure, outcome)], watchers: outcome.seenBy };
		},
	};
}
