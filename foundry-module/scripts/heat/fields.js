/** The fields of the heat bar. They show what the token has, also while the cursor is in one of them. */
import { scheduleUpdate } from "../attack/updates.js";
import { notify } from "../foundry/chat.js";
import { make } from "../foundry/dom.js";
import { t } from "../foundry/i18n.js";
import { ID } from "../foundry/settings.js";
import { HEAT_VALUES, amount, heatValuesOf, valuesFromActor } from "./values.js";

/** What is typed is stored after this pause, so that a turn which somebody else ends starts from it. */
const TYPING_PAUSE_MS = 700;

/**
 * Whether a field holds such as "-10" or "40+10". The token then keeps its value.
 * @param {HTMLInputElement} input
 */
const isUnreadable = input => input.validity.badInput || input.validity.rangeUnderflow;

export class HeatFields {
	/**
	 * The token whose values they hold. What is typed belongs to it, even if another has been selected since.
	 * @type {TokenDocument|undefined}
	 */
	token;
	#inputs = new Map(HEAT_VALUES.map(name => [name, make("input", { type: "number", min: 0 })]));
	/**
	 * By the path of the flag.
	 * @type {Map<string, number|null>}
	 */
	#unsaved = new Map();
	/** @type {Promise<unknown>} */
	#saving = Promise.resolve();
	#savesUnderWay = 0;
	#pause = 0;

	labels = [...this.#inputs].map(([name, input]) => {
		input.oninput = () => {
			const path = `flags.${ID}.${name}`;
			if (isUnreadable(input)) this.#unsaved.delete(path);
			else this.#unsaved.set(path, amount(input.value) ?? null);
			clearTimeout(this.#pause);
			this.#pause = window.setTimeout(() => this.save(), TYPING_PAUSE_MS);
		};
		input.onchange = () => this.save();
		input.onblur = () => {
			if (isUnreadable(input)) notify(t("heat.notAnAmount"));
			scheduleUpdate();
		};
		return make("label", {}, t(`heat.field.${name}`), input);
	});

	/** Store all that was typed. Resolves once the token has it. */
	save() {
		if (!this.#unsaved.size) return this.#saving;
		this.#savesUnderWay += 1;
		const update = this.token?.update(Object.fromEntries(this.#unsaved));
		this.#unsaved.clear();
		return (this.#saving = Promise.allSettled([this.#saving, update]).then(() => {
			this.#savesUnderWay -= 1;
			scheduleUpdate();
		}));
	}

	/** @param {TokenDocument} token */
	show(token) {
		const isAnother = token !== this.token;
		if (isAnother) this.save();
		this.token = token;
		const [values, fixed] = [heatValuesOf(token), valuesFromActor(token)];
		const isTokenBehind = this.#unsaved.size + this.#savesUnderWay > 0;
		for (const [name, input] of this.#inputs) {
			// A half-typed "1." is the token's 1, and is left as it is.
			const isTyped =
				input === document.activeElement &&
				(isTokenBehind || isUnreadable(input) || amount(input.value) === values[name]);
			if (isAnother || !isTyped) input.value = String(values[name] ?? "");
			input.disabled = fixed[name] !== undefined;
		}
	}
}
