/** Whether the module's fields appear in Foundry's sheets. Each is opened for a moment, and closed without saving. */
import { elementOf } from "../../foundry/dom.js";
import { t } from "../../foundry/i18n.js";
import { ID } from "../../foundry/settings.js";
import { failed, faultOf, notMade, passed } from "./verdicts.js";

const OPENING_MS = 5000;
const LOOK_EVERY_MS = 20;

/** @param {string} key */
const flagField = key => `[name="flags.${ID}.${key}"]`;

/** By the sheet, a selector for each thing that has to be in it. */
const EXPECTED = {
	settings: [`[name="${ID}.connection"][type="password"]`, `[name="${ID}.ruleset"]`, ".dps-bridge-rules"],
	scene: [flagField("mode"), flagField("distance")],
	wall: [flagField("cover")],
	region: [flagField("cover"), flagField("obscures")],
};

/**
 * Open a sheet, and return whether it is there in time. Foundry's older windows give no promise of that.
 * @param {AnyApplication} sheet
 */
async function open(sheet) {
	await sheet.render(true);
	for (let waited = 0; !sheet.rendered && waited < OPENING_MS; waited += LOOK_EVERY_MS) {
		await new Promise(resolve => setTimeout(resolve, LOOK_EVERY_MS));
	}
	return sheet.rendered;
}

/**
 * A sheet that the GM has open is looked at as it is, so that their edits stay.
 * @param {keyof typeof EXPECTED} kind
 * @param {SystemData|null|undefined} owner what has the sheet
 */
async function checkSheet(kind, owner) {
	const name = t(`selfTest.sheets.${kind}`);
	if (!owner) return notMade(`sheets.lacking.${kind}`);
	/** @type {AnyApplication|undefined} */
	let opened;
	try {
		const { sheet } = owner;
		if (!sheet.rendered && !(await open((opened = sheet)))) return failed("sheets.notOpened", { name });
		const missing = EXPECTED[kind].filter(selector => !elementOf(sheet.element).querySelector(selector));
		return missing.length
			? failed("sheets.missing", { name, missing: missing.join(", ") })
			: passed("sheets.found", { name });
	} catch (error) {
		return failed("sheets.broken", { name, why: faultOf(error) });
	} finally {
		await opened?.close({ submit: false, animate: false });
	}
}

/** @param {Scene|null} scene */
export async function checkSheets(scene) {
	return [
		await checkSheet("settings", game.settings),
		await checkSheet("scene", scene),
		await checkSheet("wall", scene?.walls.contents[0]),
		await checkSheet("region", scene?.regions.contents[0]),
	];
}
