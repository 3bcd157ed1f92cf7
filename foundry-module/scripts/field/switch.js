/** The ways to show a picture: a key, a token control and a button in the HUD. All else loads on first use. */
import { elementOf, make } from "../foundry/dom.js";
import { dragChanged } from "../foundry/drag.js";
import { on } from "../foundry/hooks.js";
import { t } from "../foundry/i18n.js";
import { Problem } from "../foundry/problem.js";
import { ID, register, setting, settingChanged } from "../foundry/settings.js";
import { actingActor } from "../foundry/tokens.js";

const PICTURES = /** @type {const} */ ([
	{ kind: "field", tool: "dpsBridgeField", icon: "fa-bullseye", action: "holdField", key: "KeyK", isOn: "showField" },
	{
		kind: "exposure",
		tool: "dpsBridgeExposure",
		icon: "fa-eye",
		action: "holdExposure",
		key: "KeyP",
		isOn: "showExposure",
	},
]);
/** @typedef {(typeof PICTURES)[number]} Picture */

/** The ids of all actions that have a key. */
export const KEY_ACTIONS = [...PICTURES.map(({ action }) => action), "nextWeapon"];

/**
 * The pictures whose keys are being held, by the code of the key. The last one counts.
 * @type {Map<string, Picture>}
 */
const held = new Map();
let hasStarted = false;
/** @type {Promise<typeof import("./overlay.js")>|undefined} */
let overlay;
/** @type {Promise<typeof import("./drag-line.js")>|undefined} */
let dragLine;

const isAllowed = () => game.user.isGM || setting("playersField");

function shownKind() {
	const picture = [...held.values()].at(-1) ?? PICTURES.find(({ isOn }) => setting(isOn));
	return hasStarted && isAllowed() ? picture?.kind : undefined;
}

function apply() {
	if (shownKind()) overlay ??= import("./overlay.js");
	overlay?.then(({ show }) => show(shownKind())).catch(Problem.from);
}

/** @param {(code: string, picture: Picture) => boolean} isReleased */
function release(isReleased) {
	for (const [code, picture] of held) if (isReleased(code, picture)) held.delete(code);
	apply();
}

/**
 * Only one picture is kept on at a time.
 * @param {Picture} picture
 * @param {boolean} isOn
 */
function switchTo(picture, isOn) {
	for (const other of PICTURES) {
		if (other === picture || (isOn && setting(other.isOn)))
			game.settings.set(ID, other.isOn, isOn && other === picture);
	}
}

/**
 * Register the keys. Foundry, the game systems that have an adapter and the best-known modules leave these free.
 * Foundry keeps a user's own keys by the ids of the actions, so those must not change.
 */
function registerKeys() {
	for (const picture of PICTURES) {
		game.keybindings.register(ID, picture.action, {
			name: `DPS.${picture.kind}.holdKey`,
			editable: [{ key: picture.key }],
			onDown: ({ key }) => void (held.set(key, picture) && apply()),
			onUp: () => release((_, one) => one === picture),
		});
	}
	game.keybindings.register(ID, "nextWeapon", {
		name: "DPS.field.nextWeaponKey",
		editable: [{ key: "KeyI" }],
		onDown() {
			if (!hasStarted || !(shownKind() === "field" || game.user.targets.size)) return false;
			import("../attack/weapons.js").then(({ takeNextWeapon }) => takeNextWeapon(actingActor()));
			return true;
		},
	});
	// Foundry loses a key's release where the focus moves meanwhile.
	addEventListener("keyup", ({ code }) => held.has(code) && release(one => one === code), { capture: true });
	addEventListener("blur", () => release(() => true));
}

/** @param {any} controls a list in Foundry 12, and by name from 13 on */
function addTools(controls) {
	for (const picture of isAllowed() ? PICTURES : []) {
		const { kind, tool: name, icon, isOn } = picture;
		const tool = { name, title: `DPS.${kind}.title`, icon: `fa-solid ${icon}`, toggle: true, active: setting(isOn) };
		const onClick = (/** @type {boolean} */ isWanted) => switchTo(picture, isWanted);
		if (Array.isArray(controls)) {
			controls.find(control => control.name === "token")?.tools.push({ ...tool, onClick });
		} else if (controls.tokens) {
			const { tools } = controls.tokens;
			const onChange = (/** @type {Event} */ _, /** @type {boolean} */ isWanted) => onClick(isWanted);
			tools[name] = { ...tool, order: Object.keys(tools).length, onChange };
		}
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
function addHudButtons(_, html) {
	const buttons = (isAllowed() ? PICTURES : []).map(picture => {
		const control = game.release.generation < 13 ? make("div") : make("button", { type: "button" });
		Object.assign(control, { className: "control-icon dps-bridge-hud", ariaLabel: t(`${picture.kind}.title`) });
		control.dataset.tooltip = `DPS.${picture.kind}.title`;
		control.append(make("i", { className: `fa-solid ${picture.icon}` }));
		control.classList.toggle("active", setting(picture.isOn));
		control.onclick = () => {
			const isWanted = !setting(picture.isOn);
			control.blur();
			for (const other of buttons) other.classList.toggle("active", isWanted && other === control);
			switchTo(picture, isWanted);
		};
		return control;
	});
	elementOf(html)
		.querySelector(".col.left")
		?.append(...buttons);
}

/** Register the settings, keys and controls. This is for `init`, after which Foundry takes no more keys. */
export function registerField() {
	register("playersField", true);
	register("fieldRadius", 20, { scope: "client", range: { min: 5, max: 60, step: 5 } });
	register("dragLine", true, { scope: "client" });
	for (const { isOn } of PICTURES) register(isOn, false, { scope: "client", config: false });
	registerKeys();
	on("getSceneControlButtons", addTools);
	on("renderTokenHUD", addHudButtons);
}

export function startField() {
	hasStarted = true;
	settingChanged.listen(key => {
		if (key !== "playersField" && !PICTURES.some(({ isOn }) => isOn === key)) return;
		renewTools();
		apply();
	});
	dragChanged.listen(() => {
		if (!isAllowed() || !setting("dragLine")) return;
		(dragLine ??= import("./drag-line.js")).then(({ followDrag }) => followDrag()).catch(Problem.from);
	});
	apply();
}
