/** The controls for the chosen token and for the scene. */
import { showValue } from "sandbox/fields.js";
import { isLive } from "sandbox/handles.js";
import { edit, newGesture } from "sandbox/link.js";
import { centreOfView } from "viewer/camera.js";
import { byId, html, inputById, onKeys, whenChanged } from "viewer/dom.js";
import { choose, chosenToken, goToToken, shownStorey } from "viewer/stage.js";

const SIZES = [0.5, 1, 2, 3, 4, 6, 8];
const TURN_DEGREES = 45;
const FLAGS = /** @type {const} */ (["torch", "goggles", "hidden"]);

const LIGHT = /** @type {const} */ (["bright", "dim", "angle"]);

const statusBoxes = () => [...byId("statuses").querySelectorAll("input")];

/** @param {(token: TokenControls, state: SandboxState) => Edit|undefined} plan */
function editChosen(plan) {
	const id = chosenToken()?.id;
	edit(state => {
		const token = state.tokens.find(one => one.id === id);
		return token && plan(token, state);
	});
}

/** @param {(token: TokenControls, state: SandboxState) => Partial<TokenControls>} fields */
const changeChosen = fields =>
	editChosen((token, state) => ({ type: "changeToken", token: token.id, ...fields(token, state) }));

/** @param {TokenControls["side"]} side */
const addToken = side => () => {
	const [x, y] = centreOfView();
	edit({ type: "addToken", side, x, y, ...shownStorey() });
};

const removeToken = () => editChosen(({ id }) => ({ type: "removeToken", token: id }));
const undo = () => edit({ type: "undo" });

function listenToTheToken() {
	/** @type {(id: string, fields: (input: HTMLInputElement) => Partial<TokenControls>) => void} */
	const onChange = (id, fields) => {
		byId(id).onchange = () => {
			const given = fields(inputById(id));
			changeChosen(() => given);
		};
	};
	onChange("name", ({ value }) => ({ name: value.trim() }));
	onChange("elevation", ({ value }) => (value ? { elevation: Number(value) } : {}));
	onChange("side", ({ value }) => ({ side: /** @type {TokenControls["side"]} */ (value) }));
	for (const name of LIGHT) onChange(`light-${name}`, ({ value }) => (value ? { [name]: Number(value) } : {}));
	onChange("moved", ({ value }) => ({ moved: value && Number(value) }));
	onChange("own-reach", ({ value }) => ({ reach: value && Number(value) }));
	onChange("perception", ({ value }) => ({ perception: value && Number(value) }));
	onChange("statuses", () => ({ statuses: statusBoxes().flatMap(box => (box.checked ? box.value : [])) }));
	for (const flag of FLAGS) onChange(flag, ({ checked }) => ({ [flag]: checked }));
	/** @type {Record<string, Parameters<typeof changeChosen>[0]>} */
	const steps = {
		larger: ({ size }) => ({ size: SIZES.find(one => one > size) }),
		smaller: ({ size }) => ({ size: SIZES.findLast(one => one < size) }),
		raise: ({ elevation }, { cellDistance }) => ({ elevation: Number((elevation + cellDistance).toFixed(6)) }),
		lower: ({ elevation }, { cellDistance }) => ({ elevation: Number((elevation - cellDistance).toFixed(6)) }),
		turn: ({ rotation }) => ({ rotation: ((rotation ?? 0) + TURN_DEGREES) % 360 }),
	};
	for (const [id, step] of Object.entries(steps)) byId(id).onclick = () => changeChosen(step);
	byId("attacks-now").onclick = () =>
		editChosen(({ id }, { attacker, targets }) => ({
			type: "aim",
			attacker: id,
			targets: targets.map(target => (target === id ? attacker : target)),
		}));
	byId("is-target").onchange = () =>
		editChosen(({ id }, { attacker, targets }) => ({
			type: "aim",
			attacker,
			targets: targets.includes(id) ? targets.filter(target => target !== id) : [...targets, id],
		}));
	byId("remove").onclick = removeToken;
}

function listenToTheScene() {
	const slider = inputById("darkness-level");
	let gesture = newGesture();
	/** @param {boolean} isSettled */
	const slide = isSettled => edit({ type: "setEnvironment", darkness: slider.valueAsNumber, gesture, isSettled });
	slider.oninput = () => slide(false);
	slider.onchange = () => {
		slide(true);
		gesture = newGesture();
	};
	byId("global-light").onchange = () =>
		edit({ type: "setEnvironment", globalLight: inputById("global-light").checked });
	const threshold = inputById("threshold");
	threshold.onchange = () =>
		threshold.reportValidity() && edit({ type: "setEnvironment", threshold: threshold.valueAsNumber });
}

export function startControls() {
	byId("add-friend").onclick = addToken("friend");
	byId("add-foe").onclick = addToken("foe");
	byId("undo").onclick = undo;
	byId("chosen").onchange = () => goToToken(inputById("chosen").value);
	listenToTheToken();
	listenToTheScene();
	onKeys({ "Ctrl+z": undo, n: addToken("foe"), N: addToken("friend") }, isLive);
}

const listTokens = whenChanged((/** @type {string} */ listed) => {
	/** @type {[string, string][]} */
	const tokens = JSON.parse(listed);
	byId("chosen").replaceChildren(...tokens.map(([value, name]) => html("option", { value }, name)));
});

/** @param {SandboxState} state */
export function showToken(state) {
	const token = state.tokens.find(({ id }) => id === chosenToken()?.id);
	byId("token").hidden = !token;
	if (!token) return;
	listTokens(JSON.stringify(state.frame.map.tokens.map(({ id, name }) => [id, name])));
	showValue(inputById("chosen"), token.id);
	showValue(inputById("name"), token.name);
	showValue(inputById("elevation"), token.elevation);
	showValue(inputById("side"), token.side);
	for (const name of LIGHT) {
		const input = inputById(`light-${name}`);
		showValue(input, token[name]);
		input.disabled = !token.torch;
		input.title = token.torch ? "" : "Tick Torch first";
	}
	showValue(inputById("moved"), token.moved);
	showValue(inputById("own-reach"), token.reach);
	showValue(inputById("perception"), token.perception);
	byId("size").textContent = `${token.size} ${token.size === 1 ? "cell" : "cells"}`;
	byId("turn").hidden = token.rotation === null;
	for (const flag of FLAGS) inputById(flag).checked = token[flag];
	for (const box of statusBoxes()) box.checked = token.statuses.includes(box.value);
	byId("attacks-now").ariaPressed = String(token.id === state.attacker);
	inputById("is-target").disabled = token.id === state.attacker;
	inputById("is-target").checked = state.targets.includes(token.id);
}

/** @param {SandboxState} state */
export function showControls(state) {
	for (const unit of byId("controls").querySelectorAll(".units")) unit.textContent = state.units;
	inputById("undo").disabled = !state.canUndo;
	showValue(inputById("darkness-level"), state.darkness);
	byId("darkness-value").textContent = String(Number(state.darkness.toFixed(2)));
	inputById("global-light").checked = state.globalLight;
	showValue(inputById("threshold"), state.threshold);
	inputById("threshold").disabled = !state.globalLight;
	if (!chosenToken() && state.attacker) choose(state.attacker);
	showToken(state);
}
