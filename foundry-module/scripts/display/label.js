/** The small label by each target, or by whichever tokens the field of fire has labels for. */
import { isAddedByHand } from "../attack/ask.js";
import { openAttacks, shotsChanged } from "../attack/pending.js";
import { prospectsInDialog, prospectsOf } from "../attack/prospects.js";
import { updated } from "../attack/updates.js";
import { chosenWeapon } from "../attack/weapons.js";
import { make } from "../foundry/dom.js";
import { isKnown } from "../foundry/drawn.js";
import { on } from "../foundry/hooks.js";
import { t } from "../foundry/i18n.js";
import { LatestRequest } from "../foundry/latest.js";
import { Problem } from "../foundry/problem.js";
import { setting } from "../foundry/settings.js";
import { actingToken, targetedTokens } from "../foundry/tokens.js";
import { isOverruled, valueEffectsOf } from "../shot/shot.js";
import { showFloats, spaceOfToken } from "./floats.js";
import { compareShots, signOf } from "./grades.js";
import { hasTotal, lacksRange, outcomeText, reasonsText } from "./shot-words.js";
import { TargetWords } from "./words.js";

/** Labels whose new answer takes longer than this are removed meanwhile. */
const STALE_MS = 300;

/** More of what is unusual is only in the tip. */
const MOST_REMARKS = 2;

/** @type {Label[]} */
let labels = [];
const requests = new LatestRequest();
let labelSource = targetLabels;

/** Whether the pointer is on a token that has a label, and so on that label's tip. */
export const isLabelHovered = () => labels.some(({ token }) => token.object?.hover);

function showHoveredTip() {
	const label = labels.find(({ token }) => token.object?.hover);
	showFloats("tip", label ? [{ element: label.tip, space: () => spaceOfToken(label.token.object) }] : []);
}

/** @param {Label[]} newLabels */
function replaceLabels(newLabels) {
	labels = newLabels;
	showFloats(
		"labels",
		labels.map(({ token, element }) => ({ element, space: () => spaceOfToken(token.object) }))
	);
	showHoveredTip();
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
 * A shot's total in a few signs, or why there is none. A label has no legend, and so its miss chance is put in words.
 * @param {Prospect} prospect
 */
function shortOutcome(prospect) {
	const isAllowed = prospect.result.possible || isOverruled(prospect.shot);
	if (!isAllowed) return outcomeText(prospect);
	return signOf({ ...chancesOf(prospect), possible: true, missChance: 0, lacksRange: lacksRange(prospect) });
}

/**
 * A label has the distance, the total and what is unusual. Its tip has the weapon and all reasons.
 * @param {Prospect} prospect
 * @param {Prospect} [advice] a shot whose weapon is to be named: this one, or a better one
 * @returns {Label}
 */
export function labelOf(prospect, advice) {
	const { token, weapon, answer, result, shot } = prospect;
	const words = new TargetWords(answer, result, shot);
	const isArmed = Boolean(weapon.name) && answer.ruleset !== "none";
	const isRated = hasTotal(prospect);

	const unusual = [...(lacksRange(prospect) ? [t("shot.noRange")] : []), ...words.unusual];
	const remarks = [...unusual.slice(0, MOST_REMARKS), ...(unusual.length > MOST_REMARKS ? ["…"] : [])].join(", ");
	const named = advice && (advice === prospect ? weapon.name : `${advice.weapon.name}: ${shortOutcome(advice)}`);
	const element = make("div", { className: "dps-bridge-label" }, words.distance);
	if (isRated) element.append(" · ", make("b", {}, shortOutcome(prospect)));
	if (remarks) element.append(" ", make("small", {}, remarks));
	if (named && isArmed) element.append(" ", make("small", { className: "dps-bridge-weapon" }, named));
	element.classList.toggle("dps-bridge-impossible", Boolean(words.alarm));

	const outcome = [...new Set([...(result.band ? [words.band] : []), outcomeText(prospect)])].join(" · ");
	const heading = isRated ? [make("b", {}, isArmed ? `${weapon.name}: ${outcome}` : outcome), " "] : [];
	const tip = make("div", { className: "dps-bridge-tip" }, ...heading, reasonsText(prospect));
	if (isRated && isAddedByHand()) tip.append(make("small", {}, t("play.addByHand")));
	return { token, element, tip };
}

/**
 * The labels of the user's targets: by an open dialog, else by the chosen weapon, else by the best one for each.
 * @returns {Promise<Label[]>}
 */
async function targetLabels() {
	const tokens = setting("label") ? targetedTokens().filter(isKnown) : [];
	if (!tokens.length || [...openAttacks].at(-1)?.isThrow) return [];
	const inDialog = prospectsInDialog(); // also while it awaits the answer for other targets
	if (inDialog.length) return inDialog.map(prospect => labelOf(prospect));
	const from = actingToken();
	const [inHand, ...others] = prospectsOf(from, tokens);
	const first = await inHand;
	const further = chosenWeapon(from.actor) ? [] : await Promise.all(others.map(one => one.catch(() => [])));
	return first.map((prospect, at) => {
		const best = bestOf([prospect, ...further.flatMap(one => one[at] ?? [])]);
		return labelOf(best, others.length ? best : undefined);
	});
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
	on("hoverToken", showHoveredTip);
	on("canvasTearDown", () => {
		requests.abandon();
		replaceLabels([]);
	});
}
