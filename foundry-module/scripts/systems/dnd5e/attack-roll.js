/**
 * One attack roll, from before its dialog until its chat card is made.
 *
 * Causes of advantage and disadvantage go into the roll's configuration, where the system weighs them with its own.
 * Numbers become parts of the formula. There is one roll for all targets, so the formula gets what they have in
 * common, and the rest raises each one's armour class on the card.
 */
import { PendingAttack } from "../../attack/pending.js";
import { Panel } from "../../display/panel.js";
import { hasNumber, isOtherCause, showTickBoxes } from "../../display/tick-boxes.js";
import { titleOf } from "../../display/words.js";
import { refit } from "../../foundry/dom.js";
import { t } from "../../foundry/i18n.js";
import { ID } from "../../foundry/settings.js";
import { partOf, withRollType } from "../../shot/shot.js";
import { meritOfDice, worstDice } from "../../shot/worst.js";
import { armamentWith, weaponOf } from "./armament.js";
import { defenders, listTargets, raiseArmourClasses } from "./card.js";
import { coverParts } from "./cover.js";
import { suggestMode } from "./other-modes.js";
import { leftToAnother } from "./other-modules.js";

export const BUTTONS = "nav.dialog-buttons";
const CAUSES = /** @type {const} */ (["advantage", "disadvantage"]);
/**
 * By the system's `advantageMode`, plus 1.
 * @type {RollType[]}
 */
const ROLL_TYPES = ["Disadvantage", "Normal", "Advantage"];

/**
 * The parts of a shot whose numbers the module has to put into the roll.
 * @param {ShotRow} row
 */
const extrasOf = ({ shot }) => shot.parts.filter(part => hasNumber(part) && !part.isAppliedElsewhere);

/**
 * Those, and the causes that have no number.
 * @param {ShotRow} row
 */
const tickableOf = row => row.shot.parts.filter(part => isOtherCause(part) || extrasOf(row).includes(part));

/** @param {{value: number}[]} parts */
const sumOf = parts => parts.reduce((sum, { value }) => sum + value, 0);

/** @param {import("./card.js").Defender[]} targets */
const summaryOf = targets => String(targets.map(({ token, ac }) => [token.id, ac]));

export class AttackRoll {
	/** Whether the system has built its formula through the hook. */
	wasBuilt = false;
	#config;
	#dialog;
	#message;
	#attack;
	/** @type {string|undefined} */
	#attackMode;
	#coverModule = leftToAnother();
	#firstTargets = defenders();
	#targets = this.#firstTargets;
	#firstArmourClass;
	/** The module's causes that the configuration holds. */
	#causes = "";
	/** @type {{app: AnyApplication, panel: Panel, formula: string}|undefined} */
	#open;

	/** @param {SystemData[]} configurations the system's own, for the roll, its dialog and its message */
	constructor([config, dialog, message]) {
		this.#config = config;
		this.#dialog = dialog;
		this.#message = message;
		this.#attackMode = config.attackMode;
		this.#firstArmourClass = config.target;
		const { subject: activity } = config;
		const { actor, item } = activity;
		const armament = () => armamentWith(actor, weaponOf(activity, this.#attackMode));
		const weapon = { id: item.id, name: item.name, armament };
		/** @type {Part[]} */
		const ownCauses = CAUSES.flatMap(effect =>
			config[effect] ? { kind: effect, value: 0, effect, source: "system" } : []
		);
		const shareOf = (/** @type {AttackRow} */ row) => ({ parts: [...coverParts(row), ...ownCauses] });
		const tokenId = message.data?.speaker?.token;
		this.#attack = new PendingAttack({ actor, weapon, tokenId, shareOf, combine: worstDice });
	}

	/** Whether the system has shown its dialog through the hook. */
	get wasShown() {
		return Boolean(this.#open);
	}

	/** Of each kind of part, the best value that any target has. */
	get #common() {
		const extras = this.#attack.rows.map(extrasOf);
		return [...new Set(extras.flat().map(({ kind }) => kind))]
			.map(kind => ({
				kind,
				value: Math.max(...extras.map(parts => parts.find(part => part.kind === kind)?.value ?? 0)),
			}))
			.filter(({ value }) => value);
	}

	get #parts() {
		return this.#common.map(extra => `${extra.value}[${titleOf(extra)}]`);
	}

	/** By how much each target is harder to hit than the formula says. */
	get #raises() {
		const inFormula = sumOf(this.#common);
		return this.#attack.rows.flatMap(row =>
			row.token ? { token: row.token, by: inFormula - sumOf(extrasOf(row)) } : []
		);
	}

	/** @returns {import("./critical.js").Mark[]} */
	get criticalMarks() {
		const raises = this.#raises;
		return this.#attack.rows.flatMap(({ token, shot }) => {
			const { ac = null } = this.#targets.find(target => target.token === token) ?? {};
			const { by = 0 } = raises.find(raise => raise.token === token) ?? {};
			const isCritical = shot.parts.some(({ effect }) => effect === "criticalHit");
			return token ? { armourClass: ac === null ? null : ac + Math.max(0, by), isCritical } : [];
		});
	}

	/** The module's causes have its id in place of `true`, so that it never takes back anybody else's. */
	#setCauses() {
		const { parts } = this.#attack.volley.combined;
		const causes = CAUSES.filter(cause => parts.some(({ effect }) => effect === cause));
		for (const cause of CAUSES) {
			if (causes.includes(cause)) this.#config[cause] ||= ID;
			else if (this.#config[cause] === ID) delete this.#config[cause];
		}
		this.#causes = String(causes);
	}

	/** Waits briefly for the answer. */
	async prepare() {
		this.#attack.rememberWeapon();
		await this.#attack.refresh();
		this.#setCauses();
	}

	/**
	 * The system builds its formula anew after each change in the dialog.
	 * @param {SystemData} rollConfig
	 * @param {boolean} inDialog
	 */
	addParts(rollConfig, inDialog) {
		this.wasBuilt = true;
		if (inDialog && !this.#open) return; // nothing is rolled that the panel does not show
		rollConfig.parts = [...(rollConfig.parts ?? []), ...this.#parts];
		const { attackMode = this.#attackMode } = rollConfig.options ?? {};
		if (!inDialog || attackMode === this.#attackMode) return;
		this.#attackMode = attackMode;
		this.#attack.rememberWeapon();
		this.#attack.refresh();
	}

	/** @param {AnyApplication} app */
	attach(app) {
		const panel = new Panel(this.#attack);
		app.element.querySelector(BUTTONS).before(panel.element);
		this.#open = { app, panel, formula: String([this.#firstArmourClass]) };
		// The dialog takes a while to close, and building its rolls anew would undo the button that was clicked.
		app.element.addEventListener("submit", () => this.stop(), { capture: true });
		this.#attack.open(() => this.#show());
	}

	/**
	 * The system reads the targets once, before the dialog. A status can change an armour class after that.
	 * The card goes by the rows that are shown, since the user's targets are ahead of them while an answer is awaited.
	 */
	#followTargets() {
		const { rows } = this.#attack;
		const isTypedDistance = rows.some(row => row.result && !row.token);
		this.#targets = isTypedDistance ? defenders() : defenders(rows.flatMap(row => row.token ?? []));
		const ofTheOnly = this.#targets.length === 1 ? this.#targets[0].ac : undefined;
		this.#config.target = this.#haveTargetsChanged ? ofTheOnly : this.#firstArmourClass;
	}

	get #haveTargetsChanged() {
		return summaryOf(this.#targets) !== summaryOf(this.#firstTargets);
	}

	#show() {
		const open = this.#open;
		if (!open) return;
		this.#followTargets();
		const { rows, volley } = this.#attack;
		for (const row of rows) showTickBoxes(open.panel.fieldsOf(row), volley, row, tickableOf(row));
		open.panel.render(
			this.#notes(),
			rows.filter(row => row.result || extrasOf(row).length)
		);
		const causes = this.#causes;
		this.#setCauses();
		if (causes !== this.#causes) this.#chooseButton(open.app);
		const formula = String([this.#config.target, ...this.#parts]);
		if (formula !== open.formula || causes !== this.#causes) open.app.rebuild();
		open.formula = formula;
		refit(open.app);
	}

	/**
	 * Advantage only decides which button is the default one, and which dice the formula shows.
	 * @param {AnyApplication} app
	 */
	async #chooseButton(app) {
		/** @type {SystemData} */ (CONFIG.Dice).D20Roll.applyKeybindings(this.#config, this.#dialog, this.#message);
		const hadFocus = app.element.querySelector(BUTTONS).contains(document.activeElement);
		await app.render({ parts: ["buttons"] });
		if (hadFocus) app.element?.querySelector(`${BUTTONS} [autofocus]`)?.focus();
	}

	#notes() {
		const { rows } = this.#attack;
		/** @param {ShotRow} row */
		const hasBothCovers = ({ shot, result }) =>
			partOf(shot, "coverInArmourClass")?.value && result?.modifiers.some(one => one.kind === "cover" && one.value);
		const notes = {
			worst: new Set(rows.map(row => meritOfDice(row.shot))).size > 1,
			onTheCard: this.#raises.some(({ by }) => by),
			statusCover: !this.#coverModule && rows.some(hasBothCovers),
			totalCoverStatus: rows.some(({ token }) => token?.hasStatusEffect("coverTotal")),
		};
		return [
			...(this.#coverModule ? [this.#coverModule.message] : []),
			...Object.entries(notes).flatMap(([key, applies]) => (applies ? t(`dnd5e.${key}`) : [])),
		];
	}

	stop() {
		this.#attack.stop();
	}

	/**
	 * The roll is about to be made.
	 * @param {SystemData} roll whose dice the clicked button or a held key has decided
	 */
	confirm(roll) {
		const { rows, from, volley } = this.#attack;
		const { rollType, overruledRollType } = withRollType(volley.combined, ROLL_TYPES[roll.options?.advantageMode + 1]);
		this.#attack.fire(rows.map(row => ({ ...row, shot: { ...row.shot, rollType, overruledRollType } })));
		if (this.#haveTargetsChanged) listTargets(this.#message, this.#targets);
		raiseArmourClasses(this.#message, this.#raises);
		const tooFar = rows.flatMap(({ token, result }) => (token && result?.band === "out" ? token : []));
		if (this.#open || !from || !tooFar.length) return;
		suggestMode(this.#config.subject, this.#attackMode, from, tooFar).catch(() => {});
	}
}
