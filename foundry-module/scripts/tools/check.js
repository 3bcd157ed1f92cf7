/** What will go wrong on a scene and with its actors' weapons. */
import { withSettings } from "../attack/ask.js";
import { failure, openWindow } from "../display/window.js";
import { adapter } from "../foundry/adapter.js";
import { button, make } from "../foundry/dom.js";
import { t, textIfAny } from "../foundry/i18n.js";
import { Problem } from "../foundry/problem.js";
import { idOf } from "../foundry/tokens.js";
import { request } from "../link/relay.js";
import { seamFindings } from "../link/seams.js";

/**
 * @param {Scene} scene
 * @returns {Actor[]}
 */
const actorsOn = scene => [...new Set(scene.tokens.map(token => token.actor).filter(actor => actor !== null))];

/**
 * The weapons of some actors, equal ones once.
 * @param {Actor[]} actors
 */
function weaponsOf(actors) {
	const found = actors.flatMap(actor =>
		actor.items.map(item => ({ name: item.name, owner: actor.name, weapon: adapter.armament(item, actor)?.weapon }))
	);
	return [...new Map(found.filter(entry => entry.weapon).map(entry => [JSON.stringify(entry), entry])).values()];
}

/**
 * A finding's place. One on the viewed map is a button that goes there.
 * @param {FindingPlace} place
 * @param {Scene} scene
 */
function placeElement({ name = "", owner, text, x, y }, scene) {
	if (x === undefined || y === undefined) return make("span", {}, owner ? `${owner}: ${name} (“${text}”)` : name);
	const label = `${name} ${Math.round(x)}, ${Math.round(y)}`.trim();
	return scene === canvas.scene ? button(label, () => canvas.animatePan({ x, y, scale: 2 })) : make("span", {}, label);
}

/**
 * @param {{message: string, remedy: string}} finding
 * @param {HTMLElement[]} places
 */
const findingElement = ({ message, remedy }, places = []) =>
	make(
		"section",
		{ className: "dps-bridge-finding" },
		make("b", {}, message),
		make("p", {}, remedy),
		make("div", { className: "dps-bridge-places" }, ...places)
	);

/** @param {Scene|null} scene */
async function findingElements(scene) {
	if (!scene) throw new Problem("off");
	const actors = actorsOn(scene);
	const fields = withSettings(scene, { options: adapter.checkOptions?.() });
	const { findings } = await request({ ...fields, type: "check", scene: idOf(scene), weapons: weaponsOf(actors) });
	const ofTheEngine = findings.map(finding => {
		const message = textIfAny(`finding.${finding.code}.message`, finding) ?? finding.message;
		const remedy = textIfAny(`finding.${finding.code}.remedy`) ?? finding.remedy;
		return findingElement(
			{ message, remedy },
			finding.places.map(place => placeElement(place, scene))
		);
	});
	const ofTheAdapter = adapter.findings?.(actors.flatMap(actor => actor.items.map(item => item))) ?? [];
	return [...[...seamFindings(), ...ofTheAdapter].map(finding => findingElement(finding)), ...ofTheEngine];
}

/** @param {Scene|null} scene */
export async function showCheck(scene) {
	const content = await findingElements(scene).catch(error => [failure(error)]);
	await openWindow("check.title", content.length ? content : [t("check.fine")]);
}
