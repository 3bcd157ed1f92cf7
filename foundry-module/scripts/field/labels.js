/** While the field of fire is shown, a label by each token that the user sees. They follow a drag. */
import { answerTo, measureRequest, withSettings } from "../attack/ask.js";
import { isGroundShown } from "../attack/cells.js";
import { prospectsIn, prospectsInDialog, prospectsOf } from "../attack/prospects.js";
import { allWeaponsOf } from "../attack/weapons.js";
import { bestOf, labelOf, takeLabelsFrom, updateLabels } from "../display/label.js";
import { drag, dragChanged } from "../foundry/drag.js";
import { drawnTokens, isKnown } from "../foundry/drawn.js";
import { LatestRequest } from "../foundry/latest.js";
import { TaskQueue } from "../foundry/queue.js";
import { actingToken, targetedTokens } from "../foundry/tokens.js";

/** An attack that is asked meanwhile waits for one request at most, so each is kept small. */
const TARGETS_AT_ONCE = 24;

let isShown = false;
/** A round of requests that is overtaken stops, and the next begins after its last reply. */
const rounds = new LatestRequest();
const roundQueue = new TaskQueue();

/**
 * @param {Prospect[]} prospects at one token: with the weapon in hand, and then with the others
 */
function labelWithAdvice(prospects) {
	const [inHand] = prospects;
	const best = inHand.result.band ? bestOf(prospects) : inHand;
	return labelOf(inHand, best === inHand ? undefined : best);
}

/** @param {() => boolean} isLatest */
async function labelsOfRound(isLatest) {
	const from = actingToken();
	const place = drag?.token === from ? drag.place : undefined;
	if (place && drag && !isGroundShown(drag.preview.getCenterPoint(place), from)) return [];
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
		labelWithAdvice([inDialog.find(({ token }) => token === inHand.token) ?? inHand, ...others])
	);
}

function fieldLabels() {
	const isLatest = rounds.begin();
	return roundQueue.add(() => labelsOfRound(isLatest));
}

dragChanged.listen(() => isShown && updateLabels());

/** @param {boolean} wanted */
export function showFieldLabels(wanted) {
	if (wanted === isShown) return;
	isShown = wanted;
	rounds.abandon();
	takeLabelsFrom(wanted ? fieldLabels : undefined);
}
