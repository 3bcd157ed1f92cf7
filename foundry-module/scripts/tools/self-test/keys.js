/** Whether another action is on one of the module's keys, in this browser. */
import { keyText } from "../../foundry/keys.js";
import { ID } from "../../foundry/settings.js";
import { failed, notMade, passed } from "./verdicts.js";

/** @typedef {{action: string, key: string, requiredModifiers: string[], optionalModifiers: string[]}} KeyAction */

/**
 * Whether an action takes all the modifiers that another needs.
 * @param {KeyAction} one
 * @param {KeyAction} other
 */
const tolerates = (one, other) =>
	other.requiredModifiers.every(modifier => [...one.requiredModifiers, ...one.optionalModifiers].includes(modifier));

/** @param {KeyAction} action */
const keyOf = ({ key, requiredModifiers }) => keyText(key, requiredModifiers);

export function checkKeys() {
	/** @type {KeyAction[]} */
	const actions = [...game.keybindings.activeKeys.values()].flat();
	const ours = actions.filter(({ action }) => action.startsWith(`${ID}.`));
	if (!ours.length) return [notMade("keys.none")];
	const clashes = ours.flatMap(own => {
		const rivals = actions
			.filter(other => other.key === own.key && other.action !== own.action)
			.filter(other => tolerates(own, other) && tolerates(other, own))
			.map(other => other.action);
		return rivals.length ? failed("keys.clash", { key: keyOf(own), own: own.action, rivals: rivals.join(", ") }) : [];
	});
	return clashes.length ? clashes : [passed("keys.free", { keys: ours.map(keyOf).join(", ") })];
}
