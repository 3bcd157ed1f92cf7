/** A template or a region as what it stands for: who has made it, and which areas it has. */
import { withSettings } from "../attack/ask.js";
import { adapter } from "../foundry/adapter.js";
import { Problem } from "../foundry/problem.js";
import { setting } from "../foundry/settings.js";
import { actingToken, tokenOf } from "../foundry/tokens.js";
import { isEnabled } from "../scene/options.js";
import { statusesOf } from "../scene/statuses.js";
import { areaAnswerTo, areaRequest, together } from "./ask.js";
import { veilOf } from "./lists.js";
import { isTemplate, outlinesOf, pixelsPerUnit, stepFrom } from "./outlines.js";

/** Each is a request. */
const MOST_AREAS = 12;

/** @param {Area} area */
const isPointed = ({ shape }) => shape === "cone" || shape === "line" || shape === "cube";

/**
 * A token's centre, and half of its larger side, in pixels.
 * @param {TokenDocument} token
 */
export function spaceOf({ object, _source }) {
	return object ? { ...object.getCenterPoint(_source), radius: Math.max(object.w, object.h) / 2 } : undefined;
}

/**
 * Whether an area's origin is in a token's space, or within some pixels of it.
 * @param {Area} area
 * @param {TokenDocument|undefined} token
 */
export function startsAt({ x = NaN, y = NaN }, token, margin = 0) {
	const space = token && spaceOf(token);
	return space !== undefined && Math.max(Math.abs(x - space.x), Math.abs(y - space.y)) <= space.radius + margin;
}

/**
 * The token of the source's actor, or else the one that the user acts with.
 * @param {AreaSource} source
 */
function casterOf({ actor }) {
	try {
		return actor ? tokenOf(actor) : actingToken();
	} catch (error) {
		if (error instanceof Problem) return undefined;
		throw error;
	}
}

export class AreaEffect {
	/**
	 * None where the engine has no such shape.
	 * @type {Area[]}
	 */
	areas;
	/** @type {TokenDocument|undefined} */
	caster;

	/**
	 * The effect that a document stands for; undefined for a region of the map, and where the module is off.
	 * @param {AreaDocument} doc
	 */
	static of(doc) {
		const { scene } = canvas;
		if (!scene || doc.parent !== scene || !isEnabled(scene)) return undefined;
		const source = adapter.sourceOfArea?.(doc) ?? (isTemplate(doc) ? { names: [] } : undefined);
		return source && new AreaEffect(doc, scene, source);
	}

	/**
	 * @param {AreaDocument} doc
	 * @param {Scene} scene
	 * @param {AreaSource} source
	 */
	constructor(doc, scene, source) {
		this.scene = scene;
		this.source = source;
		this.id = doc.id ?? undefined;
		const caster = (this.caster = casterOf(source));
		const outlines = outlinesOf(doc, scene, caster && spaceOf(caster)).slice(0, MOST_AREAS);
		this.areas = outlines.map(outline => this.#atItsHeight(source.refine?.(outline, caster) ?? outline));
		// The engine has a cone spare its caster, and a token that happens to be selected is none.
		const isElsewhere = this.areas.some(area => isPointed(area) && !this.#startsAtCaster(area));
		if (isElsewhere && !source.actor && game.user.isGM) this.caster = undefined;
	}

	/** Whether it is aimed at a place. A cone or a line starts at the weapon. */
	get hasLandingPoint() {
		return this.areas.length > 0 && this.areas.every(({ shape }) => ["sphere", "cylinder", "cube"].includes(shape));
	}

	/** Whether it is smoke or darkness and nothing else. */
	get isHarmless() {
		return Boolean(veilOf(this.source)) && !this.source.affectsCreatures;
	}

	/** The same for two effects that get the same answer, while the scene stays as it is. */
	get key() {
		return JSON.stringify([this.areas, this.caster?.id, this.source.names]);
	}

	/**
	 * Whether an origin is at most a cell from the caster's space.
	 * @param {Area} area
	 */
	#startsAtCaster(area) {
		return startsAt(area, this.caster, this.scene.grid.size);
	}

	/**
	 * An area without an elevation is at its caster's. But one who flies aims at the ground.
	 * @param {Area} area
	 */
	#atItsHeight(area) {
		const isAtTheGround = this.caster && statusesOf(this.caster).includes("fly") && !this.#startsAtCaster(area);
		return isAtTheGround ? { elevation: 0, ...area } : area;
	}

	/**
	 * @param {Area} area
	 * @param {AreaFields} fields
	 */
	request(area, fields) {
		const { armament = { options: adapter.checkOptions?.() }, isThrown, names } = this.source;
		// A preview also asks whether a spell's range gets there.
		const isRated = this.hasLandingPoint && (isThrown || (fields.purpose === "label" && armament.weapon?.range));
		const all = {
			...withSettings(this.scene, { ...armament, weapon: isRated || fields.aim ? armament.weapon : undefined }),
			weaponName: names[0],
			...fields,
		};
		return areaRequest(this.scene, this.caster, { ...area, template: this.id }, all);
	}

	/**
	 * Ask who is in it.
	 * @param {AreaFields} fields
	 * @returns {Promise<AreaAnswer>} rejects with a Problem
	 */
	async ask(fields) {
		const answer = together(await Promise.all(this.areas.map(area => areaAnswerTo(this.request(area, fields)))));
		if (!this.source.ignoresCover) return answer;
		return { ...answer, caught: answer.caught.map(one => ({ ...one, saveBonus: 0 })) };
	}

	/**
	 * The area and the range with which to ask for the best places; undefined where there is nothing to choose.
	 * A cone or a line that starts at the caster is turned about the origin that it has.
	 * @returns {{area: Area, aim: {range?: number}}|undefined}
	 */
	get aiming() {
		const { x, y, ...area } = { ...this.areas[0], direction: undefined };
		if (!this.caster || area.shape === "emanation" || this.isHarmless) return undefined;
		if (area.shape === "cone" || area.shape === "line") {
			return { area: this.#startsAtCaster(this.areas[0]) ? { ...area, x, y } : area, aim: { range: 0 } };
		}
		return {
			area,
			aim: this.source.armament?.weapon ? {} : { range: setting("fieldRadius") * this.scene.grid.distance },
		};
	}

	/**
	 * Where the star for an aim goes: on a sphere's or a cube's centre, and at the far end of a cone or a line.
	 * @param {Aim} aim
	 */
	starFor(aim) {
		const [area] = this.areas;
		const share = area.shape === "cube" ? 0.5 : Number(isPointed(area));
		return stepFrom(aim, aim.direction, share * area.size * pixelsPerUnit(this.scene));
	}
}
