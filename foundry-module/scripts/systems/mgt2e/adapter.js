/** Mongoose Traveller's weapons, and the hooks of its attack dialog. */
import { tellOfFiring } from "../../attack/fired.js";
import { asWeapon } from "../../attack/weapons.js";
import { tellOfPlainRoll } from "../../display/notices.js";
import { adapter } from "../../foundry/adapter.js";
import { elementOf } from "../../foundry/dom.js";
import { on, wrap } from "../../foundry/hooks.js";
import { setting, systemSetting } from "../../foundry/settings.js";
import { checkSeams } from "../../link/seams.js";
import { isEnabled } from "../../scene/options.js";
import { AttackDialog, SELECTORS } from "./dialog.js";

/** The system's weapons have no reach. The book has melee at up to 2 m. */
const meleeReach = () => (setting("conditions") ? "2 m" : undefined);

/**
 * The system reads a range as a whole number, and takes a weapon without one for a melee weapon.
 * @param {Item} item
 */
function armament({ type, system }) {
	if (type !== "weapon" || !system.weapon || system.weapon.scale === "spacecraft") return undefined;
	const range = Math.max(0, parseInt(system.weapon.range) || 0);
	if (system.weapon.scale === "vehicle") return { weapon: { range, scale: "vehicle" } };
	return { weapon: { range, scale: "traveller", reach: range ? undefined : meleeReach() } };
}

const ITEM_ROLL = "CONFIG.Item.documentClass.prototype.roll";

/** @type {WeakMap<AnyApplication, AttackDialog>} */
const dialogs = new WeakMap();

const isInPlay = () => adapter.ruleset === "mgt2e" && isEnabled(canvas.scene);

/** @param {AnyApplication} app */
function fillIn(app) {
	dialogs.get(app)?.close();
	const { actor, weapon: item } = app;
	if (!isInPlay()) return;
	if (!checkSeams({ "app.actor": actor, "app.weapon": item?.system?.weapon })) return tellOfPlainRoll("seam");
	const range = armament(item)?.weapon.range;
	if (range === undefined) return;
	const root = elementOf(app.element);
	const needed = [SELECTORS.dm, SELECTORS.attack, ...(range ? [SELECTORS.range, ...SELECTORS.bands] : [])];
	const seams = Object.fromEntries(needed.map(selector => [selector, root.querySelector(selector)]));
	if (checkSeams(seams)) dialogs.set(app, new AttackDialog(app, root, { actor, weapon: asWeapon(item, actor) }));
	else tellOfPlainRoll("seam");
}

/**
 * A quick roll goes straight to the dice, past anything that could be hooked into. Shift inverts the setting for it.
 * @param {() => unknown} original
 * @param {unknown[]} _
 * @param {Item} item
 */
function noteQuickRoll(original, _, item) {
	const isShifted = Boolean(/** @type {MouseEvent|undefined} */ (window.event)?.shiftKey);
	if (isInPlay() && armament(item) && Boolean(systemSetting("quickRolls")) !== isShifted) {
		tellOfPlainRoll("quickRoll");
		tellOfFiring({ actor: item.actor, itemId: item.id ?? undefined });
	}
	return original();
}

/** @type {Adapter} */
export default {
	ruleset: "mgt2e",
	dialogsNeed: "mgt2e",
	oldestRelease: "0.11.3",
	yieldsToOwnSetup: true,

	install() {
		on("renderMgT2AttackDialog", fillIn);
		on("closeMgT2AttackDialog", app => dialogs.get(app)?.close());
		if (foundry.utils.getProperty(globalThis, ITEM_ROLL)) wrap(ITEM_ROLL, noteQuickRoll);
	},

	armament,
	isWeapon: item => item.system.status !== "owned",
	unarmed: () => ({ armament: () => ({ weapon: { range: 0, reach: meleeReach() } }) }),
};
