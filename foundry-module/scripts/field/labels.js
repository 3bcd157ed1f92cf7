/** While the field of fire is shown, a label by each token that the user sees. They follow a drag. */
import { answerTo, measureRequest, withSettings } from "../attack/ask.js";
import { prospectsIn, prospectsInDialog, prospectsOf } from "../attack/prospects.js";
import { allWeaponsOf } from "../attack/weapons.js";
import { bestOf, takeLabelsFrom, updateLabels } from "../display/label.js";
import { outcomeText, reasonsText } from "../display/shot-words.js";
import { TargetWords } from "../display/words.js";
import { make } from "../foundry/dom.js";
import { drawnTokens, isKnown } from "../foundry/drawn.js";
import { on } from "../foundry/hooks.js";
import { LatestRequest } from "../foundry/latest.js";
import { TaskQueue } from "../foundry/queue.js";
import { actingToken, targetedTokens } from "../foundry/tokens.js";

/** An attack that is asked meanwhile waits for one request at most, so each is kept small. */
const TARGETS_AT_ONCE = 24;

let isShown = false;
/**
 * The token being dragged, and where it would land.
 * @type {{preview: Token, place: Place}|undefined}
 */
let drag;
/**
 * The reason of each label, by its token.
 * @type {WeakMap<TokenDocument, HTMLElement>}
 */
const reasons = new WeakMap();
/** A round of requests that is overtaken stops, and the next begins after its last reply. */
const rounds = new LatestRequest();
const roundQueue = new TaskQueue();

/**
 * @param {Prospect[]} prospects at one token: with the weapon in hand, and then with the others
 * @returns {Label}
 */
function labelOf(prospects) {
	const [inHand] = prospects;
	const { token, answer, result } = inHand;
	const words = new TargetWords(answer, result);
	const best = result.band ? bestOf(prospects) : inHand;
	const advice = best === inHand ? [] : [make("small", {}, `${best.weapon.name}: ${outcomeText(best)}`)];
	const reason = make("p", { hidden: !token.object?.hover }, reasonsText(inHand));
	reasons.set(token, reason);
	const text = `${words.distance} · ${outcomeText(inHand)}`;
	const element = make("div", { className: "dps-bridge-label" }, text, ...advice, reason);
	element.classList.toggle("dps-bridge-impossible", Boolean(words.alarm));
	return { token, element };
}

/** @param {() => boolean} isLatest */
async function labelsOfRound(isLatest) {
	const from = actingToken();
	const place = drag?.preview._original === from.object ? drag?.place : undefined;
	const targets = targetedTokens().filter(isKnown);
	if (targets.length) prospectsOf(from, targets); // a roll then need not wait behind this round
	const tokens = drawnTokens().filter(token => token !== from);
	/** @type {Prospect[][]} */
	const prospects = tokens.map(() => []);
	for (let start = 0; start < tokens.length; start += TARGETS_AT_ONCE) {
		const some = tokens.slice(start, start + TARGETS_AT_ONCE);
		for (const weapon of allWeaponsOf(from.actor)) {
			if (!isLatest()) return [];
			const fields = withSettings(canvas.scene, weapon.armament());
			const answer = await answerTo(measureRequest(from, some, { purpose: "label", ...fields }, place));
			prospectsIn(from, some, weapon, answer).forEach((prospect, at) => prospects[start + at].push(prospect));
		}
	}
	const inDialog = place ? [] : prospectsInDialog();
	return prospects.map(([inHand, ...others]) =>
		labelOf([inDialog.find(({ token }) => token === inHand.token) ?? inHand, ...others])
	);
}

function fieldLabels() {
	const isLatest = rounds.begin();
	return roundQueue.add(() => labelsOfRound(isLatest));
}

/**
 * Move the labels with a drag. No hook is meant for that, but its preview is refreshed like a token.
 * @param {Token} preview
 */
function followDrag(preview) {
	if (!isShown || !preview.isPreview || !preview._original) return;
	const { x, y, elevation } = preview.document;
	const isFree = ["ShiftLeft", "ShiftRight"].some(key => game.keyboard.downKeys.has(key));
	const landing = isFree ? { x, y } : preview.getSnappedPosition({ x, y });
	const place = { x: landing.x, y: landing.y, elevation };
	if (JSON.stringify(place) === JSON.stringify(drag?.place)) return;
	drag = { preview, place };
	updateLabels();
}

on("refreshToken", followDrag);
on("destroyToken", token => {
	if (token !== drag?.preview) return;
	drag = undefined;
	updateLabels();
});
on("hoverToken", (token, isHovered) => {
	const reason = reasons.get(token.document);
	if (reason) reason.hidden = !isHovered;
});

/** @param {boolean} wanted */
export function showFieldLabels(wanted) {
	[isShown, drag] = [wanted, undefined];
	rounds.abandon();
	takeLabelsFrom(wanted ? fieldLabels : undefined);
}
