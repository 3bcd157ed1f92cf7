/** Keeps the field of fire on the canvas up to date while it is shown. */
import { withSettings } from "../attack/ask.js";
import { fieldOfFire } from "../attack/field.js";
import { openViews, updated } from "../attack/updates.js";
import { weaponInHand } from "../attack/weapons.js";
import { notify } from "../foundry/chat.js";
import { make } from "../foundry/dom.js";
import { on } from "../foundry/hooks.js";
import { t } from "../foundry/i18n.js";
import { LatestRequest } from "../foundry/latest.js";
import { Problem } from "../foundry/problem.js";
import { setting } from "../foundry/settings.js";
import { actingToken, idOf, targetedTokens } from "../foundry/tokens.js";
import { gradesOf } from "../display/grades.js";
import { showFieldLabels } from "./labels.js";
import { explainField, hideLegend, showLegend } from "./legend.js";
import { PictureHolder } from "../display/picture.js";

/** How far around the token places to stand are rated, in cells. */
const NEARBY = 6;
/** A picture whose successor takes longer than this is removed meanwhile. */
const STALE_MS = 500;

/**
 * Stops following updates; set while the field is shown.
 * @type {(() => void)|undefined}
 */
let stopListening;
const picture = new PictureHolder(error => {
	console.warn("DPS Bridge | The field of fire could not be drawn:", error);
	notify(t("field.notDrawn"));
});
const requests = new LatestRequest();

/** @param {() => boolean} isLatest */
async function askAndDraw(isLatest) {
	const [from, scene] = [actingToken(), /** @type {Scene} */ (canvas.scene)];
	const weapon = weaponInHand(from.actor);
	const target = targetedTokens().findLast(token => token !== from);
	const extent = target ? { against: idOf(target), radius: NEARBY } : { radius: setting("fieldRadius") };
	const fields = { ...withSettings(scene, weapon.armament()), ...extent, stopAtWalls: true };
	const field = await fieldOfFire(from, fields, isLatest);
	if (!isLatest()) return;
	const grades = gradesOf(field, Boolean(target));
	picture.draw(grades, scene);
	explainField(
		t(target ? "field.whereToStand" : "field.heading", { weapon: weapon.name ?? t("field.noWeapon") }),
		field,
		grades
	);
}

/** @param {Problem} problem */
function whyNoPicture({ code, keys, message }) {
	if (keys.cause === "outOfSight") return t("field.targetOutOfSight");
	return code === "noToken" ? t("field.selectToken") : message;
}

async function refresh() {
	const isLatest = requests.begin();
	const timer = setTimeout(() => isLatest() && withoutPicture(t("field.working")), STALE_MS);
	try {
		if (!canvas.ready) throw new Problem("noToken");
		await askAndDraw(isLatest);
	} catch (error) {
		if (isLatest()) withoutPicture(whyNoPicture(Problem.from(error)));
	} finally {
		clearTimeout(timer);
	}
}

/** @param {string} why */
function withoutPicture(why) {
	picture.erase();
	showLegend(t("field.title"), make("p", {}, why));
}

function giveUp() {
	requests.abandon();
	picture.erase();
}

on("canvasTearDown", giveUp);

/** @param {boolean} isShown */
export function setShown(isShown) {
	if (isShown === Boolean(stopListening)) return;
	stopListening?.();
	stopListening = isShown ? updated.listen(refresh) : undefined;
	if (isShown) {
		openViews.add(refresh);
		refresh();
	} else {
		openViews.delete(refresh);
		giveUp();
		hideLegend();
	}
	showFieldLabels(isShown);
}
