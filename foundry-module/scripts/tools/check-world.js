/** The check of all the world's scenes: one line for each, the worst first. */
import { failure, openWindow } from "../display/window.js";
import { button, make } from "../foundry/dom.js";
import { t, textIfAny } from "../foundry/i18n.js";

/** As in check.en.json, from which the command `check` takes its order. */
export const WORST_FIRST = [
	"unknownUnits",
	"noFloors",
	"wallGaps",
	"noGlobalLight",
	"lightsOff",
	"tokensOutside",
	"unreadSenses",
	"approximateRegions",
	"approximateTiles",
	"zeroLengthWalls",
];

/**
 * @typedef {object} SceneChecks
 * @property {(scene: Scene) => Promise<Finding[]>} findingsOn
 * @property {(finding: Finding) => string} messageOf
 * @property {(scene: Scene) => unknown} show opens the findings of one scene
 */

/** @param {Finding} finding those of weapons and settings come last, since many scenes share them */
const rankOf = ({ code }) => (WORST_FIRST.includes(code) ? WORST_FIRST.indexOf(code) : WORST_FIRST.length);

/**
 * @param {Scene} scene
 * @param {SceneChecks} checks
 */
async function lineFor(scene, { findingsOn, messageOf, show }) {
	const gravity = Array.from({ length: WORST_FIRST.length + 1 }, () => 0);
	const name = button(scene.name, () => show(scene));
	try {
		const findings = (await findingsOn(scene)).toSorted((a, b) => rankOf(a) - rankOf(b));
		for (const finding of findings) gravity[rankOf(finding)] += finding.count;
		const brief = findings.map(finding => textIfAny(`check.brief.${finding.code}`, finding) ?? messageOf(finding));
		return { gravity, element: make("li", {}, name, brief.join(", ") || t("check.sceneFine")) };
	} catch (error) {
		return { gravity: [Number.MAX_VALUE, ...gravity.slice(1)], element: make("li", {}, name, failure(error)) };
	}
}

/**
 * Scenes are asked about one after another, so that a player's attack waits for one at most. Closing the window stops it.
 * @param {SceneChecks} checks
 */
export async function showWorldCheck(checks) {
	const scenes = [...game.scenes];
	const [progress, list] = [make("p", { role: "status" }), make("ol", { className: "dps-bridge-scenes" })];
	let isOpen = true;
	await openWindow("check.all", [progress, list], () => (isOpen = false));
	const lines = [];
	for (const scene of scenes) {
		if (!isOpen) return;
		progress.textContent = t("check.progress", { number: lines.length + 1, count: scenes.length, name: scene.name });
		lines.push(await lineFor(scene, checks));
	}
	lines.sort((a, b) => b.gravity.map((count, rank) => count - a.gravity[rank]).find(Boolean) ?? 0);
	const faulty = lines.filter(({ gravity }) => gravity.some(Boolean)).length;
	progress.textContent = t("check.done", { count: scenes.length, faulty });
	list.replaceChildren(...lines.map(({ element }) => element));
}
