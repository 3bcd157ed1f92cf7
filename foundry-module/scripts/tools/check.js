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
import { headingOf, placeElement } from "./check-places.js";
import { showWorldCheck } from "./check-world.js";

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

/** @param {Scene} scene */
async function findingsOn(scene) {
	const fields = withSettings(scene, { options: adapter.checkOptions?.() });
	const weapons = weaponsOf(actorsOn(scene));
	return (await request({ ...fields, type: "check", scene: idOf(scene), weapons })).findings;
}

/** @param {Finding} finding */
const messageOf = finding => textIfAny(`finding.${finding.code}.message`, finding) ?? finding.message;

/**
 * @param {HTMLElement} heading
 * @param {string} remedy
 * @param {HTMLElement[]} places
 */
const findingElement = (heading, remedy, places = []) =>
	make(
		"section",
		{ className: "dps-bridge-finding" },
		heading,
		make("p", {}, remedy),
		make("div", { className: "dps-bridge-places" }, ...places)
	);

/** @param {Scene|null} scene */
async function findingElements(scene) {
	if (!scene) throw new Problem("off");
	const ofTheEngine = (await findingsOn(scene)).map(finding =>
		findingElement(
			headingOf(messageOf(finding), finding, scene),
			textIfAny(`finding.${finding.code}.remedy`) ?? finding.remedy,
			finding.places.map(place => placeElement(place, finding, scene))
		)
	);
	const ofTheAdapter = adapter.findings?.(actorsOn(scene).flatMap(actor => actor.items.map(item => item))) ?? [];
	const others = [...seamFindings(), ...ofTheAdapter];
	return [...others.map(({ message, remedy }) => findingElement(make("b", {}, message), remedy)), ...ofTheEngine];
}

/** @param {Scene|null} scene */
export async function showCheck(scene) {
	const content = await findingElements(scene).catch(error => [failure(error)]);
	const all = button(t("check.all"), () => showWorldCheck({ findingsOn, messageOf, show: showCheck }));
	const top = make("div", { className: "dps-bridge-buttons" }, make("b", {}, scene?.name ?? ""), all);
	await openWindow("check.title", [top, ...(content.length ? content : [t("check.fine")])]);
}
