/**
 * The two lists for movement, where DSA5 chooses in them by itself and does so anew at each change of its dialog.
 * They cannot be set, so whatever a shot has more or less than they do is a situational modifier.
 */
import { modifierOf } from "../../attack/ask.js";
import { DialogField } from "../../display/dialog-field.js";
import { titleOf } from "../../display/words.js";
import { t } from "../../foundry/i18n.js";
import { setting, systemSetting } from "../../foundry/settings.js";
import { targetedTokens } from "../../foundry/tokens.js";
import { movedBy } from "../../scene/movement.js";
import { partOf } from "../../shot/shot.js";
import { dpsSwitchOn } from "./armament.js";
import { MOVEMENT } from "./conditions.js";

/** The value of the option that DSA5 chooses for a target with no movement on record. */
const STANDING_STILL = 2;

/**
 * Whether DSA5 chooses the movement by itself.
 * It does from release 7 on, for a weapon that is an item of its own, with its DPS on and on a map in steps.
 * @param {string|undefined} itemType
 */
export const ratesMovementItself = itemType =>
	game.release.generation >= 13 &&
	itemType === "rangeweapon" &&
	Boolean(dpsSwitchOn(canvas.scene) ?? systemSetting("enableDPS")) &&
	canvas.scene?.grid.units === game.i18n.localize("gridUnits");

/**
 * @param {string} kind
 * @param {number} value
 * @returns {Part[]}
 */
const systemsChoice = (kind, value) => (value ? [{ kind, value, source: "system" }] : []);

/**
 * What DSA5 would choose for a target of which the engine knows no movement.
 * @param {TokenDocument|undefined} token
 */
const foreseenFor = token =>
	systemsChoice("targetMoved", token && token.movementHistory.length < 2 ? STANDING_STILL : 0);

/** @type {NonNullable<Adapter["shareOf"]>} */
export const shareOf = ({ token }, item) =>
	setting("conditions") && ratesMovementItself(item?.type) ? { fallbacks: foreseenFor(token) } : {};

export class SystemsMovement {
	/** @type {Map<string, DialogField>} by the kind of part that each stands for */
	#fields = new Map();
	#onChoice;
	#onChange;
	/** What the lists had when they were last looked at. */
	#seen;
	/** @type {Answer|undefined} the one for which DSA5 has last been made to choose */
	#answer;
	/** @type {ReturnType<typeof setTimeout>|undefined} */
	#timer;

	/**
	 * @param {HTMLElement} root the dialog
	 * @param {(kind: string, overrule: Overrule) => void} onChoice
	 * @param {() => void} onChange called when DSA5 has chosen otherwise
	 */
	constructor(root, onChoice, onChange) {
		this.#onChoice = onChoice;
		this.#onChange = onChange;
		for (const [kind, { name }] of Object.entries(MOVEMENT)) {
			const field = DialogField.find(root, name, key => {
				this.#seen = ""; // DSA5 is about to put its own choice back
				onChoice(kind, { value: Number(key) });
			});
			if (field) this.#fields.set(kind, field);
		}
		this.#seen = this.#values;
		for (const type of ["change", "click"]) root.addEventListener(type, () => this.#lookSoon());
	}

	get #values() {
		return String([...this.#fields.keys()].map(kind => this.#valueOf(kind)));
	}

	/** @param {string} kind */
	#valueOf(kind) {
		return Number(this.#fields.get(kind)?.element.value) || 0;
	}

	/** DSA5 fires no event when it chooses, and may do so only after the event that made it. */
	#lookSoon() {
		this.stop();
		this.#timer = setTimeout(() => {
			if (this.#seen === this.#values) return;
			this.#seen = this.#values;
			this.#onChange();
		});
	}

	/**
	 * Have DSA5 choose again for each new answer, since a token may have moved.
	 * @param {Answer|undefined} answer
	 */
	follow(answer) {
		if (answer === this.#answer) return;
		this.#answer = answer;
		[...this.#fields.values()][0]?.announce();
	}

	stop() {
		clearTimeout(this.#timer);
	}

	/**
	 * Whether one of the lists stands for a part.
	 * @param {Part} part
	 */
	hold({ kind }) {
		return this.#fields.has(kind);
	}

	/**
	 * DSA5's choice counts where the engine has no movement to rate. DSA5 looks at the first target alone.
	 * @param {AttackRow} row
	 * @param {TokenDocument|undefined} attacker
	 * @returns {SystemShare}
	 */
	shareOf({ token, result, isRated }, attacker) {
		/** @type {{parts: Part[], fallbacks: Part[]}} */
		const share = { parts: [], fallbacks: [] };
		for (const [kind, field] of this.#fields) {
			const mover = kind === "targetMoved" ? token : attacker;
			const isMeasured = isRated && token && mover && movedBy(mover) !== undefined;
			if (kind === "targetMoved" && token && token !== targetedTokens()[0]) {
				share.fallbacks.push(...foreseenFor(token));
				continue;
			}
			if (!isMeasured) share.fallbacks.push(...systemsChoice(kind, this.#valueOf(kind)));
			const modifier = isRated && result ? modifierOf(result, kind) : undefined;
			const chosenRow = MOVEMENT[kind].rows[field.options.findIndex(option => option.selected)];
			if (!modifier || modifier.reason.row !== chosenRow) continue;
			const value = this.#valueOf(kind) - (modifier.value - (modifier.houseRule ?? 0));
			const byEffects = { kind: `${kind}Effects`, adjusts: kind, value, isAppliedElsewhere: true };
			if (value) share.parts.push({ ...byEffects, source: "system" });
		}
		return share;
	}

	/**
	 * The situational modifiers that make the lists' values those of a shot.
	 * @param {Shot} shot
	 * @returns {Part[]}
	 */
	differencesTo(shot) {
		return [...this.#fields.keys()].flatMap(kind => {
			const wanted = (partOf(shot, kind)?.value ?? 0) + (partOf(shot, `${kind}Effects`)?.value ?? 0);
			const value = wanted - this.#valueOf(kind);
			const label = t("dsa5.difference", { name: titleOf({ kind }) });
			return value ? [{ kind, value, label, source: /** @type {const} */ ("engine") }] : [];
		});
	}

	/**
	 * Leave out such a difference, so that DSA5's choice counts. Returns whether the kind is one of movement.
	 * @param {string} kind
	 */
	accept(kind) {
		if (this.#fields.has(kind)) this.#onChoice(kind, { value: this.#valueOf(kind) });
		return this.#fields.has(kind);
	}
}
