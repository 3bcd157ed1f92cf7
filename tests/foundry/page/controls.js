/** Key bindings, the scene controls and a token's HUD. */
/* global $ */
import { Hooks } from "./core.js";

const bindings = [];
export const keyboard = { downKeys: new Set() };
export const keybindings = {
	bindings,
	register(_module, _action, binding) {
		if (keybindings.isInitialised) throw new Error("keybindings cannot be registered once they have been initialised");
		bindings.push(binding);
	},
};

/** Keys, such as T for targeting, are ignored while a field has the focus. In 12, any button is one. */
function isIgnored() {
	const focused = document.activeElement;
	const isButton = focused.matches("button") && (game.release.generation < 13 || focused.form);
	const exempt = game.release.generation >= 13 && focused.dataset.keyboardFocus === "false";
	return !exempt && (isButton || focused.matches("input, select, textarea"));
}

for (const [event, handler, change] of [
	["keydown", "onDown", "add"],
	["keyup", "onUp", "delete"],
]) {
	addEventListener(event, ({ code, repeat }) => {
		if (isIgnored()) return; // so a key's release can be lost
		keyboard.downKeys[change](code);
		if (event === "keydown") standIn.keys.push(code);
		const bound = bindings.filter(({ editable }) => !repeat && editable.some(({ key }) => key === code));
		for (const binding of bound) binding[handler]?.({ key: code });
	});
}

function drawTools() {
	const isList = game.release.generation < 13;
	const controls = isList ? [{ name: "token", tools: [] }] : { tokens: { name: "tokens", tools: {} } };
	Hooks.callAll("getSceneControlButtons", controls);
	const buttons = Object.values(Object.values(controls)[0].tools).map(tool => {
		const button = Object.assign(document.createElement("a"), { role: "button", ariaPressed: tool.active });
		button.textContent = game.i18n.localize(tool.title);
		button.onclick = event => {
			button.ariaPressed = tool.active = !tool.active;
			return isList ? tool.onClick(tool.active) : tool.onChange(event, tool.active);
		};
		return button;
	});
	document.getElementById("controls").replaceChildren(...buttons);
}

/** Tools are asked for again only by `initialize` in 12, and by a render with `reset` from 13 on. */
export function sceneControls() {
	drawTools();
	return game.release.generation < 13
		? { initialize: drawTools }
		: { render: ({ reset } = {}) => reset && drawTools() };
}

export function tokenHUD(object) {
	const hud = document.getElementById("hud");
	hud.innerHTML = '<div class="col left"></div><div class="col right"></div>';
	Hooks.callAll("renderTokenHUD", { object }, game.release.generation < 13 ? $(hud) : hud);
}
