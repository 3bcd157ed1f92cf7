/**
 * One attack roll, from before its dialog until its chat card is made.
 *
 * Causes of advantage and disadvantage go into the roll's configuration, where the system weighs them with its own.
 * Numbers become parts of the formula. There is one roll for all targets, so the formula gets what they have in
 * common, and the rest raises each one's armour class on the card.
 */
import { PendingAttack } from "../../attack/pending.js";
import { warnWithoutDialog } from "../../display/notices.js";
import { Panel } from "../../display/panel.js";
import { ModifierTickBoxes } from "../../display/tick-boxes.js";
import { titleOf } from "../../display/words.js";
import { refit } from "../../foundry/dom.js";
import { t } from "../../foundry/i18n.js";
import { ID } from "../../foundry/settings.js";
import { armamentWith, weaponOf } from "./armament.js";
import { defenders, listTargets, raiseArmourClasses } from "./card.js";
import { leftToAnother } from "./other-modules.js";

export const BUTTONS = "nav.dialog-buttons";
const CAUSES = /** @type {const} */ (["advantage", "disadvantage"]);

/** @param {AttackRow|undefined} row */
const causesOf = row => CAUSES.filter(cause => row?.result?.modifiers.some(({ effect }) => effect === cause));

/** From the worst to the best. Opposite causes are worse than none, since they cancel any further advantage. */
const rankOf = (/** @type {AttackRow} */ row) =>
	["disadvantage", "advantage,disadvantage", "", "advantage"].indexOf(String(causesOf(row)));

/**
 * The cover that a status has put into the target's armour class already.
 * @param {AttackRow} row
 * @returns {number}
 */
const coverByStatus = ({ token }) => /** @type {Actor|undefined} */ (token?.actor)?.system.attributes?.ac?.cover ?? 0;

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
	#tickBoxes = new ModifierTickBoxes(
		row => this.#extrasOf(row),
		() => this.#show()
	);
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
		this.#attack = new PendingAttack({ actor, weapon, tokenId: message.data?.speaker?.token });
	}

	/** Whether the system has shown its dialog through the hook. */
	get wasShown() {
		return Boolean(this.#open);
	}

	/** The targets whose results go into the roll. */
	get #rows() {
		return this.#attack.rowsRatedBy("dnd5e");
	}

	/** @param {AttackRow} row */
	#extrasOf(row) {
		const modifiers = this.#rows.includes(row) ? (row.result?.modifiers ?? []) : [];
		/** @param {number} value */
		const ofCover = value => (this.#coverModule ? 0 : Math.min(Math.max(value, 0), value + coverByStatus(row)));
		return modifiers.map(({ kind, value }) => ({ kind, value: kind === "cover" ? ofCover(value) : value }));
	}

	/** Of each kind of modifier, the best value that any target has. */
	get #common() {
		const ticked = this.#rows.map(row => this.#tickBoxes.ticked(row));
		return [...new Set(ticked.flat().map(({ kind }) => kind))]
			.map(kind => {
				const values = ticked.map(extras => extras.find(extra => extra.kind === kind)?.value ?? 0);
				return { kind, value: Math.max(...values) };
			})
			.filter(({ value }) => value);
	}

	get #parts() {
		return this.#common.map(extra => `${extra.value}[${titleOf(extra)}]`);
	}

	/** By how much each target is harder to hit than the formula says. */
	get #raises() {
		const inFormula = this.#common.reduce((sum, { value }) => sum + value, 0);
		return this.#rows.flatMap(row => (row.token ? { token: row.token, by: inFormula - this.#tickBoxes.sum(row) } : []));
	}

	/** The module's causes have its id in place of `true`, so that it never takes back anybody else's. */
	#setCauses() {
		const causes = causesOf(this.#rows.toSorted((a, b) => rankOf(a) - rankOf(b))[0]);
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
		this.#attack.follow(() => this.#show());
	}

	/**
	 * The system reads the targets once, before the dialog. A status can change an armour class after that.
	 * The card goes by the rows that are shown, since the user's targets are ahead of them while an answer is awaited.
	 */
	#followTargets() {
		const { rows } = this.#attack;
		const isTypedDistance = rows.some(row => !row.token);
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
		this.#tickBoxes.show(open.panel, this.#attack.rows);
		open.panel.render(this.#notes());
		const [formula, causes] = [String([this.#config.target, ...this.#parts]), this.#causes];
		if (formula !== open.formula) open.app.rebuild();
		open.formula = formula;
		this.#setCauses();
		if (causes !== this.#causes) this.#chooseButton(open.app);
		refit(open.app);
	}

	/**
	 * Advantage only decides which button is the default one.
	 * @param {AnyApplication} app
	 */
	async #chooseButton(app) {
		/** @type {SystemData} */ (CONFIG.Dice).D20Roll.applyKeybindings(this.#config, this.#dialog, this.#message);
		const hadFocus = app.element.querySelector(BUTTONS).contains(document.activeElement);
		await app.render({ parts: ["buttons"] });
		if (hadFocus) app.element?.querySelector(`${BUTTONS} [autofocus]`)?.focus();
	}

	#notes() {
		const rows = this.#rows;
		/** @param {AttackRow} row */
		const hasBothCovers = row =>
			coverByStatus(row) && row.result?.modifiers.some(one => one.kind === "cover" && one.value);
		const notes = {
			worst: new Set(rows.map(rankOf)).size > 1,
			onTheCard: this.#raises.some(({ by }) => by),
			statusCover: !this.#coverModule && rows.some(hasBothCovers),
		};
		return [
			...(this.#coverModule ? [this.#coverModule.message] : []),
			...Object.entries(notes).flatMap(([key, applies]) => (applies ? t(`dnd5e.${key}`) : [])),
		];
	}

	stop() {
		this.#attack.stop();
	}

	/** The roll is about to be made. */
	confirm() {
		this.#attack.fire();
		if (this.#haveTargetsChanged) listTargets(this.#message, this.#targets);
		raiseArmourClasses(this.#message, this.#raises);
		if (!this.#open) warnWithoutDialog(this.#attack);
	}
}
