/**
 * A seam is a method, a hook or a field of a game system that its adapter relies on. Once one is found to have moved,
 * the adapter leaves this browser's rolls alone, and the GMs are told once. Both last until Foundry is reloaded.
 */
import { notify } from "../foundry/chat.js";
import { t } from "../foundry/i18n.js";
import { emit, seamMovedElsewhere } from "./relay.js";

const MOST_CHARACTERS = 100;

export let hasSeamMoved = false;
/**
 * In a GM's browser, the first seam that any browser has missed.
 * @type {string|undefined}
 */
let reported;

/** For Check scene. */
export function seamFindings() {
	const { title, version } = game.system;
	return reported ? [{ message: t("seam.message", { title, version, seam: reported }), remedy: t("seam.remedy") }] : [];
}

/** @param {unknown} seam as another browser sent it, so it may be anything */
function tellGM(seam) {
	if (!game.user.isGM || reported) return;
	reported = String(seam).slice(0, MOST_CHARACTERS);
	for (const { message, remedy } of seamFindings()) notify(`${message} ${remedy}`);
}

/**
 * Reports the first seam that has moved, and returns whether the adapter can go on.
 * @param {Record<string, unknown>} seams by name, something true for each that is where it should be
 */
export function checkSeams(seams) {
	const seam = Object.keys(seams).find(name => !seams[name]);
	if (seam && !hasSeamMoved) {
		hasSeamMoved = true;
		emit({ type: "seamMoved", seam });
		tellGM(seam);
	}
	return !hasSeamMoved;
}

/** @param {string[]} paths the ways to some methods from the global scope */
export const methodsExist = (...paths) =>
	checkSeams(
		Object.fromEntries(paths.map(path => [path, typeof foundry.utils.getProperty(globalThis, path) === "function"]))
	);

export function listenForMovedSeams() {
	seamMovedElsewhere.listen(tellGM);
}
