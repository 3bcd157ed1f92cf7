/** Follows a template while it is being placed or dragged. No hook is meant for that, but its preview is refreshed. */
import { openViews, updateCount, updated } from "../attack/updates.js";
import { on, onEach } from "../foundry/hooks.js";
import { t } from "../foundry/i18n.js";
import { Problem } from "../foundry/problem.js";
import { setting } from "../foundry/settings.js";
import { sceneChanged } from "../scene/changes.js";
import { areaAnswerTo } from "./ask.js";
import { AreaEffect } from "./effect.js";
import { hideArea, showArea } from "./view.js";

/** @typedef {{document: AreaDocument, isPreview?: boolean}} Placeable */

/** A picture whose successor takes longer than this is removed meanwhile. */
const STALE_MS = 500;
/** The best places are sought once what they depend on has stayed the same for this long. */
const AIM_PAUSE_MS = 150;

/** One template, from its first refresh until it is placed or given up. One request is under way at a time. */
class Preview {
	/** @type {AreaEffect|undefined} */
	#effect;
	/** @type {{effect: AreaEffect, outcome: AreaAnswer|string, state: string}|undefined} */
	shown;
	/** @type {{question: string, best: Aim[]}} */
	#aimed = { question: "", best: [] };
	#aimTimer = 0;
	#isAsking = false;

	/** @param {Placeable} object */
	constructor(object) {
		this.object = object;
	}

	/** Go by the template and the scene as they are now. */
	follow() {
		this.#effect = AreaEffect.of(this.object.document);
		const { x = 0, y = 0 } = this.#effect?.areas[0] ?? {};
		if (x === 0 && y === 0) this.#effect = undefined; // where a game system has it until the pointer moves
		if (!this.#effect) return this.#hide();
		this.#askUntilCurrent();
		return this.#aimSoon(this.#effect);
	}

	stop() {
		this.#effect = undefined;
		clearTimeout(this.#aimTimer);
		hideArea();
	}

	#hide() {
		if (this.shown) hideArea();
		this.shown = undefined;
	}

	#show() {
		if (this.#effect && this.shown) showArea(this.shown.effect, this.shown.outcome, this.#aimed.best);
	}

	async #askUntilCurrent() {
		if (this.#isAsking) return;
		this.#isAsking = true;
		while (this.#effect && stateOf(this.#effect) !== this.shown?.state) {
			const [effect, state] = [this.#effect, stateOf(this.#effect)];
			const timer = setTimeout(() => this.#effect && this.#hide(), STALE_MS);
			const outcome = await effect.ask({ purpose: "label" }).catch(error => whyNoAnswer(Problem.from(error)));
			clearTimeout(timer);
			this.shown = { effect, outcome, state };
			this.#show();
		}
		this.#isAsking = false;
	}

	/** @param {AreaEffect} effect */
	#aimSoon(effect) {
		const { aiming } = effect;
		const question = JSON.stringify([aiming, effect.caster?.id, updateCount]);
		if (question === this.#aimed.question) return;
		const aimed = (this.#aimed = { question, best: /** @type {Aim[]} */ ([]) });
		clearTimeout(this.#aimTimer);
		if (!aiming) return;
		const ask = async () => areaAnswerTo(effect.request(aiming.area, { purpose: "label", aim: aiming.aim }));
		this.#aimTimer = window.setTimeout(async () => {
			aimed.best = (await ask().catch(error => void Problem.from(error)))?.best ?? [];
			this.#show();
		}, AIM_PAUSE_MS);
	}
}

/**
 * The same for two moments at which an effect gets the same answer.
 * @param {AreaEffect} effect
 */
const stateOf = effect => `${updateCount} ${effect.key}`;

/** @param {Problem} problem */
export function whyNoAnswer({ code, keys, message }) {
	if (keys.cause === "outOfSight") return t("area.outOfSight");
	if (keys.cause === "tooLarge" && keys.field?.startsWith("area.")) return t("area.tooLarge", keys);
	return code === "noToken" ? t("area.selectToken") : message;
}

/** @type {Preview|undefined} */
let preview;
/** @type {Preview["shown"]} what the last preview showed when it ended */
let lastShown;

export const isPreviewing = () => Boolean(preview);

/**
 * The answer that the user saw for an effect as they placed it, unless something has changed since.
 * @param {AreaEffect} effect
 */
export function previewedAnswer(effect) {
	const { outcome, state } = lastShown ?? {};
	return state === stateOf(effect) && typeof outcome === "object" ? outcome : undefined;
}

export function endPreview() {
	if (!preview) return;
	preview.stop();
	openViews.delete(preview);
	[preview, lastShown] = [undefined, preview.shown];
}

/** @param {Placeable} object */
function onRefresh(object) {
	const isPreview = object.isPreview || !object.document.id;
	if (!isPreview || !(game.user.isGM || setting("playersField"))) return;
	if (object !== preview?.object) {
		if (!AreaEffect.of(object.document)) return;
		endPreview();
		preview = new Preview(object);
		openViews.add(preview);
	}
	preview.follow();
}

export function followPreviews() {
	onEach(["refreshMeasuredTemplate", "refreshRegion"], onRefresh);
	onEach(["destroyMeasuredTemplate", "destroyRegion"], (/** @type {Placeable} */ object) => {
		if (object === preview?.object) endPreview();
	});
	on("canvasTearDown", endPreview);
	updated.listen(() => preview?.follow());
	// Without a preview or a target, a token's move makes no update.
	sceneChanged.listen(({ kind }) => kind === "token" && (lastShown = undefined));
}
