/**
 * A seam is a method, a hook or a field of a game system that its adapter relies on.
 *
 * A roll that misses a seam is left alone, and its roller is told. One such roll may only be odd. Once a seam is missed
 * twice in a row, or a method is missing, it has moved, and the GMs are told. That lasts until Foundry is reloaded.
 */
import { adapter } from "../foundry/adapter.js";
import { notify } from "../foundry/chat.js";
import { t } from "../foundry/i18n.js";
import { emit, seamMovedElsewhere } from "./relay.js";

const MOST_CHARACTERS = 100;

/**
 * The paths of the methods that the adapter has looked for, and the names of the seams that a roll has come by.
 * @type {Record<"methods"|"inRolls", Set<string>>}
 */
const checked = { methods: new Set(), inRolls: new Set() };
/** The seams that were missed when they were last checked. */
const missed = new Set();
/** The seams that this browser has found to have moved. */
const moved = new Set();
/**
 * In a GM's browser, the first seam that any browser has found to have moved.
 * @type {string|undefined}
 */
let reported;

export function isSystemTooOld() {
	const { oldestRelease: oldest } = adapter;
	return Boolean(oldest && String(game.system.version).localeCompare(oldest, undefined, { numeric: true }) < 0);
}

/** @param {string} path the way to a method from the global scope */
const isMissing = path => typeof foundry.utils.getProperty(globalThis, path) !== "function";

/** For the self-test: the seams that this browser has checked, and all that are known to be broken. */
export function knownSeams() {
	const [methods, inRolls] = [[...checked.methods], [...checked.inRolls]];
	const broken = new Set([...methods.filter(isMissing), ...missed, ...moved, ...(reported ? [reported] : [])]);
	return { methods, inRolls, broken: [...broken] };
}

/**
 * What has happened, and what to do. A release that is too old has a remedy of its own.
 * @param {string} seam
 */
function findingFor(seam) {
	const { title, version } = game.system;
	const { oldestRelease: oldest } = adapter;
	const [key, values] = [isSystemTooOld() ? "seam.tooOld" : "seam", { title, version, seam, oldest }];
	return { message: t(`${key}.message`, values), remedy: t(`${key}.remedy`, values) };
}

/** For Check scene. */
export const seamFindings = () => (reported ? [findingFor(reported)] : []);

/** @param {string} seam */
const announce = seam => notify(Object.values(findingFor(seam)).join(" "));

/** @param {unknown} seam as another browser sent it, so it may be anything */
function tellGM(seam) {
	if (!game.user.isGM || reported) return;
	reported = String(seam).slice(0, MOST_CHARACTERS);
	announce(reported);
}

/** @param {string} seam */
function noteMoved(seam) {
	if (!moved.size) emit({ type: "seamMoved", seam });
	moved.add(seam);
	tellGM(seam);
}

/**
 * Check one roll's seams, and return whether the adapter can go on with that roll.
 * @param {Record<string, unknown>} seams by name, something true for each that is where it should be
 */
export function checkSeams(seams) {
	for (const [seam, holds] of Object.entries(seams)) {
		checked.inRolls.add(seam);
		if (holds) missed.delete(seam);
		else if (missed.has(seam)) noteMoved(seam);
		else missed.add(seam);
	}
	return Object.values(seams).every(Boolean);
}

/**
 * Whether one of some seams has moved. This is for those that can be checked only once a roll has been meddled with.
 * @param {string[]} seams
 */
export const haveMoved = (...seams) => seams.some(seam => moved.has(seam));

/**
 * Whether some methods are there. Where one is not, the adapter will see no roll, so this user is told now.
 * @param {string[]} paths the ways to them from the global scope
 */
export function methodsExist(...paths) {
	for (const path of paths) checked.methods.add(path);
	const seam = paths.find(isMissing);
	if (seam && !game.user.isGM && !moved.has(seam)) announce(seam);
	if (seam) noteMoved(seam);
	return !seam;
}

export function listenForMovedSeams() {
	seamMovedElsewhere.listen(tellGM);
}
