/** Templates and regions. Foundry 14 has templates only as a front for regions. */
import { polygonTree, shapeOfTemplate, shifted } from "./area-shapes.js";
import { Doc } from "./base-document.js";
import { Collection, Hooks, merge } from "./core.js";

const hasTemplates = () => game.release.generation < 14;

class AreaDoc extends Doc {
	object = null;

	/** One that is not stored, such as a preview's. It has no id. */
	static draft(source, scene) {
		const doc = new this(source, scene);
		doc.updateSource({ _id: null });
		return doc;
	}
}

export class MeasuredTemplate extends AreaDoc {
	static defaults = {
		t: "circle",
		x: 0,
		y: 0,
		elevation: 0,
		distance: 0,
		direction: 0,
		angle: 0,
		width: 0,
		hidden: false,
	};

	constructor({ user, ...source }, parent) {
		super({ author: user ?? game.user.id, ...source }, parent);
	}
	get documentName() {
		return "MeasuredTemplate";
	}
	get isOwner() {
		return game.user.isGM || this.author === game.user;
	}
	get polygonsOnBoard() {
		return polygonTree({ shapes: [shapeOfTemplate(this, this.parent.grid)] }, this.parent);
	}

	/** The place is in whole pixels, and the prepared `author` is a user. */
	prepare() {
		const { x, y, direction, author } = this._source;
		Object.assign(this._source, { x: Math.round(x), y: Math.round(y), direction: ((direction % 360) + 360) % 360 });
		super.prepare();
		this.author = game.users.get(author) ?? null;
	}

	async update(data, options) {
		if (!this.isOwner) throw new Error("lacks permission to update MeasuredTemplate");
		return super.update(data, options);
	}
	async delete() {
		if (!this.isOwner) throw new Error("lacks permission to delete MeasuredTemplate");
		return super.delete();
	}
}

const SHAPE_DEFAULTS = {
	circle: { gridBased: false },
	ellipse: { gridBased: false, rotation: 0 },
	cone: { gridBased: false, rotation: 0, curvature: "round" },
	line: { gridBased: false, rotation: 0 },
	rectangle: { gridBased: false, rotation: 0, anchorX: 0, anchorY: 0 },
	ring: { gridBased: false },
	emanation: { gridBased: false },
};

class RegionBehavior extends Doc {
	static defaults = { disabled: false };
}

export class Region extends AreaDoc {
	static embedded = { behaviors: RegionBehavior };

	static get defaults() {
		if (hasTemplates()) return { shapes: [], elevation: { bottom: null, top: null } };
		return {
			shapes: [],
			elevation: { bottom: null, top: null, topInclusive: false },
			levels: [],
			restriction: { enabled: false, type: "move", priority: 0 },
			attachment: { token: null },
			visibility: 4,
			hidden: false,
			highlightMode: "shapes",
			ownership: { default: 0 },
		};
	}
	get documentName() {
		return "Region";
	}
	get isOwner() {
		return game.user.isGM || (this.ownership?.[game.user.id] ?? this.ownership?.default) === 3;
	}

	/** A test may store the tree that it wants. */
	get polygonTree() {
		return this._source.polygonTree ?? polygonTree(this._source, this.parent);
	}
	set polygonTree(_stored) {}
	get polygonsOnBoard() {
		return this.polygonTree;
	}

	/** The prepared `attachment.token` is the token's document, and the stored one its id. */
	prepare() {
		if (hasTemplates()) return super.prepare();
		this._source.shapes = this._source.shapes.map(shape => ({ hole: false, ...SHAPE_DEFAULTS[shape.type], ...shape }));
		super.prepare();
		this.attachment.token = this.parent.tokens.get(this._source.attachment.token) ?? null;
	}
}

/** Whether one of the centres of a token's cells is in a tree of polygons. */
export function hasCellIn({ x, y, width, height }, tree, { size }) {
	const centres = cells =>
		Array.from({ length: Math.ceil(cells) }, (_, cell) => Math.min(cell + 0.5, cells - 0.25) * size);
	return centres(width).some(dx => centres(height).some(dy => tree.testPoint({ x: x + dx, y: y + dy })));
}

export function isInsideRegion({ _source: token, parent }, { elevation: { bottom, top }, polygonTree: tree }) {
	const isLevel = (bottom ?? -Infinity) <= token.elevation && token.elevation <= (top ?? Infinity);
	return isLevel && hasCellIn(token, tree, parent.grid);
}

/** The changes of the regions that follow a token, which has come from somewhere. */
export function followers({ id, parent, _source: to }, from) {
	const raised = height => (height === null ? null : height + to.elevation - from.elevation);
	if (["x", "y", "elevation"].every(key => to[key] === from[key])) return [];
	return parent.regions
		.filter(region => region._source.attachment?.token === id)
		.map(({ path, _source: { shapes, elevation } }) => ({
			path,
			data: {
				shapes: shapes.map(shape => shifted(shape, to.x - from.x, to.y - from.y, parent.grid)),
				elevation: { bottom: raised(elevation.bottom), top: raised(elevation.top) },
			},
		}));
}

const regionOfTemplate = ({ _source: template, parent }) => ({
	name: "Template",
	shapes: [shapeOfTemplate(template, parent.grid)],
	elevation: { bottom: template.elevation, top: null },
	visibility: template.hidden ? 3 : 2,
	flags: merge({ core: { MeasuredTemplate: true } }, template.flags),
});

/** Of the template's own fields, a front here has only the place and the flags. */
function frontOf(region) {
	const [{ x, y }] = region.shapes;
	const front = new MeasuredTemplate({ _id: region.id, x, y, flags: region.flags }, region.parent);
	return Object.assign(front, { delete: () => region.delete() });
}

/** Foundry 14's `scene.templates`. */
export function templateFronts(scene) {
	console.error("Scene#templates is deprecated");
	const regions = scene.regions.filter(region => region.getFlag("core", "MeasuredTemplate"));
	return new Collection(regions.map(region => [region.id, frontOf(region)]));
}

/** Resolves to the document, or to null if a handler of `preCreate…`, which fires on this client only, refuses. */
export async function createEmbedded(scene, name, data, options) {
	const kind = { MeasuredTemplate, Region }[name];
	if (!kind) return scene.add(name, data, options);
	const draft = kind.draft(data, scene);
	if (kind === MeasuredTemplate && !hasTemplates()) {
		const region = await createEmbedded(scene, "Region", regionOfTemplate(draft), options);
		return region && frontOf(region);
	}
	if (kind === Region && !game.user.isGM) {
		if (hasTemplates() || draft.behaviors.size || game.paused) throw new Error("lacks permission to create Region");
	}
	if (kind === Region && !hasTemplates()) draft.updateSource({ ownership: { [game.user.id]: 3 } });
	if (!Hooks.call(`preCreate${name}`, draft, data, options, game.user.id)) return null;
	return scene.add(name, { ...draft.toObject(), _id: options.keepId ? data._id : null }, options);
}

export function registerTemplateSettings() {
	const deprecated = !hasTemplates();
	game.settings.register("core", "coneTemplateType", { type: String, default: "round", deprecated });
	game.settings.register("core", "gridTemplates", { type: Boolean, default: false, deprecated });
}
