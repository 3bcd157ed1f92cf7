/** A drawing on Foundry's canvas. Each line and sign has a dark edge, so that it can be read on any ground. */
import { drawnTokens } from "../foundry/drawn.js";
import { keepOffSigns } from "./floats.js";

/** In cells. */
const [LINE, EDGE, DOT, LETTERS] = [0.035, 0.03, 0.05, 0.42];
/** A sign's letters in its image, in pixels. */
const IMAGE_LETTERS = 64;
/** Fainter ground than this has a thinner border. */
const FAINT = 0.1;

/** @param {Sign} sign */
function imageOf({ text, colour = "#fff" }) {
	const image = document.createElement("canvas");
	const pen = /** @type {CanvasRenderingContext2D} */ (image.getContext("2d", { willReadFrequently: true }));
	const font = (pen.font = `bold ${IMAGE_LETTERS}px sans-serif`);
	Object.assign(image, { width: Math.ceil(pen.measureText(text).width) + 24, height: 1.5 * IMAGE_LETTERS });
	Object.assign(pen, { font, textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: 14 });
	Object.assign(pen, { fillStyle: colour, strokeStyle: "#000" });
	pen.strokeText(text, image.width / 2, image.height / 2);
	pen.fillText(text, image.width / 2, image.height / 2);
	return image;
}

/** @param {string} colour such as "#ff8800" */
const asNumber = colour => parseInt(colour.slice(1), 16);

/**
 * @param {Drawing} drawing
 * @param {number} cell its size
 */
function shapesOf({ patches = [], dots = [], rings = [] }, cell) {
	const shapes = new PIXI.Graphics();
	for (const { tint, cells } of patches) {
		shapes.beginFill(asNumber(tint.colour), tint.opacity);
		for (const outline of cells) shapes.drawPolygon(outline);
		shapes.endFill();
	}
	for (const isEdge of [true, false]) {
		/** @type {(colour: string, width: number, alpha: number) => void} */
		const takePen = (colour, width, alpha) =>
			void shapes.lineStyle(
				cell * (isEdge ? width + EDGE : width),
				isEdge ? 0 : asNumber(colour),
				isEdge ? alpha / 2 : alpha
			);
		for (const { tint, borders } of patches) {
			takePen(tint.colour, tint.opacity < FAINT ? 0.7 * LINE : LINE, 0.9);
			for (const border of borders) shapes.drawPolygon(border);
		}
		for (const { x, y, radius, colour } of rings) {
			takePen(colour, 2 * LINE, 1);
			shapes.drawCircle(x, y, radius);
		}
	}
	shapes.lineStyle((cell * EDGE) / 2, 0, 0.6).beginFill(0xffffff, 0.8);
	for (const { x, y } of dots) shapes.drawCircle(x, y, cell * DOT);
	return shapes.endFill();
}

/** In Foundry 12, it is a class of the global scope, and so no property of `globalThis`. */
/* global VisionMaskFilter */

/** A filter that lets through only what the user's tokens see at present. */
export const visionMask = () =>
	(game.release.generation < 13 ? VisionMaskFilter : foundry.canvas.rendering.filters.VisionMaskFilter).create();

export class Picture {
	container = new PIXI.Container();
	/** @type {PIXI.Texture[]} */
	#textures = [];

	/**
	 * Draws it, in the group that darkness and fog do not cover.
	 * @param {Drawing} drawing
	 * @param {Scene} scene
	 */
	constructor(drawing, scene) {
		const { container } = this;
		Object.assign(container, { name: "dps-bridge-field", eventMode: "none" });
		if (!game.user.isGM) container.filters = [visionMask()];
		container.addChild(shapesOf(drawing, scene.grid.size));
		const spaces = (drawing.signs ?? []).map(sign => this.#write(sign, scene.grid.size * LETTERS));
		/** @type {PIXI.Container} */ (canvas.interface).addChildAt(container, 0);
		keepOffSigns(this, spaces);
	}

	/**
	 * @param {Sign} sign
	 * @param {number} height of its letters
	 * @returns {Rect} the space that they take
	 */
	#write(sign, height) {
		const texture = new PIXI.Texture(new PIXI.BaseTexture(imageOf(sign)));
		this.#textures.push(texture);
		const sprite = this.container.addChild(Object.assign(new PIXI.Sprite(texture), { name: sign.text }));
		sprite.anchor.set(0.5);
		sprite.scale.set(height / IMAGE_LETTERS);
		sprite.position.set(sign.x, sign.y);
		return { x: sign.x - sprite.width / 2, y: sign.y - height / 2, width: sprite.width, height };
	}

	/** Foundry may have destroyed the container already, along with its group's other children. */
	remove() {
		keepOffSigns(this, []);
		if (!this.container.destroyed) this.container.destroy({ children: true });
		for (const texture of this.#textures) texture.destroy(true);
	}
}

/** Holds one picture on the canvas, and draws it anew only when it is to show something else. */
export class PictureHolder {
	/** @type {{picture: Picture, content: string}|undefined} */
	#drawn;
	#hasFailed = false;
	#look;
	#onFirstFailure;

	/**
	 * @param {(error: unknown) => void} onFirstFailure later failures pass in silence
	 * @param {{name?: string, zIndex?: number}} [look] of the picture's container
	 */
	constructor(onFirstFailure, look = {}) {
		this.#onFirstFailure = onFirstFailure;
		this.#look = look;
	}

	/**
	 * @param {Drawing} drawing
	 * @param {Scene} scene
	 */
	draw(drawing, scene) {
		const content = JSON.stringify([scene.grid.size, drawing]);
		if (content === this.#drawn?.content) return;
		try {
			this.erase();
			this.#drawn = { picture: new Picture(drawing, scene), content };
			Object.assign(this.#drawn.picture.container, this.#look);
		} catch (error) {
			if (!this.#hasFailed) this.#onFirstFailure(error);
			this.#hasFailed = true;
		}
	}

	erase() {
		this.#drawn?.picture.remove();
		this.#drawn = undefined;
	}
}

/**
 * Where a token is, or is going.
 * @param {TokenDocument} token
 * @returns {Rect}
 */
export const boxOf = ({ _source: { x, y }, object }) => ({ x, y, width: object?.w ?? 0, height: object?.h ?? 0 });

/** The boxes of the tokens that a picture is to leave clear. */
export const tokenBoxes = () => drawnTokens().map(boxOf);

/** @param {Rect} box */
export const centreOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/**
 * @param {TokenDocument} token
 * @param {string} colour
 * @returns {Ring}
 */
export function ringAround(token, colour) {
	const box = boxOf(token);
	return { ...centreOf(box), radius: 0.52 * Math.max(box.width, box.height), colour };
}
