/** dnd5e's hooks cannot wait for an answer, so the method that configures a roll is wrapped. */
import { adapter } from "../../foundry/adapter.js";
import { notify } from "../../foundry/chat.js";
import { make } from "../../foundry/dom.js";
import { on, wrap } from "../../foundry/hooks.js";
import { t } from "../../foundry/i18n.js";
import { Problem } from "../../foundry/problem.js";
import { hasSeamMoved, methodsExist, checkSeams } from "../../link/seams.js";
import { isEnabled } from "../../scene/options.js";
import { FEAT_SETTINGS, armament, armamentWith, sensesOf, worldOptions } from "./armament.js";
import { AttackRoll, BUTTONS } from "./attack-roll.js";
import { targetListOf } from "./card.js";
import { leftToAnother } from "./other-modules.js";

const CONFIGURE = "CONFIG.Dice.D20Roll.buildConfigure";
const BUILD_HOOK = "dnd5e.postBuildAttackRollConfig";
const RENDER_HOOK = "renderAttackRollConfigurationDialog";

/**
 * By the system's configuration of the roll, which its hooks and its dialog also have.
 * @type {WeakMap<SystemData, AttackRoll>}
 */
const attackRolls = new WeakMap();
let hasToldOfAnotherModule = false;

const isInPlay = () => adapter.ruleset === "dnd5e" && isEnabled(canvas.scene) && !hasSeamMoved;

/**
 * @param {() => Promise<unknown[]>} original gives the rolls, or none where the attack is called off
 * @param {SystemData[]} configurations
 */
async function configure(original, configurations) {
	const [config, dialog, message] = configurations;
	if (!config?.hookNames?.includes("attack") || !isInPlay()) return original();
	const another = leftToAnother();
	if (another && game.user.isGM && !hasToldOfAnotherModule) notify(another.message);
	hasToldOfAnotherModule ||= Boolean(another);
	if (another?.part === "roll") return original();
	const { getActionType, range, item } = config.subject ?? {};
	const seams = { "config.subject": getActionType && range && item, targets: dialog && targetListOf(message ?? {}) };
	if (!checkSeams(seams)) return original();

	const attackRoll = new AttackRoll(configurations);
	await attackRoll.prepare().catch(Problem.from);
	attackRolls.set(config, attackRoll);
	const rolls = await original().finally(() => attackRoll.stop());
	const { wasBuilt, wasShown } = attackRoll;
	if (rolls.length && checkSeams({ [BUILD_HOOK]: wasBuilt, [RENDER_HOOK]: wasShown || dialog.configure === false })) {
		attackRoll.confirm();
	}
	return rolls;
}

/**
 * The hook fires again for each part of the dialog that is drawn anew.
 * @param {AnyApplication} app
 */
function fillIn(app) {
	if (!isInPlay() || app.element.querySelector(".dps-bridge-panel")) return;
	const [attackRoll, another, buttons] = [
		attackRolls.get(app.config),
		leftToAnother(),
		app.element.querySelector(BUTTONS),
	];
	if (another?.part === "roll") buttons?.before(make("p", { className: "dps-bridge-panel" }, another.message));
	else if (checkSeams({ [CONFIGURE]: attackRoll, [BUTTONS]: buttons, "app.rebuild": app.rebuild }))
		attackRoll?.attach(app);
}

/** @type {Adapter} */
export default {
	ruleset: "dnd5e",
	yieldsToOwnSetup: true,
	settings: { stepAside: true, ...FEAT_SETTINGS },

	install() {
		if (!methodsExist(CONFIGURE, "CONFIG.Dice.D20Roll.applyKeybindings")) return;
		wrap(CONFIGURE, configure);
		on(BUILD_HOOK, (config, rollConfig, _, { app } = {}) =>
			attackRolls.get(config)?.addParts(rollConfig, Boolean(app))
		);
		on(RENDER_HOOK, fillIn);
	},

	armament,
	sensesOf,

	/** A monster's weapons count whether or not they are marked as equipped. Of spells, cantrips are always at hand. */
	isWeapon: ({ type, system, actor }) =>
		type === "spell" ? system.level === 0 : type === "weapon" && (system.equipped || actor?.type !== "character"),
	unarmed: actor => ({ armament: () => armamentWith(actor, { kind: "melee", reach: "" }) }),
	checkOptions: worldOptions,

	findings() {
		const another = leftToAnother();
		return another ? [{ message: another.message, remedy: t("dnd5e.leftTo.remedy") }] : [];
	},
};
