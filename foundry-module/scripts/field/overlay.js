/** Keeps a picture on the canvas up to date while it is shown, with its legend and its tips. */
import { openViews, updated } from "../attack/updates.js";
import { PictureHolder } from "../display/picture.js";
import { notify } from "../foundry/chat.js";
import { on } from "../foundry/hooks.js";
import { t } from "../foundry/i18n.js";
import { LatestRequest } from "../foundry/latest.js";
import { Problem } from "../foundry/problem.js";
import { giveTipsFor } from "./cell-tip.js";
import { paintExposure } from "./exposure.js";
import { paintField } from "./fire.js";
import { showFieldLabels } from "./labels.js";
import { hideLegend, showLegend } from "./legend.js";

/**
 * @typedef {object} Painting
 * @property {string} title
 * @property {Drawing} drawing
 * @property {(Node|string)[]} legend
 * @property {[number, number, number][]} cells each with the index of its outcome
 * @property {(index: number) => {content: (Node|string)[], watchers?: string[]}} [tipOn]
 */
/** @typedef {(isLatest: () => boolean) => Promise<Painting>} Painter */

const PAINTERS = { field: paintField, exposure: paintExposure };
/** A picture whose successor takes longer than this is removed meanwhile. */
const STALE_MS = 500;

/** @type {keyof typeof PAINTERS|undefined} */
let shown;
const picture = new PictureHolder(error => {
	console.warn("DPS Bridge | The picture could not be drawn:", error);
	notify(t("field.notDrawn"));
});
const requests = new LatestRequest();

/** @param {Problem} problem */
function whyNoPicture({ code, keys, message }) {
	if (keys.cause === "outOfSight") return t("field.targetOutOfSight");
	return code === "noToken" ? t("field.selectToken") : message;
}

function erase() {
	picture.erase();
	giveTipsFor(undefined);
}

async function refresh() {
	if (!shown) return;
	const [kind, isLatest] = [shown, requests.begin()];
	/** @param {string} why */
	function withoutPicture(why) {
		erase();
		showLegend(t(`${kind}.title`), [why]);
	}
	const timer = setTimeout(() => isLatest() && withoutPicture(t("field.working")), STALE_MS);
	try {
		if (!canvas.ready) throw new Problem("noToken");
		const painting = await PAINTERS[kind](isLatest);
		if (!isLatest()) return;
		picture.draw(painting.drawing, /** @type {Scene} */ (canvas.scene));
		showLegend(painting.title, painting.legend);
		giveTipsFor(painting);
	} catch (error) {
		if (isLatest()) withoutPicture(whyNoPicture(Problem.from(error)));
	} finally {
		clearTimeout(timer);
	}
}

function giveUp() {
	requests.abandon();
	erase();
}

on("canvasTearDown", giveUp);
updated.listen(refresh);

/** @param {keyof typeof PAINTERS|undefined} kind */
export function show(kind) {
	if (kind === shown) return;
	shown = kind;
	giveUp();
	hideLegend();
	openViews[kind ? "add" : "delete"](refresh);
	refresh();
	showFieldLabels(kind === "field");
}
