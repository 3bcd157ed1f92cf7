/** Twodsix fires no hook between the click and the roll, so some of its methods are wrapped. */
import { tellOfFiring } from "../../attack/fired.js";
import { asWeapon, takeInHand } from "../../attack/weapons.js";
import { tellOfPlainRoll } from "../../display/notices.js";
import { elementOf } from "../../foundry/dom.js";
import { onEach, wrap } from "../../foundry/hooks.js";
import { t } from "../../foundry/i18n.js";
import { Problem } from "../../foundry/problem.js";
import { checkSeams, haveMoved, methodsExist } from "../../link/seams.js";
import { isEnabled } from "../../scene/options.js";
import { landingOf, placeAndTarget, sourceOfArea } from "./areas.js";
import { armamentOf, worldOptions } from "./armament.js";
import { AttackRoll } from "./attack-roll.js";
import { shareOf } from "./share.js";

const CREATE_SETTINGS = "game.twodsix.TwodsixRollSettings.create";
const SKILL_ROLL = "game.twodsix.TwodsixItem.prototype.skillRoll";
const DRAW_TEMPLATE = "game.twodsix.TwodsixItem.prototype.drawItemTemplate";
const FORM = ".roll-settings";

function install() {
	const hasWeaponClass = /** @type {SystemData} */ (CONFIG.Item).documentClasses?.weapon;
	const weaponClass = hasWeaponClass ? "CONFIG.Item.documentClasses.weapon" : "game.twodsix.TwodsixItem";
	const fireModeParams = `${weaponClass}.prototype.getFireModeParams`;
	if (!methodsExist(fireModeParams, CREATE_SETTINGS, SKILL_ROLL)) return;
	/**
	 * By the draft of an attack's settings: the fire mode, and the skill's roll type before range touches it.
	 * @type {WeakMap<TwodsixRoll, {attackType: string, area: boolean, rollType: RollType}>}
	 */
	const drafts = new WeakMap();
	/**
	 * By the finished settings: what to do just before each shot. It may return what to do after it.
	 * @type {WeakMap<TwodsixRoll, () => (() => void)|void>}
	 */
	const confirmed = new WeakMap();
	/**
	 * Attacks whose dialog is about to appear. The dialog carries no reference to its weapon.
	 * @type {Set<AttackRoll>}
	 */
	const opening = new Set();

	if (foundry.utils.getProperty(globalThis, DRAW_TEMPLATE)) wrap(DRAW_TEMPLATE, placeAndTarget);

	wrap(fireModeParams, (original, [, attackType, draft, isArea]) => {
		if (draft instanceof Object) drafts.set(draft, { attackType, area: isArea === true, rollType: draft.rollType });
		return original();
	});

	/**
	 * Let an attack go on as Twodsix has it. Its roller is told at the first shot, and the weapon counts as fired.
	 * @param {TwodsixRoll} settings
	 * @param {FiredWeapon} fired
	 */
	function leaveAlone(settings, fired) {
		confirmed.set(settings ?? {}, () => {
			confirmed.delete(settings);
			tellOfFiring(fired);
			tellOfPlainRoll("seam");
		});
		return settings;
	}

	wrap(CREATE_SETTINGS, async (original, [showDialog, draft, , item, actor]) => {
		const mode = drafts.get(draft);
		if (!mode || !isEnabled(canvas.scene)) return original();
		const fired = { actor, itemId: item?.id };
		const seams = { "draft.rollModifiers": draft.rollModifiers, "create(…, item)": item?.system };
		if (!checkSeams(seams) || (showDialog && haveMoved(FORM))) return leaveAlone(await original(), fired);
		const weapon = { id: item.id, name: item.name, armament: () => armamentOf(item, actor, mode) };
		takeInHand(actor, asWeapon(item, actor)); // for a single shot, since the label does not name a fire mode
		const attackRoll = new AttackRoll({ actor, weapon }, draft, mode.rollType, mode.area ? landingOf(item) : undefined);
		await attackRoll.prepare(Boolean(showDialog)).catch(Problem.from);
		if (showDialog) opening.add(attackRoll);
		try {
			const settings = await original();
			const wasFound = !showDialog || checkSeams({ [FORM]: !opening.has(attackRoll) });
			if (!wasFound || !checkSeams({ rollModifiers: settings?.rollModifiers })) return leaveAlone(settings, fired);
			confirmed.set(settings, () => attackRoll.applyNext(settings));
			return settings;
		} finally {
			opening.delete(attackRoll);
			attackRoll.stop();
		}
	});

	wrap(SKILL_ROLL, async (original, [, settings], item) => {
		const restore = confirmed.get(settings)?.();
		try {
			const roll = await original();
			// A ship's or a vehicle's weapon is a component, which is rolled like a skill.
			if (roll && item.type === "component") tellOfFiring({ actor: item.actor, itemId: item.id });
			return roll;
		} finally {
			restore?.();
		}
	});

	onEach(["renderDialog", "renderDialogV2"], (/** @type {AnyApplication} */ app, /** @type {unknown} */ html) => {
		const form = elementOf(html).querySelector(FORM);
		const [attackRoll] = opening;
		if (form && opening.delete(attackRoll)) attackRoll.attach(app, form);
	});
}

/** @type {Adapter} */
export default {
	ruleset: "twodsix",
	oldestRelease: "5.2",
	install,
	shareOf,
	sourceOfArea,
	armament: (item, actor) => (item.type === "weapon" ? armamentOf(item, actor) : undefined),
	isWeapon: item => !["vehicle", "ship", "base"].includes(item.system.equipped),
	unarmed: () => ({ armament: () => ({ options: { ...worldOptions(), method: "none" } }) }),
	checkOptions: worldOptions,
	stillToSet: () => (worldOptions().method === "none" ? [t("twodsix.chooseMethod")] : []),
};
