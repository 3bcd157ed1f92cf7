/** The viewed scene. Only its tokens and areas have drawn objects, and only it has light tests. */
import { Hooks, escaped } from "./core.js";
import { drawAreas, pictureOfAreas, previews } from "./drawn-areas.js";
import { WallsLayer } from "./walls.js";

export class DrawnToken {
	constructor(doc) {
		this.document = doc;
	}
	get id() {
		return this.document.id;
	}
	get actor() {
		return this.document.actor;
	}
	get scene() {
		return this.document.parent;
	}
	get name() {
		return this.document.name;
	}
	get x() {
		return this.document.x;
	}
	get y() {
		return this.document.y;
	}
	get w() {
		return this.document.width * canvas.scene.grid.size;
	}
	get h() {
		return this.document.height * canvas.scene.grid.size;
	}
	get center() {
		return this.getCenterPoint();
	}
	get isVisible() {
		if (this.document.hidden && !game.user.isGM) return false;
		const isOwnView = canvas.tokens.controlled.includes(this);
		return isOwnView || !canvas.visibility.visible || testVisibility(this.center, { object: this });
	}
	get visible() {
		return this.isVisible;
	}
	get isTargeted() {
		return game.user.targets.has(this);
	}
	getCenterPoint(position) {
		const { x, y, width, height } = this.document;
		return canvas.scene.grid.centre({ x, y, width, height, ...position });
	}

	setTarget(targeted = true, { releaseOthers = true } = {}) {
		if (releaseOthers)
			for (const other of game.user.targets) if (other !== this) other.setTarget(false, { releaseOthers: false });
		game.user.targets[targeted ? "add" : "delete"](this);
		canvas.draw();
		Hooks.callAll("targetToken", game.user, this, targeted);
	}

	/** To the nearest square; the stand-in does not snap on hexes. */
	getSnappedPosition({ x, y }) {
		const { type, size } = canvas.scene.grid;
		return type === 1 ? { x: Math.round(x / size) * size, y: Math.round(y / size) * size } : { x, y };
	}

	setHover(hover) {
		this.hover = hover;
		Hooks.callAll("hoverToken", this, hover);
	}

	/** A drag moves a clone, which is not snapped. Nothing is stored, and no hook of a document fires. */
	dragTo(position, waypoints = []) {
		const foundPath = [this.document.waypoint("walk"), ...waypoints, this.getSnappedPosition(position)];
		if (game.release.generation >= 14) this._plannedMovement = { [game.user.id]: { foundPath } };
		const preview = (this.preview ??= Object.assign(new DrawnToken(Object.create(this.document)), {
			isPreview: true,
			_original: this,
		}));
		Object.assign(preview.document, position);
		Hooks.callAll("refreshToken", preview, { refreshPosition: true });
	}

	endDrag() {
		Hooks.callAll("destroyToken", this.preview);
		this.preview = undefined;
	}

	control({ releaseOthers = true } = {}) {
		canvas.tokens.controlled = [...(releaseOthers ? [] : canvas.tokens.controlled), this];
		canvas.draw();
		Hooks.callAll("controlToken", this, true);
	}
}

const side = (a, b, p) => (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);

/** Full circles and plain walls only, at any height. */
function reaches(source, point) {
	const { scene } = canvas;
	const radius = Math.max(source.config.bright, source.config.dim);
	if (
		!radius ||
		Math.hypot(point.x - source.x, point.y - source.y) > (radius * scene.grid.size) / scene.grid.distance + source.body
	)
		return false;
	return !scene.walls.some(({ c, light, door, ds }) => {
		const [a, b] = [
			{ x: c[0], y: c[1] },
			{ x: c[2], y: c[3] },
		];
		return (
			light &&
			!(door && ds === 1) &&
			side(a, b, source) * side(a, b, point) < 0 &&
			side(source, point, a) * side(source, point, b) <= 0
		);
	});
}

export const sources = () =>
	[
		...canvas.scene.lights.map(light => ({ ...light, body: 0 })),
		...canvas.scene.tokens.map(token => ({
			...token.object.center,
			hidden: token.hidden,
			config: token.light,
			body: token.object.h / 2,
		})),
	].filter(source => !source.hidden);

/** Foundry 12 takes the elevation apart from the point, and later versions in it. */
const lightTest = test => (point, elevation) => {
	if (game.release.generation < 13 ? typeof elevation !== "number" : elevation !== undefined)
		throw new Error("wrong arguments for this version");
	return test({ elevation, ...point });
};

/** Regions of upright rectangles that override the darkness only. */
function darknessAt({ x, y, elevation }) {
	const holds = region =>
		(region.elevation.bottom ?? -Infinity) <= elevation &&
		elevation <= (region.elevation.top ?? Infinity) &&
		region.shapes.some(box => box.x <= x && x <= box.x + box.width && box.y <= y && y <= box.y + box.height);
	const levels = canvas.scene.regions.filter(holds).flatMap(region => region.behaviors.map(one => one.system.modifier));
	return levels.length ? Math.min(...levels) : canvas.scene.environment.darknessLevel;
}

/** Through the eyes of the selected token: a line past plain walls, to a point that is lit or within its range. */
function testVisibility(point, { object } = {}) {
	const viewer = canvas.tokens.controlled[0];
	if (!viewer?.document.sight.enabled) return game.user.isGM;
	const eye = { ...viewer.center, body: viewer.h / 2 };
	const within = range => reaches({ ...eye, config: { bright: 0, dim: range } }, point);
	const isLit = canvas.scene.environment.globalLight.enabled || sources().some(source => reaches(source, point));
	return !object?.document.hasStatusEffect("invisible") && within(isLit ? Infinity : viewer.document.sight.range);
}

const onScreen = ({ x, y }, view) => ({ x: (x - view.x) * view.scale, y: (y - view.y) * view.scale });

function placeStage() {
	const { x, y, scale } = canvas.view;
	canvas.stage.setTransform?.(-x * scale, -y * scale, scale, scale);
}

export const canvas = {
	scene: null,
	view: { x: 0, y: 0, scale: 0.4 },
	tokens: {
		controlled: [],
		get: id => canvas.scene?.tokens.get(id)?.object,
		get placeables() {
			return canvas.scene?.tokens.map(token => token.object) ?? [];
		},
	},
	walls: new WallsLayer(),
	get grid() {
		return canvas.scene?.grid ?? null;
	},
	get ready() {
		return Boolean(canvas.scene);
	},
	visibility: {
		testVisibility,
		/** Whether there is fog: here, while the selected token has vision. */
		get visible() {
			return Boolean(canvas.scene?.tokenVision && canvas.tokens.controlled[0]?.document.sight.enabled);
		},
	},
	effects: {
		getDarknessLevel: lightTest(darknessAt),
		testInsideLight: lightTest(
			point =>
				canvas.scene.environment.globalLight.enabled ||
				sources().some(source => !source.config.negative && reaches(source, point))
		),
		testInsideDarkness: lightTest(point => sources().some(source => source.config.negative && reaches(source, point))),
	},

	/** Always current, unlike `clientCoordinatesFromCanvas`, which uses the view of the last frame that was drawn. */
	stage: {
		toGlobal: point => onScreen(point, canvas.view),
		toLocal: ({ x, y }) => ({ x: x / canvas.view.scale + canvas.view.x, y: y / canvas.view.scale + canvas.view.y }),
	},
	clientCoordinatesFromCanvas: point => onScreen(point, canvas.drawnView ?? canvas.view),

	animatePan({ x, y, scale }) {
		canvas.view = { x: x - innerWidth / 2 / scale, y: y - innerHeight / 2 / scale, scale };
		placeStage();
		Hooks.callAll("canvasPan", canvas, { x, y, scale });
		canvas.draw();
	},

	show(scene) {
		if (canvas.scene) Hooks.callAll("canvasTearDown", canvas);
		for (const preview of previews) preview.destroy();
		canvas.clearGroups?.();
		placeStage();
		for (const token of canvas.scene?.tokens ?? []) token.object = null;
		game.user.targets.clear();
		canvas.tokens.controlled = [];
		canvas.walls.releaseAll();
		canvas.scene = scene;
		game.user.viewedScene = scene?.id ?? null;
		canvas.draw();
		if (scene) Hooks.callAll("canvasReady", canvas);
	},

	draw() {
		const { scene, view } = canvas;
		canvas.drawnView = view;
		drawAreas(scene);
		if (!scene) return;
		for (const token of scene.tokens) token.object ??= new DrawnToken(token);
		Hooks.callAll("sightRefresh", canvas.visibility);
		canvas.picture();
	},

	/** Only small scenes are pictured, so that drawing does not slow the tests. */
	picture() {
		const { scene, view } = canvas;
		if (!scene || scene.walls.size > 200) return;
		const glow = sources().map(
			({ x, y, config }) =>
				`<circle cx="${x}" cy="${y}" r="${Math.max(config.bright, config.dim) ? 40 : 0}" fill="#ffd166"/>`
		);
		const walls = scene.walls.map(
			({ c, door }) => `<path d="M${c}" stroke="${door ? "#58f" : "#ddd"}" stroke-width="8"/>`
		);
		const tokens = scene.tokens
			.filter(token => token.object.visible)
			.map(
				({ object: { center, h, isTargeted }, name }) =>
					`<circle cx="${center.x}" cy="${center.y}" r="${h / 2}" fill="${isTargeted ? "#a33" : "#456"}"/>
       <text x="${center.x}" y="${center.y + h}" fill="#eee" font-size="32" text-anchor="middle">${escaped(name)}</text>`
			);
		document.getElementById("board").innerHTML =
			`<g transform="scale(${view.scale}) translate(${-view.x} ${-view.y})">${[...pictureOfAreas(scene), ...glow, ...walls, ...tokens].join("")}</g>`;
	},
};
