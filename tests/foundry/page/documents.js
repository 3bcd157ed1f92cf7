/** Documents. Every client holds every scene whole, hidden tokens and secret doors included. */
import {
	MeasuredTemplate,
	Region,
	createEmbedded,
	followers,
	isInsideRegion,
	templateFronts,
} from "./area-documents.js";
import { COLLECTIONS, Doc } from "./base-document.js";
import { Collection, Hooks, merge } from "./core.js";
import { Grid } from "./grid.js";

const LIGHT = { bright: 0, dim: 0, angle: 360, negative: false, priority: 0, darkness: { min: 0, max: 1 } };
const SIGHT = { enabled: false, range: 0, angle: 360, visionMode: "basic" };

class Item extends Doc {
	get actor() {
		return this.parent;
	}
	prepare() {
		super.prepare();
		CONFIG.Item.prepare?.(this);
	}
}
class ActiveEffect extends Doc {}

class Actor extends Doc {
	static defaults = { system: {}, owners: [], statuses: [] };
	static embedded = { items: Item, effects: ActiveEffect };
	get uuid() {
		return `${this.token ? `${this.token.uuid}.` : ""}Actor.${this.id}`;
	}
	get path() {
		return [...(this.token?.path ?? []), ["Actor", this.id]];
	}
	get itemTypes() {
		return Object.fromEntries(
			["trait", "feat", "weapon"].map(type => [type, this.items.filter(item => item.type === type)])
		);
	}
	prepare() {
		super.prepare();
		this.statuses = new Set(this._source.statuses);
		CONFIG.Actor.prepare?.(this);
	}
	get isOwner() {
		return this.testUserPermission(game.user);
	}
	testUserPermission(user) {
		return user.isGM || this.owners.includes(user.id);
	}
	getActiveTokens() {
		return canvas.scene?.tokens.filter(token => token.actor === this).map(token => token.object) ?? [];
	}
}

/** A real game system brings a class of its own. */
const makeActor = (source, token) =>
	CONFIG.Actor.documentClass
		? new CONFIG.Actor.documentClass(structuredClone(source), { parent: token })
		: Object.assign(new Actor(source), token && { isToken: true, token });

/** An actor's source under an unlinked token's own changes. An item that the token has changed is its own as a whole. */
function withDelta(base, { items = [], ...changes } = {}) {
	const byId = new Map([...(base.items ?? []), ...items].map(item => [item._id, item]));
	return { ...merge(structuredClone(base), changes), items: [...byId.values()].filter(item => !item._tombstone) };
}

/** A change of an unlinked token's actor goes into that token's `delta`. One of a base actor shows through in its tokens. */
function keepDeltas(verb, doc, data) {
	const actor = doc.documentName === "Item" ? doc.parent : doc;
	if (!(actor instanceof Actor)) return;
	if (actor.token) {
		const delta = (actor.token._source.delta ??= {});
		if (doc === actor) return void merge(delta, data);
		const item = verb === "delete" ? { _id: doc.id, _tombstone: true } : doc.toObject();
		delta.items = [...(delta.items ?? []).filter(({ _id }) => _id !== doc.id), item];
		return;
	}
	for (const { ownActor, _source } of game.scenes.map(scene => [...scene.tokens]).flat()) {
		if (ownActor?.id !== actor.id) continue;
		const { items, ...fields } = withDelta(actor._source, _source.delta);
		delete fields.effects;
		ownActor.apply(doc === actor ? fields : { items });
	}
}

class Token extends Doc {
	static defaults = {
		elevation: 0,
		width: 1,
		height: 1,
		rotation: 0,
		hidden: false,
		disposition: -1,
		displayName: 0,
		texture: { src: "token.svg" },
		sight: SIGHT,
		light: LIGHT,
	};
	object = null;

	constructor(source, parent) {
		super(source, parent);
		if (game.release.generation < 13) this._source.hexagonalShape ??= 0;
		else {
			this._source.shape ??= 4;
			this.getCenterPoint = data => parent.grid.centre(data ?? this);
			this.testInsideRegion = region => isInsideRegion(this, region);
			this.movementHistory = [];
			this.measureMovementPath = waypoints => {
				const segments = waypoints.slice(1).map((to, leg) => parent.grid.measurePath([waypoints[leg], to]));
				return { segments, distance: segments.reduce((sum, { distance }) => sum + distance, 0) };
			};
		}
	}

	/** An unlinked token has an actor of its own, with the id of the one that it was made from. */
	get actor() {
		const base = game.actors.get(this.actorId) ?? null;
		if (!base || this.actorLink !== false) return base;
		return (this.ownActor ??= makeActor(withDelta(base._source, this._source.delta), this));
	}
	get isOwner() {
		return this.testUserPermission(game.user);
	}
	testUserPermission(user) {
		return this.actor?.testUserPermission(user) ?? user.isGM;
	}
	hasStatusEffect(status) {
		return this.actor?.statuses.has(status) ?? false;
	}

	/** An active effect changes the document's light and senses, and neither its source nor any token hook shows it. */
	applyEffects() {
		const { light, sight, detectionModes: stored = [] } = structuredClone(this._source);
		const keyed = modes => Object.fromEntries(modes.map(({ id, ...mode }) => [id, mode]));
		const modes = Array.isArray(stored) ? keyed(stored) : stored;
		for (const effect of this.actor?.effects ?? []) {
			merge(light, effect.light ?? {});
			merge(sight, effect.sight ?? {});
			merge(modes, keyed(effect.detectionModes ?? []));
		}
		sight.range ??= Infinity;
		modes.lightPerception ??= {};
		modes.basicSight ??= { range: sight.range };
		const list = Object.entries(modes).map(([id, { enabled = true, range }]) => ({
			id,
			enabled,
			range: range ?? Infinity,
		}));
		Object.assign(this, { light, sight, detectionModes: game.release.generation < 14 ? list : keyed(list) });
	}

	prepare() {
		super.prepare();
		this.applyEffects();
	}

	waypoint(action) {
		const { x, y, elevation } = this._source;
		return { x, y, elevation, action };
	}

	/** From 13 on, the moves of a started combat's combatants are recorded. */
	record(origin, destination) {
		const isFighting = game.combats.some(combat => combat.started && combat.turns.some(one => one.token === this));
		if (isFighting) this.movementHistory?.push(...(this.movementHistory.length ? [] : [origin]), destination);
	}

	/** The document keeps its old place while it is animated; only `_source` has the destination. */
	apply(changed, { action = "walk" } = {}) {
		const { x, y, elevation, rotation, width, height } = this;
		const origin = this.waypoint(action);
		super.apply(changed);
		if (["x", "y", "elevation"].some(key => key in changed)) this.record(origin, this.waypoint(action));
		if (!this.object) return;
		Object.assign(this, { x, y, elevation, rotation, width, height });
	}

	/** An animation lasts until a test ends it, so that no test races with it. */
	endAnimation() {
		this.prepare();
		canvas.draw();
		Hooks.callAll("refreshToken", this.object);
	}
}

class Wall extends Doc {
	static defaults = {
		light: 20,
		sight: 20,
		move: 20,
		dir: 0,
		door: 0,
		ds: 0,
		threshold: { light: null, sight: null, attenuation: false },
	};
}
class AmbientLight extends Doc {
	static defaults = { elevation: 0, rotation: 0, walls: true, hidden: false, config: LIGHT };
}
class Level extends Doc {}
class Tile extends Doc {}

class Scene extends Doc {
	static defaults = {
		width: 4000,
		height: 3000,
		padding: 0.25,
		tokenVision: true,
		environment: { darknessLevel: 0, globalLight: { enabled: false, bright: false, darkness: { min: 0, max: 1 } } },
	};
	static embedded = { tokens: Token, walls: Wall, lights: AmbientLight, regions: Region, tiles: Tile };

	/** Foundry migrates a scene of version 10 or 11 when it is imported. */
	constructor({ darkness, globalLight, globalLightThreshold, ...source }) {
		source.environment ??= {
			darknessLevel: darkness,
			globalLight: { enabled: globalLight, darkness: { max: globalLightThreshold ?? 1 } },
		};
		if (game.release.generation >= 14) delete source.templates; // Foundry makes regions of them, and no test has any
		super(source);
		if (game.release.generation < 14) return;
		// In 14 the background belongs to a level, and the scene's field is a shim that warns.
		Object.defineProperty(this._source, "background", {
			enumerable: false,
			get: () => console.error("Scene#background is deprecated"),
		});
		Object.defineProperty(this, "templates", { get: () => templateFronts(this) });
	}

	async view() {
		canvas.show(this);
	}

	async createEmbeddedDocuments(name, sources, options = {}) {
		return (await Promise.all(sources.map(source => createEmbedded(this, name, source, options)))).filter(Boolean);
	}
	updateEmbeddedDocuments(name, changes, options) {
		return Promise.all(changes.map(change => this.getEmbeddedDocument(name, change._id).update(change, options)));
	}
	deleteEmbeddedDocuments(name, ids) {
		return Promise.all(ids.map(id => this.getEmbeddedDocument(name, id).delete()));
	}

	/** A game system may change the prepared fields. The map keeps the place that the stored grid gives it. */
	prepare() {
		super.prepare();
		const stored = new Grid(this._source);
		const shift = game.release.generation < 14 ? this.background : { offsetX: this.shiftX, offsetY: this.shiftY };
		const margin = side => Math.ceil(this.padding * side * (1 / stored.size)) * stored.size; // roughly so on hexes
		this.dimensions = {
			sceneX: margin(this.width) - (shift?.offsetX ?? 0),
			sceneY: margin(this.height) - (shift?.offsetY ?? 0),
		};
		CONFIG.Scene.prepare?.(this);
		this.grid = new Grid(this);
		if (game.release.generation >= 14) this.gridlessGrid = new Grid({ grid: { ...this.grid, type: 0 } });
	}
}

class Combatant extends Doc {
	get token() {
		return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
	}
	get isDefeated() {
		return Boolean(this.defeated || this.token?.hasStatusEffect("dead"));
	}

	/** A player may change a few fields of their own combatant. */
	async update(data) {
		const isAllowed =
			this.token.isOwner && Object.keys(data).every(key => ["initiative", "flags", "defeated"].includes(key));
		if (!game.user.isGM && !isAllowed) throw new Error("lacks permission to update Combatant");
		return super.update(data);
	}
}

/** Every client keeps the state before the last update as `previous`. */
class Combat extends Doc {
	static defaults = { round: 0, turn: null };
	static embedded = { combatants: Combatant };

	get turns() {
		return [...this.combatants].sort((a, b) => b.initiative - a.initiative);
	}
	get started() {
		return this.round > 0;
	}
	apply(changed) {
		this.previous = { round: this.round, turn: this.turn, combatantId: this.turns[this.turn]?.id ?? null };
		super.apply(changed);
		const { token } = this.turns[this.turn] ?? {};
		// A history is cleared when its token's own turn starts.
		if (token?.movementHistory?.splice(0).length) Hooks.callAll("recordToken", token);
	}
	nextRound() {
		return this.update({ round: this.round + 1, turn: 0 });
	}
	nextTurn() {
		return this.turn + 1 < this.turns.length ? this.update({ turn: this.turn + 1 }) : this.nextRound();
	}
	previousTurn() {
		return this.update(this.turn ? { turn: this.turn - 1 } : { round: this.round - 1, turn: this.turns.length - 1 });
	}
}

export function loadWorld({ actors, scenes, combats }) {
	if (game.release.generation >= 14) Scene.embedded.levels = Level;
	else Scene.embedded.templates = MeasuredTemplate;
	game.items = new Collection();
	game.actors = new Collection(actors.map(source => [source._id, makeActor(source)]));
	game.scenes = new Collection(scenes.map(source => [source._id, new Scene(source)]));
	game.combats = new Collection(combats.map(source => [source._id, new Combat(source)]));
}

/** The document at the end of a list of [kind, id], if there is one. */
export const documentAt = path =>
	path.reduce(
		(holder, [name, id]) => (holder instanceof Token ? holder.actor : holder?.[COLLECTIONS[name]]?.get(id)),
		game
	);

/** An activity is no document of its own, but has a UUID below its item's. */
export function fromUuidSync(uuid) {
	const path = [...(uuid ?? "").matchAll(/(\w+)\.([^.]+)/g)].map(([, name, id]) => [name, id]);
	const [name, id] = path.at(-1) ?? [];
	if (name === "Activity") return documentAt(path.slice(0, -1))?.system.activities?.get(id) ?? null;
	return (name && documentAt(path)) || null;
}

/** Apply a change that the server has broadcast, and fire its hook. */
export function modify({ verb, path, data, options = {}, sender }) {
	const parent = documentAt(path.slice(0, -1));
	const [name, id] = path.at(-1);
	const members = parent[COLLECTIONS[name]];
	if (verb === "create") {
		const source = { ...data, _id: id };
		members.set(
			id,
			parent === game ? new CONFIG[name].documentClass(source) : parent.makeEmbedded(COLLECTIONS[name], source)
		);
	}
	const doc = documentAt(path);
	const from = name === "Token" && verb === "update" && doc.waypoint();
	if (verb === "update") doc.apply(data, options);
	if (verb === "delete") members.delete(id);
	if (members && parent !== game) parent._source[COLLECTIONS[name]] = members.map(member => member._source);
	keepDeltas(verb, doc, data);
	parent.onEmbeddedChange?.();
	if (name === "ActiveEffect") for (const scene of game.scenes) for (const token of scene.tokens) token.applyEffects();
	canvas.draw();
	Hooks.callAll(verb + name, doc, ...(verb === "update" ? [merge({}, data)] : []), options, sender);
	if (from && game.release.generation >= 13 && ["x", "y", "elevation"].some(key => key in data)) {
		const { waypoints = [], action = "walk", method = "api" } = options;
		const passed = { waypoints: [...waypoints.map(place => ({ action, ...place })), doc.waypoint(action)] };
		Hooks.callAll("moveToken", doc, { origin: from, destination: doc.waypoint(), method, passed }, options);
	}
	if (verb === "update") doc.object?.refresh?.();
	if (from) for (const change of followers(doc, from)) modify({ ...change, verb, sender });
	return doc;
}
