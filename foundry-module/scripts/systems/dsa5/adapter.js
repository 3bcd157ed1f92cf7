/** DSA5's settings, and the hooks of its roll dialogs. */
import { tellOfFiring } from "../../attack/fired.js";
import { PendingAttack } from "../../attack/pending.js";
import { scheduleUpdate } from "../../attack/updates.js";
import { elementOf } from "../../foundry/dom.js";
import { on, onEach } from "../../foundry/hooks.js";
import { systemFlags } from "../../foundry/settings.js";
import { actingActor } from "../../foundry/tokens.js";
import { methodsExist, checkSeams } from "../../link/seams.js";
import { isEnabled } from "../../scene/options.js";
import { armamentOf, rollKindOf, worldOptions } from "./armament.js";
import { RollDialog } from "./dialog.js";

const VISION_LEVELS = ["0", "1", "2", "3", "4"];
/** The value of DSA5's own scene flag that means on. Any other that is not blank means off. */
const DPS_ON = "2";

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

/** @param {AnyApplication} app */
function fillIn(app) {
	const root = elementOf(app.element);
	if (!root?.isConnected || root.contains(dialogs.get(app)?.panel.element ?? null) || !isEnabled(canvas.scene)) return;
	if (!checkSeams({ dialogData: app.dialogData?.source })) return;
	// The dialog's copy of the weapon differs from the actor's for a throw or an alternative attack.
	const { source, mode, speaker } = app.dialogData;
	const kind = rollKindOf(source, mode || undefined);
	const lacksDistance = source.type === "rangeweapon" && kind === "ranged" && !root.querySelector('[name="distance"]');
	if (!kind || !checkSeams({ "dialogData.speaker": speaker, 'select[name="distance"]': !lacksDistance })) return;
	if (!methodsExist("game.dsa5.apps.DSA5_Utility.getSpeaker", "game.dsa5.memory.recall")) return;
	const { DSA5_Utility } = /** @type {SystemData} */ (game).dsa5.apps;
	const actor = speaker.token === NO_ACTOR ? actingActor() : DSA5_Utility.getSpeaker(speaker);
	const armament = () => armamentOf(source.system, actor, kind, shownRange(root, source.system.range?.value));
	const attack = new PendingAttack({
		actor,
		tokenId: speaker.token,
		weapon: { name: source.name, armament },
		// A defender needs to see the attacker; where that is unknown, the light where they stand counts.
		against: kind === "defence" ? from => [attackerOf(actor) ?? from] : undefined,
	});
	dialogs.get(app)?.close();
	dialogs.set(app, new RollDialog(app, root, attack, kind));
	// Extensions rewrite a spell's range without any event.
	const reach = root.querySelector("span.reach");
	if (reach)
		new MutationObserver(scheduleUpdate).observe(reach, { childList: true, characterData: true, subtree: true });
}

/** @type {Adapter} */
export default {
	ruleset: "dsa5",
	settings: { untarget: true },
	options: { brightRemoves: VISION_LEVELS, dimRemoves: VISION_LEVELS, veryFarFactor: ["1", "1.25", "1.5", "2"] },

	isEnabledOn(scene) {
		const flag = systemFlags(scene).enableDPS;
		return flag ? String(flag) === DPS_ON : undefined;
	},

	install() {
		onEach(["renderDSA5CombatDialog", "renderDSA5SpellDialog"], app => {
			setTimeout(() => fillIn(app)); // on Foundry 12, DSA5 chooses its vision after the hook
		});
		onEach(["closeDSA5CombatDialog", "closeDSA5SpellDialog"], app => dialogs.get(app)?.close());
		on("callbackDialogCombatDSA5", ({ mode }, actor, _, item, tokenId) => {
			if (mode === "attack") tellOfFiring({ actor, itemId: item?._id, tokenId });
		});
	},

	armament(item, actor) {
		const kind = rollKindOf(item);
		return kind && armamentOf(item.system, actor, kind);
	},

	isWeapon: item => rollKindOf(item) !== "spell",
	unarmed: actor => ({ armament: () => armamentOf({}, actor, "defence") }),
	checkOptions: worldOptions,
};
