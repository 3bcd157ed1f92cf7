/** While the field of fire is shown, a label by each token that the user sees. They follow a drag. */
import { measure, withSettings } from "../attack/ask.js";
import { weaponInHand, weaponsOf } from "../attack/weapons.js";
import { takeLabelsFrom, updateLabels } from "../display/label.js";
import { TargetWords, valueEffectsOf } from "../display/words.js";
import { make } from "../foundry/dom.js";
import { on } from "../foundry/hooks.js";
import { t } from "../foundry/i18n.js";
import { LatestRequest } from "../foundry/latest.js";
import { TaskQueue } from "../foundry/queue.js";
import { actingToken } from "../foundry/tokens.js";
import { compareShots } from "../display/grades.js";

/**
 * @param {TargetResult} target
 * @returns {import("../display/grades.js").Chances}
 */
const shotOf = target => ({ ...target, effects: valueEffectsOf(target) });

/** An attack that is asked meanwhile waits for one request at most, so each is kept small. */
const TARGETS_AT_ONCE = 24;
/** Foundry renews sight on each frame of a move. */
const SIGHT_PAUSE_MS = 100;

let isShown = false;
/**
 * The token being dragged, and where it would land.
 * @type {{preview: Token, place: Place}|undefined}
 */
let drag;
/** The ids of the tokens that the last labels were made for. */
let labelled = "";
let sightTimer = 0;
/**
 * The reason of each label, by its token.
 * @type {WeakMap<TokenDocument, HTMLElement>}
 */
const reasons = new WeakMap();
/** A round of requests that is overtaken stops, and the next begins after its last reply. */
const rounds = new LatestRequest();
const roundQueue = new TaskQueue();

const visibleTokens = () =>
	canvas.scene?.tokens.filter(token => token.object?.isVisible === true && (game.user.isGM || !token.hidden)) ?? [];
const idsOf = (/** @type {TokenDocument[]} */ tokens) => tokens.map(token => token.id).join();

/** @typedef {{weapon: HeldWeapon, target: TargetResult, words: TargetWords}} WeaponShot */

/** @param {WeaponShot} shot */
function outcomeOf({ target, words }) {
	if (!target.possible) return target.band === "out" ? words.band : t("impossible");
	return words.total;
}

/**
 * @param {TokenDocument} token
 * @param {WeaponShot[]} shots with the weapon in hand, and then with the others
 * @returns {Label}
 */
function labelOf(token, [inHand, ...others]) {
	const best = others
		.filter(({ target }) => target.band) // a weapon without a range would seem to be the best at any distance
		.reduce((better, shot) => (compareShots(shotOf(shot.target), shotOf(better.target)) > 0 ? shot : better), inHand);
	const parts = [inHand.words.distance, outcomeOf(inHand)];
	const advice = best === inHand ? [] : [make("small", {}, `${best.weapon.name}: ${outcomeOf(best)}`)];
	const reason = make("p", { hidden: !token.object?.hover }, inHand.words.inFull);
	reasons.set(token, reason);
	const element = make("div", { className: "dps-bridge-label" }, parts.join(" · "), ...advice, reason);
	element.classList.toggle("dps-bridge-impossible", Boolean(inHand.words.alarm));
	return { token, element };
}

/** @param {() => boolean} isLatest */
async function labelsOfRound(isLatest) {
	const visible = visibleTokens();
	labelled = idsOf(visible);
	const from = actingToken();
	const place = drag?.preview._original === from.object ? drag?.place : undefined;
	const inHand = weaponInHand(from.actor);
	const weapons = [inHand, ...weaponsOf(from.actor).filter(weapon => !inHand.id || weapon.id !== inHand.id)];
	const tokens = visible.filter(token => token !== from);
	const labels = [];
	for (let start = 0; start < tokens.length; start += TARGETS_AT_ONCE) {
		const some = tokens.slice(start, start + TARGETS_AT_ONCE);
		/** @type {WeaponShot[][]} */
		const shots = some.map(() => []);
		for (const weapon of weapons) {
			if (!isLatest()) return [];
			const fields = withSettings(canvas.scene, weapon.armament());
			const answer = await measure(from, some, { purpose: "label", ...fields }, place);
			answer.targets.forEach((target, at) =>
				shots[at].push({ weapon, target, words: new TargetWords(answer, target) })
			);
		}
		labels.push(...some.map((token, at) => labelOf(token, shots[at])));
	}
	return labels;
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

function compareVisibleTokens() {
	sightTimer = 0;
	if (isShown && idsOf(visibleTokens()) !== labelled) updateLabels();
}

on("refreshToken", followDrag);
on("destroyToken", token => {
	if (token !== drag?.preview) return;
	drag = undefined;
	updateLabels();
});
on("sightRefresh", () => {
	if (isShown) sightTimer ||= window.setTimeout(compareVisibleTokens, SIGHT_PAUSE_MS);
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
