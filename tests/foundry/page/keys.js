/** Key bindings: Foundry's own, those that packages register, and those that the user has changed. */

/** Foundry's own letters: the key, the first version that has it, and the modifiers that it needs and that it allows. */
const CORE = {
	panUp: ["W", 12, [], ["Control", "Shift"]],
	panLeft: ["A", 12, [], ["Control", "Shift"]],
	panDown: ["S", 12, [], ["Control", "Shift"]],
	panRight: ["D", 12, [], ["Control", "Shift"]],
	target: ["T", 12, [], ["Shift"]],
	characterSheet: ["C", 12],
	focusChat: ["C", 12, ["Shift"]],
	selectAll: ["A", 12, ["Control"]],
	copy: ["C", 12, ["Control"]],
	paste: ["V", 12, ["Control"], ["Alt", "Shift"]],
	undo: ["Z", 12, ["Control"]],
	cut: ["X", 13, ["Control"]],
	ascend: ["E", 13],
	descend: ["Q", 13],
	ruler: ["R", 13],
	rulerWaypoint: ["F", 13],
	unconstrainedMovement: ["U", 13],
};

export const keyboard = { downKeys: new Set() };

export const keybindings = {
	actions: new Map(),
	/** For each key, the actions that it may start. */
	activeKeys: new Map(),
	/** For each action, its keys. Undefined until after `setup`. */
	bindings: undefined,

	register(namespace, action, config) {
		if (keybindings.bindings) throw new Error("keybindings cannot be registered once they have been initialised");
		const defaults = { editable: [], uneditable: [], reservedModifiers: [] };
		keybindings.actions.set(`${namespace}.${action}`, { ...defaults, ...config, namespace });
	},

	/** A user's own keys are kept by the action's id, and come in place of its defaults. */
	initialize() {
		const own = game.settings.get("core", "keybindings");
		Object.assign(keybindings, { bindings: new Map(), activeKeys: new Map() });
		for (const [action, config] of keybindings.actions) {
			const keys = [...config.uneditable, ...(own[action] ?? config.editable)].map(key => ({ modifiers: [], ...key }));
			keybindings.bindings.set(action, keys);
			for (const { key, modifiers: requiredModifiers } of keys) {
				const active = { ...config, action, key, requiredModifiers, optionalModifiers: config.reservedModifiers };
				keybindings.activeKeys.set(key, [...(keybindings.activeKeys.get(key) ?? []), active]);
			}
		}
	},

	get: (namespace, action) => keybindings.bindings.get(`${namespace}.${action}`),

	set(namespace, action, keys) {
		const own = { ...game.settings.get("core", "keybindings"), [`${namespace}.${action}`]: keys };
		return game.settings.set("core", "keybindings", own);
	},
};

export function registerCoreKeys() {
	game.settings.register("core", "keybindings", { scope: "client", default: {}, onChange: keybindings.initialize });
	for (const [action, [letter, since, modifiers = [], reservedModifiers = []]] of Object.entries(CORE)) {
		if (game.release.generation < since) continue;
		keybindings.register("core", action, { editable: [{ key: `Key${letter}`, modifiers }], reservedModifiers });
	}
}

/** Keys, such as T for targeting, are ignored while a field has the focus. In 12, any button is one. */
function isIgnored() {
	const focused = document.activeElement;
	const isButton = focused.matches("button") && (game.release.generation < 13 || focused.form);
	const exempt = game.release.generation >= 13 && focused.dataset.keyboardFocus === "false";
	return !exempt && (isButton || focused.matches("input, select, textarea"));
}

/** Whether an action is for this user, and for the modifiers that are down. */
function fits({ restricted, requiredModifiers, optionalModifiers }, { altKey, ctrlKey, shiftKey }) {
	return (
		(game.user.isGM || !restricted) &&
		Object.entries({ Alt: altKey, Control: ctrlKey, Shift: shiftKey }).every(
			([modifier, isDown]) => optionalModifiers.includes(modifier) || isDown === requiredModifiers.includes(modifier)
		)
	);
}

for (const [type, handler, change] of [
	["keydown", "onDown", "add"],
	["keyup", "onUp", "delete"],
]) {
	addEventListener(type, event => {
		const { code, repeat } = event;
		if (isIgnored()) return; // so a key's release can be lost
		keyboard.downKeys[change](code);
		if (type === "keydown") standIn.keys.push(code);
		// Every action on the key runs, whoever has registered it, until one returns true.
		const actions = repeat ? [] : (keybindings.activeKeys.get(code) ?? []);
		actions.some(action => fits(action, event) && action[handler]?.({ key: code }));
	});
}
