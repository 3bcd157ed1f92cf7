/** The ways to show the field of fire: a key, a token control and a button in the HUD. All else loads on first use. */
import { elementOf, make } from "../foundry/dom.js";
import { on } from "../foundry/hooks.js";
import { t } from "../foundry/i18n.js";
import { Problem } from "../foundry/problem.js";
import { ID, register, setting, settingChanged } from "../foundry/settings.js";
import { actingActor } from "../foundry/tokens.js";

const TOOL = "dpsBridgeField";
const ICON = "fa-solid fa-bullseye";

/** The code of the key that is being held. */
let heldKey = "";
let hasStarted = false;
/** @type {Promise<typeof import("./overlay.js")>|undefined} */
let overlay;

const isAllowed = () => game.user.isGM || setting("playersField");
const isShown = () => hasStarted && isAllowed() && Boolean(heldKey || setting("showField"));

function apply() {
	if (isShown()) overlay ??= import("./overlay.js");
	overlay?.then(({ setShown }) => setShown(isShown())).catch(Problem.from);
}

/** @param {string} key blank for none */
function hold(key) {
	if (key === heldKey) return;
	heldKey = key;
	apply();
}

/** @param {boolean} isOn */
const switchTo = isOn => game.settings.set(ID, "showField", isOn);

/**
 * Register the keys. Foundry, the game systems that have an adapter and the best-known modules leave these free.
 * Foundry keeps a user's own keys by the ids of the actions, so those must not change.
 */
function registerKeys() {
	game.keybindings.register(ID, "holdField", {
		name: "DPS.field.holdKey",
		editable: [{ key: "KeyK" }],
		onDown: ({ key }) => hold(key),
		onUp: () => hold(""),
	});
	game.keybindings.register(ID, "nextWeapon", {
		name: "DPS.field.nextWeaponKey",
		editable: [{ key: "KeyI" }],
		onDown() {
			if (!hasStarted || !(isShown() || game.user.targets.size)) return false;
			import("../attack/weapons.js").then(({ takeNextWeapon }) => takeNextWeapon(actingActor()));
			return true;
		},
	});
	// Foundry loses a key's release where the focus moves meanwhile.
	addEventListener("keyup", ({ code }) => code === heldKey && hold(""), { capture: true });
	addEventListener("blur", () => hold(""));
}

/** @param {any} controls a list in Foundry 12, and by name from 13 on */
function addTool(controls) {
	const tool = { name: TOOL, title: "DPS.field.title", icon: ICON, toggle: true, active: setting("showField") };
	if (!isAllowed()) return;
	if (Array.isArray(controls)) {
		controls.find(control => control.name === "token")?.tools.push({ ...tool, onClick: switchTo });
	} else if (controls.tokens) {
		const { tools } = controls.tokens;
		const onChange = (/** @type {Event} */ _, /** @type {boolean} */ isOn) => switchTo(isOn);
		tools[TOOL] = { ...tool, order: Object.keys(tools).length, onChange };
	}
}

function renewTools() {
	const controls = /** @type {SystemData|undefined} */ (ui.controls);
	if (game.release.generation < 13) controls?.initialize();
	else controls?.render({ reset: true });
}

/**
 * @param {AnyApplication} _
 * @param {unknown} html
 */
function addHudButton(_, html) {
	if (!isAllowed()) return;
	const control = game.release.generation < 13 ? make("div") : make("button", { type: "button" });
	Object.assign(control, { className: "control-icon dps-bridge-hud", ariaLabel: t("field.title") });
	control.dataset.tooltip = "DPS.field.title";
	control.append(make("i", { className: ICON }));
	control.classList.toggle("active", setting("showField"));
	control.onclick = () => {
		control.blur();
		switchTo(control.classList.toggle("active", !setting("showField")));
	};
	elementOf(html).querySelector(".col.left")?.append(control);
}

/** Register the settings, keys and controls. This is for `init`, after which Foundry takes no more keys. */
export function registerField() {
	register("playersField", true);
	register("fieldRadius", 20, { scope: "client", range: { min: 5, max: 60, step: 5 } });
	register("showField", false, { scope: "client", config: false });
	registerKeys();
	on("getSceneControlButtons", addTool);
	on("renderTokenHUD", addHudButton);
}

export function startField() {
	hasStarted = true;
	settingChanged.listen(key => {
		if (key !== "showField" && key !== "playersField") return;
		renewTools();
		apply();
	});
	apply();
}
