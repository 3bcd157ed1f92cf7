/** DSA5's lists for distance and vision. The module chooses options and not numbers, so that the actor's effects on them count. */
import { modifierOf } from "../../attack/ask.js";
import { DialogField } from "../../display/dialog-field.js";
import { make } from "../../foundry/dom.js";
import { signed, t } from "../../foundry/i18n.js";
import { systemSetting } from "../../foundry/settings.js";
import { partOf } from "../../shot/shot.js";

/** DSA5's value for a roll that only a critical success can make. */
const HOPELESS = -5000;

/**
 * What an option of either list adds to the roll.
 * @param {HTMLOptionElement} option
 * @returns {Amount}
 */
function amountOf({ value: key, dataset }) {
	const value = Number(dataset.attack ?? key);
	if (key.startsWith("*")) return { key, value: 0, effect: "halve" };
	return value <= HOPELESS ? { key, value: 0, effect: "criticalOnly" } : { key, value, effect: undefined };
}

/**
 * @param {DialogField} field
 * @param {string|undefined} key
 */
const optionFor = (field, key) => field.options.find(option => option.value === key);

/**
 * By how much the actor's effects have changed an option from the book's value.
 * @param {Modifier} modifier
 * @param {HTMLOptionElement} option
 * @returns {Part[]}
 */
function changeByEffects({ kind, value, effect, houseRule = 0 }, option) {
	const inOption = amountOf(option);
	const change = effect || inOption.effect ? 0 : inOption.value - (value - houseRule);
	return change
		? [{ kind: `${kind}Effects`, adjusts: kind, value: change, source: "system", isAppliedElsewhere: true }]
		: [];
}

export class Choices {
	/** By the kind of part that each stands for. A dialog may lack either. */
	#fields;
	/** The key of the option that was added for a band. */
	#addedBand = "";

	/**
	 * @param {HTMLElement} root the dialog
	 * @param {(kind: string, overrule: Overrule) => void} onChoice
	 */
	constructor(root, onChoice) {
		/** @type {(name: string, kind: string) => DialogField|undefined} */
		const find = (name, kind) => {
			const field = DialogField.find(root, name, key => {
				const option = field && optionFor(field, key);
				if (option) onChoice(kind, amountOf(option));
			});
			return field;
		};
		this.#fields = { range: find("distance", "range"), light: find("vision", "light") };
	}

	/**
	 * Whether one of the lists stands for a part.
	 * @param {Part} part
	 */
	hold({ kind }) {
		return (kind === "range" || kind === "light") && Boolean(this.#fields[kind]);
	}

	/**
	 * What DSA5 has chosen in a list.
	 * @param {"range"|"light"} kind
	 * @returns {Part[]}
	 */
	#systemChoice(kind) {
		const field = this.#fields[kind];
		const option = field && optionFor(field, field.systemValue);
		return option ? [{ kind, ...amountOf(option), source: "system" }] : [];
	}

	/**
	 * The option for a target's band. DSA5 has none for Very Far, so that is added.
	 * @param {Dsa5Target} target
	 * @param {Modifier} modifier
	 */
	#bandOption({ band, standardDamage, damage: damageByRules }, modifier) {
		const field = this.#fields.range;
		if (!field || !band) return undefined;
		const sensed = band === "long" && optionFor(field, "rangesense");
		const key = band === "out" ? "extreme" : band;
		const offered = sensed || optionFor(field, key);
		if (offered) return offered;
		const [attack, damage] = [Number(modifier.standard ?? modifier.value), standardDamage ?? damageByRules];
		const option = make(
			"option",
			{ value: key },
			t("dsa5.veryFar", { attack: signed(attack), damage: signed(damage) })
		);
		Object.assign(option.dataset, { attack, damage });
		this.#addedBand = key;
		return field.element.appendChild(option);
	}

	/**
	 * The vision level that the player chose for an earlier roll, as for fog, and that DSA5 has put back; or 0.
	 * With its own sight automation on, DSA5 chooses the level itself.
	 */
	get #rememberedVision() {
		const { light: field } = this.#fields;
		if (!field || systemSetting("sightAutomationEnabled")) return 0;
		return field.options.findIndex(option => option.value === field.systemValue);
	}

	/**
	 * Whether the remembered vision level counts for a target, since it is worse than the measured one.
	 * @param {AttackRow} row
	 */
	isRemembered({ result, isRated }) {
		return Boolean(isRated && result?.light) && this.#rememberedVision > /** @type {Dsa5Target} */ (result).vision;
	}

	/**
	 * @param {AttackRow} row
	 * @returns {SystemShare}
	 */
	shareOf(row) {
		const fallbacks = [...this.#systemChoice("range"), ...this.#systemChoice("light")];
		if (!row.isRated) return { fallbacks };
		const target = /** @type {Dsa5Target} */ (row.result);
		const [range, light] = [modifierOf(target, "range"), modifierOf(target, "light")];
		const band = range && this.#bandOption(target, range);
		const vision = light && this.#fields.light?.options[target.visionOption ?? target.vision];
		const damage = (band ? target.houseRuleDamage : target.damage) ?? 0;
		/** @type {Part[]} */
		const parts = [
			...(band ? changeByEffects(range, band) : []),
			...(vision ? changeByEffects(light, vision) : []),
			...(this.isRemembered(row) ? this.#systemChoice("light") : []),
			{
				kind: band ? "damageHouseRule" : "damage",
				adjusts: "range",
				value: damage,
				source: "engine",
				isForDamage: true,
			},
		];
		const entries = {
			range: { key: band?.value },
			light: { key: vision?.value },
			lightHouseRule: { label: t("dsa5.visionHouseRule") },
		};
		return { parts, fallbacks, entries };
	}

	/**
	 * Choose a shot's options, and return the lists that have changed. The dialog is not told yet.
	 * @param {Shot} shot
	 */
	choose(shot) {
		return Object.entries(this.#fields).flatMap(([kind, field]) => (field?.put(partOf(shot, kind)?.key) ? field : []));
	}

	/**
	 * Correct DSA5's memory of this roll, from which it fills the next dialog, so that it holds nothing that was measured.
	 * A vision level that is worse than the measured one stays, as for fog. A better one was meant for that roll alone.
	 * @param {SystemData} record
	 * @param {import("../../shot/volley.js").Volley} volley
	 */
	correctMemory(record, { combined, rows }) {
		const { range, light } = this.#fields;
		const isUsers = (/** @type {string} */ kind) => partOf(combined, kind)?.source === "user";
		// A remembered option that only this module adds would make the next dialog throw.
		if (range && "distance" in record && (!isUsers("range") || record.distance === this.#addedBand)) {
			record.distance = range.systemValue;
		}
		if (!light || !("vision" in record)) return;
		const chosen = light.options.findIndex(option => option.value === record.vision);
		const measured = rows.map(row => (row.isRated ? /** @type {Dsa5Target} */ (row.result).vision : 0));
		if (!isUsers("light")) record.vision = light.systemValue;
		else if (chosen <= Math.max(...measured.map(level => level ?? 0))) record.vision = light.options[0].value;
	}
}
