/** Mongoose Traveller's weapons, and the hooks of its attack dialog. */
import { PendingAttack } from "../../attack/pending.js";
import { adapter } from "../../foundry/adapter.js";
import { elementOf } from "../../foundry/dom.js";
import { on } from "../../foundry/hooks.js";
import { checkSeams } from "../../link/seams.js";
import { isEnabled } from "../../scene/options.js";
import { AttackDialog, SELECTORS } from "./dialog.js";

/**
 * The system reads a range as a whole number, and takes a weapon without one for a melee weapon.
 * @param {Item} item
 */
function armament({ type, system }) {
	if (type !== "weapon" || !system.weapon || system.weapon.scale === "spacecraft") return undefined;
	const range = Math.max(0, parseInt(system.weapon.range) || 0);
	return { weapon: { range, scale: system.weapon.scale === "vehicle" ? "vehicle" : "traveller" } };
}

/** @type {WeakMap<AnyApplication, AttackDialog>} */
const dialogs = new WeakMap();

/** @param {AnyApplication} app */
function fillIn(app) {
	dialogs.get(app)?.close();
	const { actor, weapon: item } = app;
	if (adapter.ruleset !== "mgt2e" || !isEnabled(canvas.scene)) return;
	if (!checkSeams({ "app.actor": actor, "app.weapon": item?.system?.weapon })) return;
	const range = armament(item)?.weapon.range;
	if (range === undefined) return;
	const root = elementOf(app.element);
	const needed = [SELECTORS.dm, SELECTORS.attack, ...(range ? [SELECTORS.range, ...SELECTORS.bands] : [])];
	if (!checkSeams(Object.fromEntries(needed.map(selector => [selector, root.querySelector(selector)])))) return;
	const weapon = { id: item.id, name: item.name, armament: () => armament(item) ?? {} };
	dialogs.set(app, new AttackDialog(app, root, new PendingAttack({ actor, weapon })));
}

/** @type {Adapter} */
export default {
	ruleset: "mgt2e",
	yieldsToOwnSetup: true,

	install() {
		on("renderMgT2AttackDialog", fillIn);
		on("closeMgT2AttackDialog", app => dialogs.get(app)?.close());
	},

	armament,
	isWeapon: item => item.system.status !== "owned",
	unarmed: () => ({ armament: () => ({ weapon: { range: 0 } }) }),
};
