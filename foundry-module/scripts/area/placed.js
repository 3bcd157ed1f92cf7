/** What follows when the user has placed a template: it is logged and shown for a moment, and its catch is targeted. */
import { notify } from "../foundry/chat.js";
import { on, onEach } from "../foundry/hooks.js";
import { t } from "../foundry/i18n.js";
import { Problem } from "../foundry/problem.js";
import { Signal } from "../foundry/signal.js";
import { idOf, targetedTokens } from "../foundry/tokens.js";
import { AreaEffect } from "./effect.js";
import { endPreview, isPreviewing, previewedAnswer, whyNoAnswer } from "./preview.js";
import { setTargets, setsTargets, targetsIn } from "./targets.js";
import { tellOfUnseen } from "./unseen.js";
import { hideArea, showArea } from "./view.js";

/** How long the picture stays. */
const SHOWN_MS = 6000;

/**
 * Gives each template that this user places, at once.
 * @type {Signal<Placement>}
 */
export const areaPlaced = new Signal();

/** @type {Placement|undefined} */
let last;

const targetsNow = () => String(targetedTokens().map(idOf));

export class Placement {
	/**
	 * The ids of the tokens that are to be the user's targets, the nearest first.
	 * @type {string[]|undefined}
	 */
	targets;
	/** Set where the targets have been read already, so that changing them now would mislead. */
	isTooLateToTarget = false;
	#addsToTargets = false;
	#targetsBefore = targetsNow();
	/** @type {AreaEffect} */
	effect;

	/**
	 * @param {AreaEffect} effect
	 * @param {string} id its document's, under which the log has it
	 */
	constructor(effect, id) {
		this.effect = effect;
		this.id = id;
		this.#addsToTargets = Boolean(effect.source.casting) && effect.source.casting === last?.effect.source.casting;
		const previewed = previewedAnswer(effect);
		const asked = effect.ask({ rollId: id });
		if (game.user.isGM) asked.then(answer => this.#tellOfHidden(answer)).catch(Problem.from);
		else asked.catch(() => {}); // where it is not the answer, the preview's stands for it
		/** The answer as soon as there is one, with the targets set; undefined if there is none. */
		this.answered = (previewed ? Promise.resolve(previewed) : asked).then(
			answer => this.#adopt(answer),
			error => void this.#tellOfFailure(Problem.from(error))
		);
	}

	/** @param {AreaAnswer} answer */
	#adopt(answer) {
		if (this.effect.scene !== canvas.scene) return answer;
		if (setsTargets() && !this.isTooLateToTarget) {
			const kept = this.#addsToTargets ? targetedTokens().map(idOf) : [];
			this.targets = [...new Set([...kept, ...(this.effect.isHarmless ? [] : targetsIn(answer))])];
			// On a slow line, the user may have chosen others meanwhile.
			if (this.#addsToTargets || targetsNow() === this.#targetsBefore) setTargets(this.targets);
		}
		if (last === this && !isPreviewing() && !this.effect.isHarmless) {
			showArea(this.effect, answer);
			setTimeout(() => this.hide(), SHOWN_MS);
		}
		return answer;
	}

	/** @param {AreaAnswer} answer */
	#tellOfHidden({ caught }) {
		const hidden = caught.filter(one => one.hidden);
		if (!this.effect.isHarmless)
			tellOfUnseen(hidden, this.effect.scene, this.effect.source.names[0], this.effect.caster);
	}

	/** @param {Problem} problem */
	#tellOfFailure(problem) {
		if (setsTargets()) notify(t("area.notTargeted", { why: whyNoAnswer(problem) }));
	}

	hide() {
		if (last === this && !isPreviewing()) hideArea();
	}
}

/**
 * @param {AreaDocument} doc
 * @param {unknown} _
 * @param {string} userId
 */
function onCreate(doc, _, userId) {
	const effect = userId === game.user.id ? AreaEffect.of(doc) : undefined;
	if (!effect || last?.id === doc.id) return;
	endPreview(); // one that is drawn by hand outlasts the creation
	// Smoke leaves the targets alone, unless it is thrown: the game system would give them that attack's damage.
	if (effect.isHarmless && !effect.source.isThrown) return;
	if (effect.areas.length) areaPlaced.emit((last = new Placement(effect, idOf(doc))));
	else if (setsTargets()) notify(t("area.notTargeted", { why: t("area.unknownShape") }));
}

export function followPlacements() {
	on("createRegion", onCreate);
	if (game.release.generation < 14) on("createMeasuredTemplate", onCreate);
	onEach(["updateMeasuredTemplate", "deleteMeasuredTemplate", "deleteRegion"], (/** @type {AreaDocument} */ doc) => {
		if (doc.id === last?.id) last.hide();
	});
}
