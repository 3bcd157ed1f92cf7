/**
 * Notes on an activity's chat card what cover each creature had from its effect.
 *
 * A save is rolled later and in any browser, where the template may be gone, and where a player may not ask about
 * another's token. So the caster's browser writes down what it was told. A GM's asks about the others when they save.
 */
import { areaAnswerTo, areaRequest, together } from "../../area/ask.js";
import { areaPlaced } from "../../area/placed.js";
import { answerTo, measureRequest, modifierOf, withSettings } from "../../attack/ask.js";
import { asWeapon, takeInHand } from "../../attack/weapons.js";
import { on } from "../../foundry/hooks.js";
import { Problem } from "../../foundry/problem.js";
import { TaskQueue } from "../../foundry/queue.js";
import { ID } from "../../foundry/settings.js";
import { idOf, targetedTokens, tokenOf } from "../../foundry/tokens.js";
import { armamentWith, saveWeaponOf, worldOptions } from "./armament.js";
import { defenders, listTargets } from "./card.js";

/**
 * The card whose activity was used last in this browser, or whose button was pressed to place a template again.
 * @type {SystemData|undefined}
 */
let currentCard;
/** @type {{casting: object|undefined, areas: Area[], answers: AreaAnswer[]}} */
let placed = { casting: undefined, areas: [], answers: [] };
const writes = new TaskQueue();

/** @param {SystemData|undefined} card */
const activityUuidOf = card => card?.system?.activity?.uuid ?? card?.flags?.dnd5e?.activity?.uuid;

/**
 * @param {AreaAnswer} answer
 * @returns {SaveCover[]}
 */
const coversIn = ({ caught, spared }) => [
	...caught.map(({ token, saveBonus = 0, cover }) => ({ token, bonus: saveBonus, level: cover.level })),
	...spared.map(({ token, why }) => ({ token, bonus: 0, spared: why })),
];

/**
 * @param {TokenDocument} from
 * @param {TokenDocument[]} tokens
 * @param {MeasureFields} fields
 * @returns {Promise<SaveCover[]>}
 */
async function coversFrom(from, tokens, fields) {
	const armament = { weapon: { save: true }, options: worldOptions() };
	const { targets } = await answerTo(
		measureRequest(from, tokens, { ...withSettings(from.parent, armament), ...fields })
	);
	return targets.map((result, at) => {
		const { saveBonus = 0, level } = modifierOf(result, "cover")?.reason ?? {};
		return { token: idOf(tokens[at]), bonus: saveBonus, level, ...(level === "total" && { spared: "cover" }) };
	});
}

/**
 * Everybody can read a card's flags, so they hold no hidden token.
 * @param {SystemData} card
 * @param {Scene} scene
 * @param {Omit<SaveRecord, "scene">} record
 * @param {object} [more] further changes of the card
 */
function write(card, scene, { covers, ...origin }, more) {
	const save = { ...origin, scene: idOf(scene), covers: covers.filter(one => !scene.tokens.get(one.token)?.hidden) };
	if (card.isAuthor || game.user.isGM) writes.add(() => card.update({ [`flags.${ID}.save`]: save, ...more }));
}

/**
 * From dnd5e 6 on, a card's buttons go by its own list of targets, which was made before the template.
 * @param {SystemData} card
 * @param {import("../../area/placed.js").Placement} placement
 */
function newTargetList(card, placement) {
	if (!placement.targets || parseInt(game.system.version) < 6 || !card.system?.targets) return undefined;
	const data = { system: { targets: [] } };
	listTargets({ data }, defenders());
	return { "system.targets": data.system.targets };
}

/** @param {import("../../area/placed.js").Placement} placement */
async function noteArea(placement) {
	const [card, { source, scene, caster, areas }] = [currentCard, placement.effect];
	if (!card || !source.activityUuid || activityUuidOf(card) !== source.activityUuid) return;
	if (placed.casting !== source.casting) placed = { casting: source.casting, areas: [], answers: [] };
	const ofTheCasting = placed;
	ofTheCasting.areas.push(...areas);
	const answer = await placement.answered;
	if (answer) ofTheCasting.answers.push(answer);
	const covers = ofTheCasting.answers.length ? coversIn(together(ofTheCasting.answers)) : [];
	write(card, scene, { from: caster?.id ?? null, areas: ofTheCasting.areas, covers }, newTargetList(card, placement));
}

/**
 * A save without an area has its cover from the caster.
 * @param {SystemData} activity
 * @param {SystemData|undefined} card
 */
async function noteSingleTargets(activity, card) {
	if (activity.type !== "save" || activity.target?.template?.type) return;
	const { actor, item } = activity;
	takeInHand(actor, { ...asWeapon(item, actor), armament: () => armamentWith(actor, saveWeaponOf(activity)) });
	if (!card?.update || !activity.save.ability.has("dex")) return;
	const [from, tokens] = [tokenOf(actor), targetedTokens()];
	const covers = tokens.length ? await coversFrom(from, tokens, { weaponName: item.name }).catch(() => []) : [];
	write(card, /** @type {Scene} */ (from.parent), { from: idOf(from), areas: [], covers });
}

/**
 * A token's cover from the effect of a card; undefined where the effect did not get to it.
 * @param {SaveRecord} record as any user may have written it
 * @param {TokenDocument} token
 * @returns {Promise<SaveCover|undefined>} rejects with a Problem
 */
export async function coverOf({ from, areas, covers }, token) {
	const noted = covers.find(one => one.token === token.id);
	if (noted || !game.user.isGM) return noted;
	const scene = /** @type {Scene} */ (token.parent);
	const caster = scene.tokens.get(from ?? "");
	if (!areas.length) return caster && (await coversFrom(caster, [token], { purpose: "label" }))[0];
	const fields = /** @type {const} */ ({ ...withSettings(scene, { options: worldOptions() }), purpose: "label" });
	const answers = await Promise.all(areas.map(area => areaAnswerTo(areaRequest(scene, caster, area, fields))));
	return coversIn(together(answers)).find(one => one.token === token.id);
}

/** @param {() => boolean} isInPlay */
export function keepSaveCards(isInPlay) {
	on("dnd5e.postCreateUsageMessage", (activity, card) => {
		currentCard = card;
		if (isInPlay()) noteSingleTargets(activity, card).catch(Problem.from);
	});
	/** @param {Event} event */
	function noteButton({ target }) {
		const button = target instanceof Element ? target.closest('[data-action="placeTemplate"]') : null;
		const id = button?.closest("[data-message-id]")?.getAttribute("data-message-id");
		if (id) currentCard = game.messages.get(id);
	}
	addEventListener("click", noteButton, { capture: true });
	areaPlaced.listen(placement => void noteArea(placement).catch(Problem.from));
}
