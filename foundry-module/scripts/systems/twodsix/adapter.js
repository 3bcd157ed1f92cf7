/** Twodsix fires no hook between the click and the roll, so three of its methods are wrapped. */
import { PendingAttack } from "../../attack/pending.js";
import { elementOf } from "../../foundry/dom.js";
import { onEach, wrap } from "../../foundry/hooks.js";
import { Problem } from "../../foundry/problem.js";
import { methodsExist, checkSeams } from "../../link/seams.js";
import { isEnabled } from "../../scene/options.js";
import { armamentOf, worldOptions } from "./armament.js";
import { AttackRoll } from "./attack-roll.js";

const CREATE_SETTINGS = "game.twodsix.TwodsixRollSettings.create";
const SKILL_ROLL = "game.twodsix.TwodsixItem.prototype.skillRoll";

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
	 * By the finished settings.
	 * @type {WeakMap<TwodsixRoll, AttackRoll>}
	 */
	const confirmed = new WeakMap();
	/**
	 * Attacks whose dialog is about to appear. The dialog carries no reference to its weapon.
	 * @type {Set<AttackRoll>}
	 */
	const opening = new Set();

	wrap(fireModeParams, (original, [, attackType, draft, isArea]) => {
		if (draft instanceof Object) drafts.set(draft, { attackType, area: isArea === true, rollType: draft.rollType });
		return original();
	});

	wrap(CREATE_SETTINGS, async (original, [showDialog, draft, , item, actor]) => {
		const fired = drafts.get(draft);
		if (!fired || !isEnabled(canvas.scene)) return original();
		if (!checkSeams({ rollModifiers: draft.rollModifiers, "create(…, item)": item?.system })) return original();
		const weapon = { id: item.id, name: item.name, armament: () => armamentOf(item, actor, fired) };
		const attack = new PendingAttack({ actor, weapon });
		attack.rememberWeapon();
		const attackRoll = new AttackRoll(attack, draft, fired.rollType);
		await attackRoll.prepare(Boolean(showDialog)).catch(Problem.from);
		if (showDialog) opening.add(attackRoll);
		try {
			const settings = await original();
			if (!checkSeams({ ".roll-settings": !opening.has(attackRoll), rollModifiers: settings?.rollModifiers }))
				return settings;
			attackRoll.confirm(settings);
			confirmed.set(settings, attackRoll);
			return settings;
		} finally {
			opening.delete(attackRoll);
			attack.stop();
		}
	});

	wrap(SKILL_ROLL, async (original, [, settings]) => {
		const restore = confirmed.get(settings)?.applyNext(settings);
		try {
			return await original();
		} finally {
			restore?.();
		}
	});

	onEach(["renderDialog", "renderDialogV2"], (/** @type {AnyApplication} */ app, /** @type {unknown} */ html) => {
		const form = elementOf(html).querySelector(".roll-settings");
		const [attackRoll] = opening;
		if (form && opening.delete(attackRoll)) attackRoll.attach(app, form);
	});
}

/** @type {Adapter} */
export default {
	ruleset: "twodsix",
	install,
	armament: (item, actor) => (item.type === "weapon" ? armamentOf(item, actor) : undefined),
	isWeapon: item => !["vehicle", "ship", "base"].includes(item.system.equipped),
	unarmed: () => ({ armament: () => ({ options: { ...worldOptions(), method: "none" } }) }),
	checkOptions: worldOptions,
};
