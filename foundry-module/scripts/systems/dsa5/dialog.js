/** Fills an open DSA5 dialog. It chooses options and not numbers, so that the actor's effects on them survive. */
import { modifierOf } from "../../attack/ask.js";
import { DialogField, isOwnChange } from "../../display/dialog-field.js";
import { Panel } from "../../display/panel.js";
import { titleOf, isOfAnotherKind } from "../../display/words.js";
import { make, refit } from "../../foundry/dom.js";
import { signed, t } from "../../foundry/i18n.js";
import { systemSetting } from "../../foundry/settings.js";
import { MeleeReach } from "./melee.js";
import { SituationalModifiers } from "./situational.js";

const BANDS = ["short", "medium", "long", "extreme", "out"];

/**
 * @param {Dsa5Target[]} targets
 * @param {(target: Dsa5Target) => number} badness negative for a target that has no such value
 * @returns {Dsa5Target|undefined}
 */
const worst = (targets, badness) =>
	targets.filter(target => badness(target) >= 0).sort((a, b) => badness(b) - badness(a))[0];

/** @param {DialogField} field */
const optionsOf = field => [.../** @type {HTMLSelectElement} */ (field.element).options];

/**
 * @param {"range"|"damage"|"light"|"cover"} id
 * @param {number} [value]
 * @returns {Dsa5Extra}
 */
const houseRule = (id, value = 0) => ({
	id,
	name: t(`dsa5.houseRule.${id}`),
	value,
	type: id === "damage" ? "dmg" : "",
});

export class RollDialog {
	#app;
	#attack;
	#kind;
	#distance;
	#vision;
	/** The vision level that the player chose for an earlier roll, as for fog, and that DSA5 has put back. */
	#rememberedVision = 0;
	#situational;
	#meleeReach;
	/**
	 * The band for which an option was added.
	 * @type {string|null}
	 */
	#addedBand = null;

	/**
	 * @param {AnyApplication} app
	 * @param {HTMLElement} root
	 * @param {import("../../attack/pending.js").PendingAttack} attack
	 * @param {Dsa5RollKind} kind
	 */
	constructor(app, root, attack, kind) {
		this.#app = app;
		this.#attack = attack;
		this.#kind = kind;
		this.#distance = DialogField.find(root, "distance");
		this.#vision = DialogField.find(root, "vision");
		if (this.#vision && !systemSetting("sightAutomationEnabled")) {
			this.#rememberedVision = optionsOf(this.#vision).findIndex(option => option.selected);
		}
		this.panel = new Panel(attack);
		(root.querySelector(".dialog-content") ?? root.querySelector("form") ?? root).append(this.panel.element);
		this.#situational = new SituationalModifiers(app, root, this.panel.element);
		this.#meleeReach = kind === "melee" ? new MeleeReach(root) : undefined;
		for (const field of [this.#distance, this.#vision]) {
			field?.element.addEventListener("change", () => {
				if (!isOwnChange()) this.#show();
			});
		}
		if (kind !== "defence") attack.rememberWeapon();
		attack.follow(() => this.#show());
		attack.refresh();
	}

	#show() {
		const { answer, rows } = this.#attack;
		const fits = !answer || answer.extends === "dsa5";
		const counting = fits ? (this.#meleeReach?.enforce(rows) ?? rows) : [];
		const targets = /** @type {Dsa5Target[]} */ (counting.flatMap(row => row.result ?? []));
		const dimmest = worst(targets, target => (target.light ? target.vision : -1));
		const isRemembered = dimmest && this.#rememberedVision > dimmest.vision && !this.#vision?.isOverruled;
		const covers = targets.map(target => modifierOf(target, "cover")?.houseRule ?? 0);
		const addOns = targets[0]?.modifiers.filter(isOfAnotherKind) ?? [];
		this.#situational.set([
			...this.#showBand(worst(targets, target => BANDS.indexOf(target.band ?? ""))),
			...this.#showVision(isRemembered ? undefined : dimmest),
			houseRule("cover", covers.length ? Math.min(...covers) : 0),
			...addOns.map(modifier => ({ id: modifier.kind, name: titleOf(modifier), value: modifier.value, type: "" })),
		]);
		const isTooFar = targets.some(target => target.band === "out");
		const notes = {
			notDsa5: !fits,
			worst: targets.length > 1,
			rememberedVision: isRemembered,
			noVisionField: dimmest?.vision && !this.#vision,
			spellTooFar: isTooFar && this.#kind === "spell",
			opportunity: isTooFar && this.#meleeReach?.isOpportunity,
		};
		this.panel.render(Object.entries(notes).flatMap(([key, applies]) => (applies ? t(`dsa5.${key}`) : [])));
		refit(this.#app);
	}

	/**
	 * @param {Dsa5Target|undefined} target
	 * @returns {Dsa5Extra[]} what house rules add
	 */
	#showBand(target) {
		const [field, modifier] = [this.#distance, target && modifierOf(target, "range")];
		if (!field || !target?.band || !modifier || field.isOverruled) {
			field?.set();
			return [];
		}
		const offered = optionsOf(field).map(option => option.value);
		const band = target.band === "out" ? "extreme" : target.band;
		const key = band === "long" && offered.includes("rangesense") ? "rangesense" : band;
		if (!offered.includes(key)) {
			const [attack, damage] = [Number(modifier.standard ?? modifier.value), target.standardDamage ?? target.damage];
			const option = make(
				"option",
				{ value: key },
				t("dsa5.veryFar", { attack: signed(attack), damage: signed(damage) })
			);
			Object.assign(field.element.appendChild(option).dataset, { attack, damage });
			this.#addedBand = key;
		}
		field.set(key);
		return [houseRule("range", modifier.houseRule), houseRule("damage", target.houseRuleDamage)];
	}

	/**
	 * @param {Dsa5Target|undefined} target
	 * @returns {Dsa5Extra[]} what house rules add
	 */
	#showVision(target) {
		const field = this.#vision;
		if (!field || !target || field.isOverruled) {
			field?.set();
			return [];
		}
		field.set(optionsOf(field)[target.visionOption ?? target.vision]?.value);
		return [houseRule("light", modifierOf(target, "light")?.houseRule)];
	}

	/** DSA5 remembers the choices for the next roll, where the module's would come back even with the server down. */
	close() {
		this.#attack.stop();
		this.#situational.stop();
		const { speaker, source, mode } = this.#app.dialogData;
		const record = /** @type {SystemData} */ (game).dsa5.memory.recall(speaker, source, mode);
		for (const [name, field] of Object.entries({ distance: this.#distance, vision: this.#vision })) {
			if (!record || !field || !(name in record)) continue;
			// A remembered option that only this module adds would make the next dialog throw.
			if (!field.isOverruled || record[name] === this.#addedBand) record[name] = field.systemValue;
		}
	}
}
