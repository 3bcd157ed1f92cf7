/** What a check of the self-test finds. Its words go into a public bug report, so they hold no name from the world. */
import { t, textIfAny } from "../../foundry/i18n.js";
import { Problem } from "../../foundry/problem.js";

/**
 * @typedef {object} Verdict
 * @property {"passed"|"failed"|"notMade"} state
 * @property {string} text
 * @property {string[]} [details]
 */

const SCRIPTS = new URL("../../", import.meta.url).href;

/**
 * @param {Verdict["state"]} state
 * @returns {(key: string, values?: object) => Verdict} takes a key under `selfTest`
 */
const verdictOf = state => (key, values) => ({ state, text: t(`selfTest.${key}`, values) });

export const passed = verdictOf("passed");
export const failed = verdictOf("failed");
export const notMade = verdictOf("notMade");

/**
 * An error's kind, and the line of the module that met it. Its message may hold a name, and goes to the console alone.
 * @param {unknown} error
 */
export function faultOf(error) {
	if (error instanceof Problem) return textIfAny(`problem.${error.code}`) ?? error.code;
	console.warn("DPS Bridge | Self-test:", error);
	const { name, stack = "" } = error instanceof Error ? error : { name: "Error" };
	const place = stack.split(SCRIPTS)[1]?.match(/^[\w./-]+:\d+/)?.[0];
	return place ? `${name} (${place})` : name;
}
