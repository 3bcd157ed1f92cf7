/** Draws the shots into an open DSA5 dialog. It rolls once, by the worst of each kind of part. */
import { PendingAttack } from "../../attack/pending.js";
import { Panel } from "../../display/panel.js";
import { totalText } from "../../display/shot-words.js";
import { hasNumber } from "../../display/tick-boxes.js";
import { refit } from "../../foundry/dom.js";
import { t } from "../../foundry/i18n.js";
import { setting } from "../../foundry/settings.js";
import { partOf } from "../../shot/shot.js";
import { worstOfEachKind } from "../../shot/worst.js";
import { Choices } from "./choices.js";
import { ConditionFields } from "./conditions.js";
import { MeleeReach, isOpportunity } from "./melee.js";
import { SystemsMovement, ratesMovementItself } from "./movement.js";
import { SituationalModifiers } from "./situational.js";

export class RollDialog {
	#app;
	#root;
	#attack;
	#kind;
	#choices;
	#conditions;
	#movement;
	#situational;
	#meleeReach;

	/**
	 * @param {AnyApplication} app
	 * @param {HTMLElement} root
	 * @param {AttackSetup} setup
	 * @param {Dsa5RollKind} kind
	 */
	constructor(app, root, setup, kind) {
		/** @type {(kind: string, overrule: Overrule|undefined) => void} */
		const overrule = (part, wanted) => this.#attack.volley.overruleRoll(part, wanted);
		this.#app = app;
		this.#root = root;
		this.#kind = kind;
		this.#choices = new Choices(root, overrule);
		const ratesMovement = !ratesMovementItself(app.dialogData.source.type);
		const hasConditions = kind === "ranged" && setting("conditions");
		this.#conditions = hasConditions ? new ConditionFields(root, ratesMovement, overrule) : undefined;
		const refresh = () => this.#attack.refresh();
		this.#movement = hasConditions && !ratesMovement ? new SystemsMovement(root, overrule, refresh) : undefined;
		const shareOf = (/** @type {AttackRow} */ row) => this.#shareOf(row);
		this.#attack = new PendingAttack({ ...setup, shareOf, combine: worstOfEachKind });
		this.panel = new Panel(this.#attack);
		(root.querySelector(".dialog-content") ?? root.querySelector("form") ?? root).append(this.panel.element);
		this.#situational = new SituationalModifiers(app, root, this.panel.element, (part, isTicked) => {
			if (!this.#movement?.accept(part)) overrule(part, isTicked ? undefined : "off");
		});
		this.#meleeReach = kind === "melee" ? new MeleeReach(root, refresh) : undefined;
		if (!setup.isDefence) this.#attack.rememberWeapon();
		this.#attack[setup.isDefence ? "follow" : "open"](() => this.#draw());
	}

	/**
	 * @param {AttackRow} row
	 * @returns {SystemShare}
	 */
	#shareOf(row) {
		/** @type {SystemShare[]} */
		const shares = [
			this.#choices.shareOf(row),
			this.#conditions?.shareOf(row) ?? {},
			this.#movement?.shareOf(row, this.#attack.from) ?? {},
		];
		return {
			parts: shares.flatMap(share => share.parts ?? []),
			fallbacks: shares.flatMap(share => share.fallbacks ?? []),
			entries: Object.assign({}, ...shares.map(share => share.entries)),
		};
	}

	#draw() {
		const { rows, volley } = this.#attack;
		const { combined } = volley;
		const rated = rows.filter(row => row.isRated);
		if (!isOpportunity(this.#root)) this.#meleeReach?.enforce(rated);
		// DSA5 works out its number after each change, and of two at once the first can finish last. So all are made first.
		const changed = [...this.#choices.choose(combined), ...(this.#conditions?.choose(volley) ?? [])];
		const isInAField = (/** @type {Part} */ part) =>
			[this.#choices, this.#conditions, this.#movement].some(fields => fields?.hold(part));
		const others = combined.parts.filter(part => !isInAField(part) && !part.isAppliedElsewhere);
		this.#situational.show([...others.filter(hasNumber), ...(this.#movement?.differencesTo(combined) ?? [])]);
		for (const field of changed) field.announce();
		this.#movement?.follow(this.#attack.answer);
		const isTooFar = rated.some(row => row.result?.band === "out");
		const notes = {
			worst: rated.length > 1,
			rememberedVision:
				partOf(combined, "light")?.source === "system" && rows.some(row => this.#choices.isRemembered(row)),
			noVisionField: others.some(part => part.kind === "light" && part.effect),
			spellTooFar: isTooFar && this.#kind === "spell",
			opportunity: rated.length > 0 && isOpportunity(this.#root),
		};
		const total = totalText({ shot: combined });
		this.panel.render(Object.entries(notes).flatMap(([key, applies]) => (applies ? t(`dsa5.${key}`, { total }) : [])));
		refit(this.#app);
	}

	/** The dice have been rolled by this dialog. */
	fire() {
		const { rows, volley } = this.#attack;
		this.#attack.fire(rows.map(row => ({ ...row, shot: volley.combined })));
	}

	close() {
		this.#attack.stop();
		this.#situational.stop();
		this.#movement?.stop();
		const { speaker, source, mode } = this.#app.dialogData;
		const record = /** @type {SystemData} */ (game).dsa5.memory.recall(speaker, source, mode);
		if (!record) return;
		this.#choices.correctMemory(record, this.#attack.volley);
		this.#conditions?.correctMemory(record, this.#attack.volley.combined);
	}
}
