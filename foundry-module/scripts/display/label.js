/** The small label by each target, or by whichever tokens the field of fire has labels for. */
import { measure, withSettings } from "../attack/ask.js";
import { lastWeapons } from "../attack/pending.js";
import { updated } from "../attack/updates.js";
import { adapter } from "../foundry/adapter.js";
import { make } from "../foundry/dom.js";
import { onEach } from "../foundry/hooks.js";
import { t } from "../foundry/i18n.js";
import { LatestRequest } from "../foundry/latest.js";
import { Problem } from "../foundry/problem.js";
import { setting } from "../foundry/settings.js";
import { actingToken, targetedTokens } from "../foundry/tokens.js";
import { TargetWords } from "./words.js";

/** Labels whose new answer takes longer than this are removed meanwhile. */
const STALE_MS = 300;

/** @type {Label[]} */
let labels = [];
const requests = new LatestRequest();
let labelSource = targetLabels;

function placeLabels() {
	for (const { token, element } of labels) {
		const drawn = token.object;
		element.hidden = !drawn?.visible;
		if (!drawn || !canvas.stage) continue;
		// Unlike Foundry's own conversion, this does not wait for the next frame to be drawn.
		const { x, y } = canvas.stage.toGlobal({ x: drawn.center.x, y: drawn.center.y - drawn.h / 2 });
		Object.assign(element.style, { left: `${x}px`, top: `${y}px` });
	}
}

/** @param {Label[]} newLabels */
function replaceLabels(newLabels) {
	for (const { element } of labels) element.remove();
	labels = newLabels;
	document.body.append(...labels.map(({ element }) => element));
	placeLabels();
}

/**
 * @param {Answer} answer
 * @param {TargetResult} target
 * @param {string|undefined} weaponName without a weapon, the total means nothing
 */
function labelElement(answer, target, weaponName) {
	const words = new TargetWords(answer, target);
	const outcome = target.band ? [words.band] : [];
	if (target.band !== "out") outcome.push(target.possible ? words.total : t("impossible"));
	const parts = [words.distance, words.light, ...(words.sight ? [words.sight] : [])];
	if (weaponName && answer.ruleset !== "none") parts.push(`${weaponName}: ${outcome.join(" · ")}`);
	else if (target.band) parts.push(...outcome);
	const element = make("div", { className: "dps-bridge-label" }, parts.join(" · "));
	element.classList.toggle("dps-bridge-impossible", Boolean(words.alarm));
	return element;
}

/** @returns {Promise<Label[]>} */
async function targetLabels() {
	const tokens = setting("label") ? targetedTokens() : [];
	if (!tokens.length) return [];
	const from = actingToken();
	const weapon = lastWeapons.get(from.actor?.uuid) ?? adapter.unarmed(from.actor);
	const fields = withSettings(canvas.scene, weapon?.armament() ?? {});
	const answer = await measure(from, tokens, { purpose: "label", ...fields });
	return answer.targets.map((target, index) => ({
		token: tokens[index],
		element: labelElement(answer, target, weapon?.name),
	}));
}

/** Never rejects. */
export async function updateLabels() {
	const isLatest = requests.begin();
	/** @param {Label[]} newLabels */
	const show = newLabels => {
		if (isLatest()) replaceLabels(newLabels);
	};
	const timer = setTimeout(() => show([]), STALE_MS);
	try {
		show(await labelSource());
	} catch (error) {
		Problem.from(error);
		show([]);
	} finally {
		clearTimeout(timer);
	}
}

/** @param {() => Promise<Label[]>} [source] by default, the labels of the user's targets */
export function takeLabelsFrom(source = targetLabels) {
	labelSource = source;
	updateLabels();
}

export function showLabels() {
	updated.listen(updateLabels);
	onEach(["canvasPan", "refreshToken"], placeLabels);
}
