/**
 * A hit that is critical by a condition. The attack roll is left as it is, since its card counts every critical as a hit.
 * So the damage roll is offered as critical, where the attack has hit.
 */
import { notify } from "../../foundry/chat.js";
import { on } from "../../foundry/hooks.js";
import { t } from "../../foundry/i18n.js";
import { idOf, targetedTokens } from "../../foundry/tokens.js";

/**
 * A target of an attack: what the roll has to reach, or null where nothing hits it; and whether that hit is critical.
 * @typedef {{armourClass: number|null, isCritical: boolean}} Mark
 */

const MOST_REMEMBERED = 20;

/**
 * This user's last attacks, the newest last.
 * @type {{activity: string, card: string|undefined, targets: string[], roll: SystemData, marks: Mark[]}[]}
 */
let attacks = [];
/** @type {(typeof attacks)[number]|undefined} the one whose damage is about to be rolled */
let damaging;

const targetsNow = () => targetedTokens().map(idOf);

/** @param {SystemData} config */
const activityOf = ({ subject }) => String([subject?.actor?.uuid, subject?.item?.id, subject?.id]);

/**
 * The id of the chat card whose button has started a roll, or that a roll follows by itself.
 * @param {SystemData[]} configurations
 * @returns {string|undefined}
 */
const cardOf = ([{ event }, , message]) =>
	event?.target?.closest?.("[data-message-id]")?.dataset.messageId ??
	message?.data?.["flags.dnd5e.originatingMessage"] ??
	message?.data?.flags?.dnd5e?.originatingMessage;

/**
 * @param {SystemData[]} configurations
 * @param {SystemData} roll which the system is about to evaluate
 * @param {Mark[]} marks
 */
export function noteAttack(configurations, roll, marks) {
	const attack = {
		activity: activityOf(configurations[0]),
		card: cardOf(configurations),
		targets: targetsNow(),
		roll,
		marks,
	};
	attacks = [...attacks, attack].slice(-MOST_REMEMBERED);
}

/**
 * The attack that a damage roll belongs to: the last from its card, or else the activity's last, while the user
 * has chosen no other target.
 * @param {SystemData[]} configurations
 */
function attackOf(configurations) {
	const card = cardOf(configurations);
	const ofTheActivity = attacks.filter(({ activity }) => activity === activityOf(configurations[0]));
	const last = ofTheActivity.findLast(attack => !card || !attack.card || attack.card === card);
	const hasNoOtherTarget = targetsNow().every(id => last?.targets.includes(id));
	return (card && last?.card) || hasNoOtherTarget ? last : undefined;
}

/** @param {SystemData[]} configurations */
function beforeDamage(...configurations) {
	const [[config, dialog], attack] = [configurations, attackOf(configurations)];
	damaging = attack;
	if (!attack || config.isCritical || attack.roll.isFumble) return;
	const hit = attack.marks.filter(({ armourClass }) => armourClass !== null && attack.roll.total >= armourClass);
	if (!hit.some(mark => mark.isCritical)) return;
	if (hit.every(mark => mark.isCritical)) {
		config.isCritical = true;
		dialog.options = { ...dialog.options, defaultButton: "critical" };
		notify(t("dnd5e.critical"));
	} else notify(t("dnd5e.criticalForSome"));
}

/** In dnd5e 4 the hooks without "V2" are older ones, and listening to them brings a warning. In 5 both are the same. */
export function offerCriticalDamage() {
	const isOlder = parseInt(game.system.version) < 6;
	on(isOlder ? "dnd5e.preRollDamageV2" : "dnd5e.preRollDamage", beforeDamage);
	on(isOlder ? "dnd5e.rollDamageV2" : "dnd5e.rollDamage", () => damaging?.marks.splice(0));
}
