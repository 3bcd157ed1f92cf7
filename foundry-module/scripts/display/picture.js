/** A field or an area on Foundry's canvas: one sprite for each cell, from one small image for each grade. */

/** @typedef {Omit<import("./grades.js").Grade, "outcomes">} Grade */

/** A cell's width in the image, from one side to the opposite one. The image has room for a hex's corners. */
const CELL = 108;
const IMAGE = 128;

/** @param {number} gridType Foundry's */
function outlineOf(gridType) {
	const corners = gridType > 1 ? 6 : 4;
	const firstCorner = gridType > 3 ? 0 : 0.5; // in steps; hex columns have a corner to the east
	const radius = (CELL / 2 - 2) / Math.cos(Math.PI / corners);
	const outline = new Path2D();
	for (let corner = 0; corner < corners; corner += 1) {
		const angle = (2 * Math.PI * (firstCorner + corner)) / corners;
		outline.lineTo(radius * Math.cos(angle), radius * Math.sin(angle));
	}
	outline.closePath();
	return outline;
}

/**
 * The image of one grade's cell. White on a black edge can be read on any ground.
 * @param {Grade} grade
 * @param {Path2D} outline
 */
function imageOf({ sign, colour, isBest }, outline) {
	const image = Object.assign(document.createElement("canvas"), { width: IMAGE, height: IMAGE });
	const pen = /** @type {CanvasRenderingContext2D} */ (image.getContext("2d", { willReadFrequently: true }));
	pen.translate(IMAGE / 2, IMAGE / 2);
	Object.assign(pen, { fillStyle: colour }).fill(outline);
	Object.assign(pen, { font: "bold 38px sans-serif", textAlign: "center", textBaseline: "middle", lineJoin: "round" });
	Object.assign(pen, { fillStyle: "#fff", strokeStyle: "#000", lineWidth: 6, globalAlpha: sign === "×" ? 0.4 : 0.9 });
	for (const [text, y] of /** @type {[string, number][]} */ (
		isBest
			? [
					["★", -18],
					[sign, 20],
				]
			: [[sign, 2]]
	)) {
		pen.strokeText(text, 0, y, CELL * 0.8);
		pen.fillText(text, 0, y, CELL * 0.8);
	}
	return image;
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
	 * @param {Grade[]} grades
	 * @param {Scene} scene
	 */
	constructor(grades, scene) {
		const { container } = this;
		Object.assign(container, { name: "dps-bridge-field", eventMode: "none" });
		if (!game.user.isGM) container.filters = [visionMask()];
		const outline = outlineOf(scene.grid.type);
		for (const grade of grades) {
			const texture = new PIXI.Texture(new PIXI.BaseTexture(imageOf(grade, outline)));
			this.#textures.push(texture);
			for (const { x, y } of grade.cells) {
				const sprite = container.addChild(Object.assign(new PIXI.Sprite(texture), { name: grade.sign }));
				sprite.anchor.set(0.5);
				sprite.scale.set(scene.grid.size / CELL);
				sprite.position.set(x, y);
			}
		}
		/** @type {PIXI.Container} */ (canvas.interface).addChildAt(container, 0);
	}

	/** Foundry may have destroyed the container already, along with its group's other children. */
	remove() {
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
	 * @param {Grade[]} grades
	 * @param {Scene} scene
	 */
	draw(grades, scene) {
		const content = JSON.stringify([scene.grid.type, scene.grid.size, grades]);
		if (content === this.#drawn?.content) return;
		try {
			this.erase();
			this.#drawn = { picture: new Picture(grades, scene), content };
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
