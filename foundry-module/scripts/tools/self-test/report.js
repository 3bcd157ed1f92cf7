/** Makes the self-test's checks, and puts them into one report that names nobody and nothing of the world. */
import { status } from "../../display/status.js";
import { t } from "../../foundry/i18n.js";
import { Problem } from "../../foundry/problem.js";
import { ID } from "../../foundry/settings.js";
import { leader, request } from "../../link/relay.js";
import { checkDrawing } from "./drawing.js";
import { checkKeys } from "./keys.js";
import { checkMask, checkMessages } from "./players.js";
import { SceneComparison, drawnTokens } from "./scene.js";
import { checkSystem } from "./seams.js";
import { checkSheets } from "./sheets.js";
import { failed, faultOf, notMade } from "./verdicts.js";

/** @typedef {import("./verdicts.js").Verdict} Verdict */

/**
 * @typedef {object} Report
 * @property {string[]} heading what is running, and the sum of the verdicts
 * @property {{title: string, verdicts: Verdict[]}[]} checks those that have failed first
 */

/** @param {{verdicts: Verdict[]}} check */
const hasFailed = ({ verdicts }) => verdicts.some(({ state }) => state === "failed");

/** What is running. Other modules are only counted, since a world's own module often bears its name. */
function surroundings() {
	const engine = leader()?.engine;
	return [
		t("selfTest.versions", {
			module: game.modules.get(ID).version,
			foundry: game.version,
			system: `${game.system.id} ${game.system.version}`,
			modules: game.modules.filter(one => one.active && one.id !== ID).length,
		}),
		navigator.userAgent,
		t("selfTest.engine", { state: t(`status.${status()}`) + (engine ? ` (${t(`status.by.${engine}`)})` : "") }),
	];
}

/**
 * Make a check that asks the engine about the viewed scene's tokens, if it can be asked.
 * @param {(scene: Scene, tokens: TokenDocument[]) => Promise<Verdict[]>} check
 */
function withTokens(check) {
	const { scene } = canvas;
	const tokens = scene ? drawnTokens(scene) : [];
	if (!leader() || status() === "off") return [notMade("noEngine", { state: t(`status.${status()}`) })];
	return scene && tokens.length ? check(scene, tokens) : [notMade("because", { why: new Problem("noTokens").message })];
}

/**
 * The report as plain text.
 * @param {Report} report
 */
export function reportText({ heading, checks }) {
	const linesOf = (/** @type {Verdict} */ { state, text, details = [] }) => [
		`- ${t(`selfTest.state.${state}`)}: ${text}`,
		...details.map(detail => `  - ${detail}`),
	];
	const parts = checks.map(({ title, verdicts }) => [title, ...verdicts.flatMap(linesOf)]);
	return [heading, ...parts].map(lines => lines.join("\n")).join("\n\n");
}

/**
 * Make every check, whatever becomes of the others, and note the report in the scene log.
 * @returns {Promise<{report: Report, aliases: Map<string, string>}>} the aliases are what the report calls each name
 */
export async function runSelfTest() {
	const comparison = new SceneComparison();
	/** @type {Record<string, () => Verdict[]|Promise<Verdict[]>>} */
	const steps = {
		keys: checkKeys,
		sheets: () => checkSheets(canvas.scene),
		seams: checkSystem,
		messages: checkMessages,
		drawing: () => withTokens((scene, [token]) => checkDrawing(scene, token)),
		mask: checkMask,
		scene: () => withTokens((scene, tokens) => comparison.check(scene, tokens)),
	};
	const checks = [];
	for (const [name, step] of Object.entries(steps)) {
		const title = t(`selfTest.${name}.title`);
		try {
			checks.push({ title, verdicts: await step() });
		} catch (error) {
			checks.push({ title, verdicts: [failed("because", { why: faultOf(error) })] });
		}
	}
	checks.sort((a, b) => Number(hasFailed(b)) - Number(hasFailed(a)));
	const counts = { passed: 0, failed: 0, notMade: 0 };
	for (const { state } of checks.flatMap(check => check.verdicts)) counts[state] += 1;
	const report = { heading: [t("selfTest.counts", counts), ...surroundings()], checks };
	const selfTest = { scene: canvas.scene?.id, foundry: game.version, ...comparison.record };
	request({ type: "note", text: reportText(report), selfTest }).catch(() => {}); // without an engine there is no log
	return { report, aliases: comparison.aliases };
}
