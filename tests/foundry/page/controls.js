/** The scene controls and a token's HUD. */
/* global $ */
import { Hooks } from "./core.js";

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
