/** What a game system's own code for placing areas needs of the canvas. The stand-in's pointer drives it. */
import { MeasuredTemplate as TemplateDocument, Region } from "/page/area-documents.js";
import { DrawnArea, previews } from "/page/drawn-areas.js";
import { pointer } from "/page/placing.js";

/** dnd5e drops a move that comes within 20 ms of the last, and turns by 5° for each notch of the wheel. */
const [MILLISECONDS_BETWEEN_MOVES, NOTCH] = [21, 5];

/** A game system makes a document that is not stored with `new`, and names its scene in the second argument. */
const unstored = Kind =>
	function (source, { parent }) {
		return Kind.draft(source, parent);
	};

export const RegionDocument = unstored(Region);

const eventWith = fields => ({ stopPropagation() {}, preventDefault() {}, ...fields });

/** The pointer's events, as the stage and the canvas element give them to whoever listens there. */
function eventsFor(preview) {
	let lastMove = 0;
	return {
		point(position) {
			while (Date.now() - lastMove <= MILLISECONDS_BETWEEN_MOVES);
			canvas.stage.emit("mousemove", eventWith({ data: { getLocalPosition: () => position } }));
			lastMove = Date.now();
		},
		turn(degrees) {
			const notches = Math.round((degrees - preview.document.direction) / NOTCH);
			for (let notch = 0; notch < Math.abs(notches); notch++) canvas.app.view.onwheel(eventWith({ deltaY: notches }));
		},
		confirm: () => canvas.stage.emit("mouseup", eventWith()),
		cancel: () => canvas.app.view.oncontextmenu(eventWith()),
	};
}

function clearPreviews() {
	pointer.listener = null;
	for (const preview of previews) preview.destroy();
}

const layer = {
	activate() {
		canvas.activeLayer = this;
	},
};

const templates = {
	...layer,
	preview: {
		addChild(preview) {
			previews.add(preview);
			pointer.listener = eventsFor(preview);
		},
	},
	_onDragLeftCancel: clearPreviews,
	clearPreviewContainer: clearPreviews,

	/** To a square's corner, its centre or the middle of a side. */
	getSnappedPoint({ x, y }) {
		const { type, size } = canvas.grid;
		return type === 1 ? { x: x.toNearest(size / 2), y: y.toNearest(size / 2) } : { x, y };
	},
};

export class MeasuredTemplate extends DrawnArea {
	layer = templates;

	getSnappedPosition(position) {
		return templates.getSnappedPoint(position);
	}
}

/** A world that is `drawn` replaces the stage and the application with PixiJS's. */
export function addLayers() {
	const handlers = {};
	Object.assign(canvas.stage, {
		on: (event, handler) => (handlers[event] ??= new Set()).add(handler),
		off: (event, handler) => handlers[event]?.delete(handler),
		emit: (event, data) => [...(handlers[event] ?? [])].forEach(handler => handler(data)),
	});
	const isAt = (token, { x, y }) => token.x <= x && x < token.x + token.w && token.y <= y && y < token.y + token.h;
	Object.assign(canvas.tokens, layer, {
		quadtree: {
			getObjects: (place, { collisionTest }) =>
				new Set(canvas.tokens.placeables.filter(t => isAt(t, place) && collisionTest({ t }))),
		},
	});
	Object.assign(canvas, { templates, activeLayer: canvas.tokens, app: { view: {} } });
	Object.defineProperty(canvas, "dimensions", { get: () => canvas.grid });
	CONFIG.MeasuredTemplate.documentClass = unstored(TemplateDocument);
	PIXI.Rectangle = function (x, y) {
		Object.assign(this, { x, y });
	};
}
