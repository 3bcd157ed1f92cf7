/** One Twodsix attack, from before its dialog to its last shot. Each shot's values are put in just before it is rolled. */
import { PendingAttack } from "../../attack/pending.js";
import { partOf, shotOf } from "../../shot/shot.js";
import { aimOf } from "./areas.js";
import { AttackDialog } from "./dialog.js";
import { entryOf, ownRange, systemParts } from "./share.js";
import { keyFor, listedKeysOf, smokeKeysFor, statusKeysFor, statusKeysOf } from "./target-list.js";

export class AttackRoll {
	#attack;
	#draft;
	#skillRollType;
	/** Twodsix reads the targets once, before the dialog. */
	#firstTargets = [...game.user.targets].map(token => token.document);
	/** What Twodsix has worked out for them, if there is at most one. */
	#ownValues;
	/** The entries of the list that a macro or a link has chosen, which count for every target. */
	#presetKeys;
	#shotsFired = 0;
	#placement;

	/**
	 * @param {Pick<AttackSetup, "actor"|"weapon">} setup
	 * @param {TwodsixRoll} draft Twodsix's settings so far
	 * @param {RollType} skillRollType
	 * @param {import("../../area/placed.js").Placement} [placement] the template of an area attack
	 */
	constructor(setup, draft, skillRollType, placement) {
		this.#placement = placement;
		this.#draft = draft;
		this.#skillRollType = skillRollType;
		const { weaponsRange = 0, rangeLabel = "", targetModifier = [] } = draft.rollModifiers;
		this.#ownValues = { range: weaponsRange, label: rangeLabel, rollType: draft.rollType };
		const ofStatuses = this.#firstTargets.length === 1 ? statusKeysOf(this.#firstTargets[0].actor) : [];
		this.#presetKeys = targetModifier.filter(key => !ofStatuses.includes(key));
		this.#attack = new PendingAttack({
			...setup,
			...(placement && aimOf(placement)),
			shareOf: row => this.#shareOf(row),
		});
	}

	/**
	 * Whether the targets are no longer those that Twodsix has read.
	 * @param {AttackRow[]} rows
	 */
	#isRetargeted(rows) {
		return String(rows.flatMap(row => row.id ?? [])) !== String(this.#firstTargets.map(token => token.id));
	}

	/**
	 * Whether a target's range is left to Twodsix, which works it out before each shot where it has read several targets.
	 * @param {AttackRow} row
	 */
	#isLeftToTwodsix(row) {
		return !row.isRated && this.#firstTargets.length > 1 && !this.#isRetargeted(this.#attack.askedRows);
	}

	/**
	 * @param {AttackRow} row
	 * @returns {SystemShare}
	 */
	#shareOf(row) {
		const listed = [...statusKeysFor(row), ...this.#presetKeys, ...smokeKeysFor(row)];
		if (row.result) {
			const measured = row.result.modifiers.filter(({ kind, value }) => value && kind !== "range");
			const entries = Object.fromEntries(measured.map(modifier => [modifier.kind, entryOf(keyFor(modifier))]));
			const fallbacks = row.token || row.result.distance !== null ? [] : [ownRange(0)];
			return { parts: systemParts(listed, this.#skillRollType), entries, fallbacks };
		}
		const [first, second] = this.#firstTargets;
		const { range, rollType } = !second && row.token === first ? this.#ownValues : { range: 0, rollType: undefined };
		const fallbacks = this.#isLeftToTwodsix(row) ? [] : [ownRange(range)];
		return { parts: systemParts(listed, rollType ?? this.#skillRollType), fallbacks };
	}

	/**
	 * Wait briefly for the answer.
	 * @param {boolean} showDialog
	 */
	async prepare(showDialog) {
		const refreshed = this.#attack.refresh();
		if (!this.#placement?.isTooLateToTarget) await refreshed; // the roll has waited once already
		if (!showDialog) return this.#attack.stop();
		// Twodsix shows its field for the range only with a caption, and has none where it cannot tell the attacker.
		const [{ isRated, shot }, second] = this.#attack.rows;
		if (isRated && !second && partOf(shot, "range")) this.#draft.rollModifiers.rangeLabel ||= "DPS Bridge";
		return this.#attack.keepFresh();
	}

	/**
	 * @param {AnyApplication} app
	 * @param {Element} form
	 */
	attach(app, form) {
		const dialog = new AttackDialog(app, form, this.#attack, this.#ownValues.label, Boolean(this.#placement));
		this.#attack.open(() => dialog.draw(this.#isRetargeted(this.#attack.rows)));
		// The window takes a while to close, and nothing may change unseen meanwhile.
		form.closest("form")?.addEventListener("submit", () => this.stop(), { capture: true });
	}

	stop() {
		this.#attack.stop();
	}

	/**
	 * Put in the next shot's values. Twodsix rolls every shot with the same settings, going round the targets.
	 * @param {TwodsixRoll} settings
	 * @returns {() => void} puts them back as they were, after the shot
	 */
	applyNext(settings) {
		const { rollType, rollModifiers: modifiers } = settings;
		const { weaponsRange = 0, targetModifier } = modifiers;
		const { rows } = this.#attack;
		const row = rows[this.#shotsFired++ % rows.length];
		const shot = this.#isLeftToTwodsix(row)
			? shotOf(undefined, { ...row.share, fallbacks: [ownRange(weaponsRange, rollType)] }, row.overrules)
			: row.shot;
		settings.rollType = shot.rollType;
		Object.assign(modifiers, { weaponsRange: partOf(shot, "range")?.value ?? 0, targetModifier: listedKeysOf(shot) });
		this.#attack.fire([{ ...row, shot }]);
		return () => {
			settings.rollType = rollType;
			Object.assign(modifiers, { weaponsRange, targetModifier });
		};
	}
}
