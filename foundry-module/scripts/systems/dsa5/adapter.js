/** DSA5's settings, and the hooks of its roll dialogs. */
import { tellOfFiring } from "../../attack/fired.js";
import { scheduleUpdate } from "../../attack/updates.js";
import { tellOfPlainRoll } from "../../display/notices.js";
import { elementOf } from "../../foundry/dom.js";
import { on, onEach } from "../../foundry/hooks.js";
import { systemFlags } from "../../foundry/settings.js";
import { actingActor } from "../../foundry/tokens.js";
import { methodsExist, checkSeams } from "../../link/seams.js";
import { isEnabled } from "../../scene/options.js";
import { armamentOf, dpsSwitchOn, rollKindOf, tokenFieldsOf, worldOptions } from "./armament.js";
import { RollDialog } from "./dialog.js";
import { isOpportunity } from "./melee.js";
import { shareOf } from "./movement.js";

const VISION_LEVELS = ["0", "1", "2", "3", "4"];

/** DSA5's name for the speaker of a roll that no actor makes, such as the spell of an enchanted item. */
const NO_ACTOR = "emptyActor";

/**
 * The token whose attack an actor is defending against, if it can be told.
 * @param {Actor|null} actor
 */
function attackerOf(actor) {
	/** @type {SystemData} */
	const flags = actor?.flags ?? {};
	// Some releases keep several pending attacks, by the id of their message.
	const [lastId, last] = Object.entries(flags.opposes ?? {}).at(-1) ?? [];
	const pending = flags.oppose ?? last;
	const message = /** @type {SystemData|undefined} */ (game.messages.get(pending?.messageId ?? lastId));
	const speakers = [pending?.speaker, message?.flags.data?.preData?.extra?.speaker].filter(
		speaker => speaker && (speaker.scene ?? canvas.scene?.id) === canvas.scene?.id
	);
	const candidates = [
		...speakers.map(speaker => canvas.scene?.tokens.filter(token => token.id === speaker.token)),
		...speakers.map(speaker => canvas.scene?.tokens.filter(token => speaker.actor && token.actorId === speaker.actor)),
	];
	const attacker = candidates.find(tokens => tokens?.length === 1)?.[0];
	return attacker?.hidden ? undefined : attacker;
}

/**
 * A spell's range as its dialog shows it. "Increase range" doubles the number, but writes steps whatever the unit was.
 * @param {HTMLElement} root
 * @param {string} [stored]
 */
function shownRange(root, stored = "") {
	const shown = root.querySelector("span.reach")?.textContent?.trim();
	const isDoubled =
		root.querySelector('[name="increaseRangeSpell"]:checked') && parseFloat(shown ?? "") === 2 * parseFloat(stored);
	return isDoubled ? stored.replace(/[\d.]+/, number => String(2 * Number(number))) : shown;
}

/** @type {WeakMap<AnyApplication, RollDialog>} */
const dialogs = new WeakMap();
/**
 * The last dialog for each item and mode. DSA5 tells of a roll only after its dialog has closed.
 * @type {Map<string, RollDialog|undefined>}
 */
const lastDialogs = new Map();

/** @param {SystemData} roll a dialog's data, or a test's */
const keyOf = ({ source, mode }) => `${source?._id} ${rollKindOf(source, mode || undefined)}`;

/** @param {SystemData} speaker */
const actorOf = speaker =>
	speaker.token === NO_ACTOR
		? actingActor()
		: /** @type {SystemData} */ (game).dsa5.apps.DSA5_Utility.getSpeaker(speaker);

/**
 * A dialog's weapon. The dialog has a copy, which differs from the actor's item for a throw or an alternative attack.
 * Any other follows the item, and each follows the ammunition that is loaded.
 * @param {SystemData} source the copy
 * @param {Actor|null} actor
 * @param {Dsa5RollKind} kind
 * @param {HTMLElement} root
 * @returns {HeldWeapon}
 */
function weaponOf(source, actor, kind, root) {
	const stored = () => actor?.items.get(source._id)?.system;
	const isPlainCopy = Boolean(stored()) && stored().reach?.value === source.system.reach?.value;
	const armament = () => {
		const { currentAmmo } = stored() ?? source.system;
		const system = (isPlainCopy && stored()) || { ...source.system, currentAmmo };
		const plain = armamentOf({ system }, actor, kind, shownRange(root, source.system.range?.value));
		return isOpportunity(root) ? { ...plain, weapon: { ...plain.weapon, opportunity: true } } : plain;
	};
	return { id: source._id, name: source.name, armament };
}

/** @param {AnyApplication} app */
function fillIn(app) {
	const root = elementOf(app.element);
	if (!root?.isConnected || root.contains(dialogs.get(app)?.panel.element ?? null) || !isEnabled(canvas.scene)) return;
	if (!checkSeams({ dialogData: app.dialogData?.source })) return;
	const { source, mode, speaker } = app.dialogData;
	const kind = rollKindOf(source, mode || undefined);
	const lacksDistance = source.type === "rangeweapon" && kind === "ranged" && !root.querySelector('[name="distance"]');
	lastDialogs.delete(keyOf(app.dialogData));
	if (!kind || !checkSeams({ "dialogData.speaker": speaker, 'select[name="distance"]': !lacksDistance })) return;
	if (!methodsExist("game.dsa5.apps.DSA5_Utility.getSpeaker", "game.dsa5.memory.recall")) return;
	const [actor, isDefence] = [actorOf(speaker), kind === "defence"];
	/** @type {AttackSetup} */
	const setup = {
		actor,
		isDefence,
		tokenId: speaker.token,
		weapon: weaponOf(source, actor, kind, root),
		// A defender needs to see the attacker; where that is unknown, the light where they stand counts.
		against: isDefence ? from => [attackerOf(actor) ?? from] : undefined,
	};
	dialogs.get(app)?.close();
	dialogs.set(app, new RollDialog(app, root, setup, kind));
	lastDialogs.set(keyOf(app.dialogData), dialogs.get(app));
	// Extensions rewrite a spell's range without any event.
	const reach = root.querySelector("span.reach");
	if (reach)
		new MutationObserver(scheduleUpdate).observe(reach, { childList: true, characterData: true, subtree: true });
}

/**
 * Log a roll that a dialog was filled in for, or say that it has gone without. Fate points show the same roll anew.
 * @type {OtherHooks["postProcessDSARoll"]}
 */
function noteRoll(_, { preData }, isShownAnew) {
	const kind = preData?.source && rollKindOf(preData.source, preData.mode || undefined);
	if (!kind || isShownAnew || !isEnabled(canvas.scene)) return;
	const { options, speaker } = preData.extra ?? {};
	const dialog = options?.bypass ? undefined : lastDialogs.get(keyOf(preData));
	if (dialog) return dialog.fire();
	tellOfPlainRoll(options?.bypass ? "quickRoll" : "seam");
	if (kind !== "defence" && speaker) {
		tellOfFiring({ actor: actorOf(speaker), itemId: preData.source._id, tokenId: speaker.token });
	}
}

/** @type {Adapter} */
export default {
	ruleset: "dsa5",
	dialogsNeed: "dsa5",
	settings: { untarget: true },
	options: { brightRemoves: VISION_LEVELS, dimRemoves: VISION_LEVELS, veryFarFactor: ["1", "1.25", "1.5", "2"] },

	isEnabledOn: dpsSwitchOn,
	tokenFieldsOf,
	shareOf,
	// These have four levels, and only at the last does DSA5 add `incapacitated`.
	statusIds: { stunned: [], paralyzed: [], frightened: [] },

	install() {
		onEach(["renderDSA5CombatDialog", "renderDSA5SpellDialog"], app => {
			setTimeout(() => fillIn(app)); // on Foundry 12, DSA5 chooses its vision after the hook
		});
		onEach(["closeDSA5CombatDialog", "closeDSA5SpellDialog"], app => dialogs.get(app)?.close());
		on("postProcessDSARoll", noteRoll);
	},

	armament(item, actor) {
		const kind = rollKindOf(item);
		return kind && armamentOf(item, actor, kind);
	},

	sourceOfArea(doc) {
		const { origin } = systemFlags(doc);
		const item = origin && /** @type {Item|null} */ (fromUuidSync(origin, { strict: false }));
		const armament = item?.system && this.armament(item, item.actor);
		return origin && { actor: item?.actor, names: item ? [item.name] : [], armament };
	},

	isWeapon: item => rollKindOf(item) !== "spell",
	unarmed: actor => ({ armament: () => armamentOf({ system: {} }, actor, "defence") }),
	checkOptions: worldOptions,
};
