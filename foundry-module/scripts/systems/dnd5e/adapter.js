/** dnd5e's hooks cannot wait for an answer, so the method that configures a roll is wrapped. */
import { tellOfFiring } from "../../attack/fired.js";
import { tellOfPlainRoll } from "../../display/notices.js";
import { adapter } from "../../foundry/adapter.js";
import { notify } from "../../foundry/chat.js";
import { make } from "../../foundry/dom.js";
import { on, wrap } from "../../foundry/hooks.js";
import { t } from "../../foundry/i18n.js";
import { Problem } from "../../foundry/problem.js";
import { checkSeams, haveMoved, methodsExist } from "../../link/seams.js";
import { isEnabled } from "../../scene/options.js";
import { AREA_SETTINGS, followCastings, sourceOfArea } from "./areas.js";
import {
	FEAT_SETTINGS,
	SAVE_SETTINGS,
	armament,
	armamentWith,
	attackOf,
	isFromElsewhere,
	isAtHand,
	tokenFieldsOf,
	worldOptions,
} from "./armament.js";
import { AttackRoll, BUTTONS } from "./attack-roll.js";
import { targetListOf } from "./card.js";
import { coverParts } from "./cover.js";
import { noteAttack, offerCriticalDamage } from "./critical.js";
import { leftToAnother } from "./other-modules.js";
import { keepSaveCards } from "./save-card.js";
import { addSavePart, prepareSave, showSavePart } from "./save-roll.js";

const CONFIGURE = "CONFIG.Dice.D20Roll.buildConfigure";
const BUILD_HOOK = "dnd5e.postBuildAttackRollConfig";
const RENDER_HOOK = "renderAttackRollConfigurationDialog";

/**
 * By the system's configuration of the roll, which its hooks and its dialog also have.
 * @type {WeakMap<SystemData, AttackRoll>}
 */
const attackRolls = new WeakMap();
let hasToldOfAnotherModule = false;

const isInPlay = () => adapter.ruleset === "dnd5e" && isEnabled(canvas.scene);

/**
 * Why the module leaves an activity's roll alone, if it does.
 * @param {SystemData[]} configurations
 * @returns {"anotherModule"|"seam"|"fromElsewhere"|undefined}
 */
function causeToStandBack([{ subject }, dialog, message]) {
	if (leftToAnother()?.part === "roll") return "anotherModule";
	const { getActionType, range, item } = subject;
	const seams = { "config.subject": getActionType && range && item, targets: dialog && targetListOf(message ?? {}) };
	if (!checkSeams(seams) || haveMoved(BUILD_HOOK, RENDER_HOOK)) return "seam";
	return isFromElsewhere(subject) ? "fromElsewhere" : undefined;
}

/**
 * @param {() => Promise<SystemData[]>} original gives the rolls, or none where the attack is called off
 * @param {SystemData[]} configurations
 */
async function configure(original, configurations) {
	const [config, dialog, message] = configurations;
	if (config?.hookNames?.includes("SavingThrow") && isInPlay()) await prepareSave(configurations);
	// A link such as [[/attack +5]] has no subject: nobody attacks from anywhere.
	if (!config?.hookNames?.includes("attack") || !config.subject || !isInPlay()) return original();
	const another = leftToAnother();
	if (another && game.user.isGM && !hasToldOfAnotherModule) notify(another.message);
	hasToldOfAnotherModule ||= Boolean(another);

	let cause = causeToStandBack(configurations);
	const attackRoll = cause ? undefined : new AttackRoll(configurations);
	await attackRoll?.prepare().catch(Problem.from);
	if (attackRoll) attackRolls.set(config, attackRoll);
	const rolls = await original().finally(() => attackRoll?.stop());
	if (!rolls.length) return rolls;
	if (attackRoll) {
		const shown = dialog.configure === false ? {} : { [RENDER_HOOK]: attackRoll.wasShown };
		if (checkSeams({ [BUILD_HOOK]: attackRoll.wasBuilt, ...shown })) attackRoll.confirm(rolls[0]);
		else cause = "seam";
	}
	noteAttack(configurations, rolls[0], cause ? [] : (attackRoll?.criticalMarks ?? []));
	const { actor, item } = config.subject;
	if (cause) tellOfFiring({ actor, itemId: item?.id, tokenId: message?.data?.speaker?.token });
	if (cause && cause !== "anotherModule") tellOfPlainRoll(cause);
	return rolls;
}

/**
 * The hook fires again for each part of the dialog that is drawn anew.
 * @param {AnyApplication} app
 */
function fillIn(app) {
	const { subject } = app.config ?? {};
	if (!subject || !isInPlay() || app.element.querySelector(".dps-bridge-panel")) return;
	const [attackRoll, another] = [attackRolls.get(app.config), leftToAnother()];
	const buttons = app.element.querySelector(BUTTONS);
	/** @param {string} text */
	const say = text => buttons?.before(make("p", { className: "dps-bridge-panel" }, text));
	if (another?.part === "roll") say(another.message);
	else if (!attackRoll) say(t(`roll.cause.${subject.item && isFromElsewhere(subject) ? "fromElsewhere" : "seam"}`));
	else if (buttons && app.rebuild) attackRoll.attach(app);
}

/** @type {Adapter} */
export default {
	ruleset: "dnd5e",
	dialogsNeed: "dnd5e",
	oldestRelease: "4.4",
	yieldsToOwnSetup: true,
	settings: { flanking: false, stepAside: true, ...FEAT_SETTINGS, ...AREA_SETTINGS, ...SAVE_SETTINGS },
	settingsInFront: { flanking: ["conditions"] },

	install() {
		if (!methodsExist(CONFIGURE, "CONFIG.Dice.D20Roll.applyKeybindings")) return;
		wrap(CONFIGURE, configure);
		on(BUILD_HOOK, (config, rollConfig, _, { app } = {}) =>
			attackRolls.get(config)?.addParts(rollConfig, Boolean(app))
		);
		on(RENDER_HOOK, fillIn);
		offerCriticalDamage();
		followCastings();
		keepSaveCards(isInPlay);
		on("dnd5e.postBuildSavingThrowRollConfig", addSavePart);
		on("renderD20RollConfigurationDialog", showSavePart);
	},

	armament,
	tokenFieldsOf,
	sourceOfArea,
	shareOf: row => ({ parts: coverParts(row) }),

	/** Of spells, cantrips are always at hand. */
	isWeapon(item) {
		const { type, system } = item;
		return (type === "spell" ? system.level === 0 : type === "weapon" && isAtHand(item)) && Boolean(attackOf(item));
	},
	unarmed: actor => ({ armament: () => armamentWith(actor, { kind: "melee", reach: "" }) }),
	checkOptions: worldOptions,

	findings() {
		const another = leftToAnother();
		return another ? [{ message: another.message, remedy: t("dnd5e.leftTo.remedy") }] : [];
	},
};
