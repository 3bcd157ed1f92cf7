/** The small label by each target, or by whichever tokens the field of fire has labels for. */
import { modifierOf } from "../attack/ask.js";
import { openAttacks, shotsChanged } from "../attack/pending.js";
import { prospectsInDialog, prospectsOf } from "../attack/prospects.js";
import { updated } from "../attack/updates.js";
import { chosenWeapon } from "../attack/weapons.js";
import { make } from "../foundry/dom.js";
import { isKnown } from "../foundry/drawn.js";
import { onEach } from "../foundry/hooks.js";
import { LatestRequest } from "../foundry/latest.js";
import { Problem } from "../foundry/problem.js";
import { setting } from "../foundry/settings.js";
import { actingToken, targetedTokens } from "../foundry/tokens.js";
import { valueEffectsOf } from "../shot/shot.js";
import { compareShots } from "./grades.js";
import { outcomeText } from "./shot-words.js";
import { TargetWords } from "./words.js";

/** Labels whose new answer takes longer than this are removed meanwhile. */
const STALE_MS = 300;

const LONGEST_NAME = 36;

/** @param {string} name */
function shortened(name) {
	const letters = [...name];
	return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
}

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

/** @param {Prospect} prospect */
const chancesOf = ({ result, shot }) => ({ ...result, ...shot, effects: valueEffectsOf(shot) });

/**
 * The best of some weapons' shots at one target; of equals, the first.
 * A weapon without a range would seem to be the best at any distance, so it is passed over.
 * @param {Prospect[]} prospects
 */
export function bestOf(prospects) {
	const ranged = prospects.filter(({ result }) => result.band);
	/** @type {(best: Prospect, one: Prospect) => Prospect} */
	const better = (best, one) => (compareShots(chancesOf(one), chancesOf(best)) > 0 ? one : best);
	return ranged.reduce(better, ranged[0] ?? prospects[0]);
}

/**
 * Without a weapon, a band and a total mean something only under rules whose bands have their own limits.
 * @param {Prospect} prospect
 * @returns {Label}
 */
function labelOf(prospect) {
	const { token, weapon, answer, result, shot } = prospect;
	const words = new TargetWords(answer, result, shot);
	const parts = [words.distance, words.light, words.sight, words.conditions].filter(Boolean);
	const outcome = new Set([...(result.band ? [words.band] : []), outcomeText(prospect)]);
	const { from, upTo } = modifierOf(result, "range")?.reason ?? {};
	if (weapon.name && answer.ruleset !== "none") parts.push(`${shortened(weapon.name)}: ${[...outcome].join(" · ")}`);
	else if (from || upTo) parts.push(...outcome);
	const element = make("div", { className: "dps-bridge-label" }, parts.join(" · "));
	element.classList.toggle("dps-bridge-impossible", Boolean(words.alarm));
	return { token, element };
}

/**
 * The labels of the user's targets: by an open dialog, else by the chosen weapon, else by the best one for each.
 * @returns {Promise<Label[]>}
 */
async function targetLabels() {
	const tokens = setting("label") ? targetedTokens().filter(isKnown) : [];
	if (!tokens.length || [...openAttacks].at(-1)?.isThrow) return [];
	const inDialog = prospectsInDialog(); // also while it awaits the answer for other targets
	if (inDialog.length) return inDialog.map(labelOf);
	const from = actingToken();
	const [inHand, ...others] = prospectsOf(from, tokens);
	const first = await inHand;
	const further = chosenWeapon(from.actor) ? [] : await Promise.all(others.map(one => one.catch(() => [])));
	return first.map((prospect, at) => labelOf(bestOf([prospect, ...further.flatMap(one => one[at] ?? [])])));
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
	shotsChanged.listen(updateLabels);
	onEach(["canvasPan", "refreshToken"], placeLabels);
}
