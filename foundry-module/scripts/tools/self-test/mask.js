/**
 * Whether the vision mask cuts a picture in this browser. Squares are spread over the screen and drawn off it, and the pixels
 * are held against Foundry's own test of visibility. The user sees nothing of it.
 */
import { Picture, visionMask } from "../../display/picture.js";
import { faultOf } from "./verdicts.js";

const [COLUMNS, ROWS] = [32, 18];
/** Foundry blurs the edge of sight, so places within this many pixels of the screen from it are left out. */
const EDGE = 12;
const HALF_OPAQUE = 128;
const WHITE = { colour: "#ffffff", opacity: 1 };
// prettier-ignore
const SQUARE = [[-1, -1], [1, -1], [1, 1], [-1, 1]];

/**
 * The numbers of places in sight and out of it, and of those among them that came out wrong; or why there are none.
 * @typedef {{seen: number, unseen: number, leaked: number, lost: number} | {lacks: "fog"} | {fault: string}} MaskTrial
 */

/**
 * Places on the screen that are clearly in the user's sight, or clearly out of it.
 * @param {{width: number, height: number}} screen
 */
function samplePlaces({ width, height }) {
	const stage = /** @type {PIXI.Container} */ (canvas.stage);
	const visibility = /** @type {any} */ (canvas.visibility);
	const elevation = canvas.tokens?.controlled[0]?.document.elevation ?? 0;
	/** @type {(x: number, y: number) => boolean} */
	const isSeenAt = (x, y) => {
		const point = stage.toLocal({ x, y });
		return visibility.testVisibility({ x: point.x, y: point.y, elevation }, { tolerance: 0 });
	};
	return Array.from({ length: COLUMNS * ROWS }).flatMap((_, index) => {
		const x = Math.floor((((index % COLUMNS) + 0.5) * width) / COLUMNS);
		const y = Math.floor(((Math.floor(index / COLUMNS) + 0.5) * height) / ROWS);
		const isSeen = isSeenAt(x, y);
		const isClear = [-EDGE, EDGE].every(dx => [-EDGE, EDGE].every(dy => isSeenAt(x + dx, y + dy) === isSeen));
		return isClear ? { x, y, isSeen, cell: stage.toLocal({ x, y }) } : [];
	});
}

/**
 * @param {Scene} scene
 * @returns {MaskTrial}
 */
function drawAndCount(scene) {
	const app = /** @type {PIXI.Application} */ (canvas.app);
	app.render(); // a tab in the background draws no frames, and so has an old mask
	const { screen } = app.renderer;
	const places = samplePlaces(screen);
	const half = EDGE / 2 / /** @type {PIXI.Container} */ (canvas.stage).scale.x;
	const cells = places.map(({ cell }) => SQUARE.map(([x, y]) => ({ x: cell.x + x * half, y: cell.y + y * half })));
	const picture = new Picture({ patches: [{ sign: "", tint: WHITE, cells, borders: [] }] }, scene);
	const renderTexture = PIXI.RenderTexture.create({ width: screen.width, height: screen.height, resolution: 1 });
	try {
		if (game.user.isGM) picture.container.filters = [visionMask()]; // as a player's has by itself
		// The mask is in the screen's coordinates, so the picture has to keep the stage's transform.
		picture.container.updateTransform();
		app.renderer.render(picture.container, { renderTexture, skipUpdateTransform: true });
		const pixels = app.renderer.extract.pixels(renderTexture);
		const wrong = places.filter(
			({ x, y, isSeen }) => pixels[4 * (y * renderTexture.width + x) + 3] >= HALF_OPAQUE !== isSeen
		);
		const [seen, lost] = [places, wrong].map(some => some.filter(place => place.isSeen).length);
		return { seen, unseen: places.length - seen, leaked: wrong.length - lost, lost };
	} finally {
		picture.remove();
		renderTexture.destroy(true);
	}
}

/** @returns {MaskTrial} */
export function tryMask() {
	if (!canvas.ready || !canvas.scene || !canvas.visibility?.visible) return { lacks: "fog" };
	try {
		return drawAndCount(canvas.scene);
	} catch (error) {
		return { fault: faultOf(error) };
	}
}
