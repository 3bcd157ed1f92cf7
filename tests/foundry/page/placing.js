/** Placing a template or a region with the pointer. A preview has no id, and fires no hook of a document. */
import { MeasuredTemplate, Region } from "./area-documents.js";
import { originOf, shifted } from "./area-shapes.js";
import { DrawnArea, previews } from "./drawn-areas.js";

/** `listener` is whoever follows the pointer now. It has `point`, `turn`, `confirm` and `cancel`. */
export const pointer = { listener: null };

function movedTo(doc, { x, y }) {
	if (doc instanceof MeasuredTemplate) return { x, y };
	const { grid } = doc.parent;
	const from = originOf(doc.shapes[0], grid);
	return { shapes: doc.shapes.map(shape => shifted(shape, x - from.x, y - from.y, grid)) };
}

const turnedTo = (doc, rotation) =>
	doc instanceof MeasuredTemplate
		? { direction: rotation }
		: { shapes: doc.shapes.map(shape => ("rotation" in shape ? { ...shape, rotation } : shape)) };

/** Let a preview follow the pointer. Resolves to whether it was confirmed; it is then still there. */
function follow(preview, { allowRotation = true, onMove, onChange, preConfirm } = {}) {
	pointer.listener?.cancel();
	const doc = preview.document;
	const told = more => ({ preview, document: doc, shape: doc.shapes?.[0], ...more });
	function change(changes) {
		doc.updateSource(changes);
		preview.refresh();
		onChange?.(told());
	}
	previews.add(preview);
	preview.draw();
	return new Promise(resolve => {
		function end(isConfirmed) {
			pointer.listener = null;
			resolve(isConfirmed);
		}
		pointer.listener = {
			point: position => onMove?.(told({ position })) !== false && change(movedTo(doc, position)),
			turn: degrees => allowRotation && change(turnedTo(doc, degrees)),
			confirm: () => preConfirm?.(told()) !== false && end(true),
			cancel: () => end(false),
		};
	});
}

const store = async doc => (await doc.parent.createEmbeddedDocuments(doc.documentName, [doc.toObject()]))[0] ?? null;

/** As game systems do it: the preview is gone before the document comes. Resolves to that, or to null. */
async function place(doc, { create = true, attachToToken, ...options } = {}) {
	const preview = new DrawnArea(doc);
	const isConfirmed = await follow(preview, options);
	preview.destroy();
	if (!isConfirmed) return null;
	if (attachToToken) {
		const { x, y } = originOf(doc.shapes[0], canvas.grid);
		const below = canvas.tokens.placeables.find(
			token => token.x <= x && x < token.x + token.w && token.y <= y && y < token.y + token.h
		);
		doc.updateSource({ "attachment.token": below?.id ?? null });
	}
	return create ? store(doc) : doc;
}

export const placeTemplate = data => place(MeasuredTemplate.draft(data, canvas.scene));
export const placeRegion = (data, options) => place(Region.draft(data, canvas.scene), options);

/** On Foundry 14, a template that is drawn by hand is a region that walls cut and all see, with no flag to mark it. */
const HAND_DRAWN = { name: "Template", restriction: { enabled: true, type: "move" }, visibility: 2 };

/** The preview stays until the document is there. */
async function drawByHand(data) {
	const { scene } = canvas;
	const preview = new DrawnArea(
		game.release.generation < 14 ? MeasuredTemplate.draft(data, scene) : Region.draft({ ...HAND_DRAWN, ...data }, scene)
	);
	try {
		if (await follow(preview)) await store(preview.document);
	} finally {
		preview.destroy();
	}
}

function listener() {
	if (!pointer.listener) throw new Error("nothing is being placed");
	return pointer.listener;
}

/** For tests. None waits for a document, and none snaps to the grid. `turn` takes the direction to end in. */
export const placingControls = {
	beginPlacing: data => void drawByHand(data),
	isPlacing: () => Boolean(pointer.listener),
	point: position => void listener().point(position),
	turn: degrees => void listener().turn(degrees),
	confirmPlacing: () => void listener().confirm(),
	cancelPlacing: () => void listener().cancel(),
};
