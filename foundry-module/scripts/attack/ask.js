/** Asking for an attack's modifiers. */
import { adapter } from "../foundry/adapter.js";
import { knownOn } from "../foundry/drawn.js";
import { Problem } from "../foundry/problem.js";
import { ID } from "../foundry/settings.js";
import { idOf } from "../foundry/tokens.js";
import { leader, request } from "../link/relay.js";
import { comparePrepared } from "../scene/changes.js";
import { chosenRuleset, isEnabled, optionsFor } from "../scene/options.js";
import { statusesOf } from "../scene/statuses.js";

/**
 * Add-ons put a function here that gives further `actor` fields for the attacking token.
 * @type {((attacker: TokenDocument) => RulesetFields)[]}
 */
export const actorFieldSources = [];

/** The chosen ruleset as the engine lists it; undefined while none is connected, or if it does not have it. */
export const rulesetInUse = () => leader()?.rulesets?.find(({ name }) => name === chosenRuleset());

/** Whether the game system's dialogs get nothing, so that the users add each total themselves. */
export function isAddedByHand() {
	const { install, dialogsNeed } = adapter;
	return !install || Boolean(dialogsNeed && rulesetInUse() && rulesetInUse()?.extends !== dialogsNeed);
}

/**
 * An armament with the GM's ruleset and options.
 * @param {Scene|null|undefined} scene
 * @param {Armament} armament
 * @returns {AttackFields}
 */
export const withSettings = (scene, armament) => ({
	...armament,
	ruleset: chosenRuleset(),
	ignoreUnread: true,
	options: { ...armament.options, ...optionsFor(scene) },
});

/**
 * @param {TargetResult} target
 * @param {string} kind
 */
export const modifierOf = (target, kind) => target.modifiers.find(modifier => modifier.kind === kind);

/**
 * Whether a result is that of a roll against a token that the user does not see. It has modifiers, and no place.
 * @param {TargetResult|undefined} result
 */
export const isConcealed = result => Boolean(result?.token) && result?.distance === null;

/**
 * Whether a reply is whole. None of it may reach a roll otherwise.
 * @param {Answer} reply
 * @param {number} count of targets
 */
function isSound(reply, count) {
	return (
		typeof reply.ruleset === "string" &&
		Array.isArray(reply.warnings) &&
		reply.targets?.length === count &&
		reply.targets.every(
			target =>
				(Number.isFinite(target?.distance) || isConcealed(target)) &&
				Number.isFinite(target.total) &&
				Array.isArray(target.modifiers) &&
				target.modifiers.every(modifier => Number.isInteger(modifier?.value) && modifier.reason)
		)
	);
}

/**
 * A request's `actor`, with what add-ons know of the attacking token.
 * @param {RulesetFields|undefined} actor
 * @param {TokenDocument|undefined} attacker
 */
export const withAddOns = (actor, attacker) =>
	attacker ? actorFieldSources.reduce((fields, source) => ({ ...source(attacker), ...fields }), actor) : actor;

/**
 * An area's reply as that of an attack, whose one target is the origin.
 * @param {AreaAnswer} reply
 * @returns {Answer}
 */
export const throwOf = reply => ({ ...reply, targets: reply.throw ? [reply.throw] : [] });

/**
 * Ask the engine about an attack.
 * @param {AttackRequest} message
 * @returns {Promise<Answer>}
 */
export async function answerTo(message) {
	const reply = message.type === "area" ? throwOf(await request(message)) : await request(message);
	if (!isSound(reply, message.type === "measure" ? message.to.length : 1)) throw new Problem("versions");
	const answer = { ruleset: reply.ruleset, extends: reply.extends, targets: reply.targets, warnings: reply.warnings };
	/** Fires on the asking user's client after each answer; see docs/api.md. */
	Hooks.callAll(/** @type {any} */ (`${ID}.answer`), structuredClone(answer), structuredClone(message));
	return answer;
}

/**
 * The scene of a token that is about to be asked about.
 * @param {TokenDocument} token
 */
export function sceneInPlay(token) {
	const scene = token.parent;
	if (!scene?.id || !isEnabled(scene)) throw new Problem("off");
	comparePrepared(scene); // whatever differs from this moment on is then announced, and asked about again
	return { scene, id: scene.id };
}

/**
 * The request for an attack between tokens.
 * @param {TokenDocument} from
 * @param {TokenDocument[]} to
 * @param {MeasureFields} fields
 * @param {Place} [place] where the attacker is supposed to be instead
 * @returns {MeasureRequest}
 */
export function measureRequest(from, to, fields, place) {
	const { scene, id } = sceneInPlay(from);
	return {
		...fields,
		...knownOn(scene, to.map(idOf)),
		type: "measure",
		scene: id,
		from: place ? { _id: idOf(from), ...place } : idOf(from),
		to: to.map(idOf),
		actor: withAddOns(fields.actor, from),
	};
}

const typedGrid = () => (canvas.scene ?? game.system).grid;

/** The unit of a typed distance. */
export const typedUnits = () => typedGrid()?.units ?? "";

/** A cell's length in that unit. */
export const typedCell = () => typedGrid()?.distance;

/**
 * The request for an attack at a given distance.
 * @param {number} distance
 * @param {RateFields} fields
 * @param {TokenDocument} [from]
 * @returns {RateRequest}
 */
export function rateRequest(distance, fields, from) {
	if (!isEnabled(canvas.scene)) throw new Problem("off");
	const cell = fields.units ? undefined : typedCell();
	const attacker = { actor: withAddOns(fields.actor, from), statuses: from && statusesOf(from) };
	return { units: typedUnits(), cell, ...fields, type: "rate", distance, ...attacker };
}
