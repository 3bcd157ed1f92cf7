/** Templates and regions on the viewed scene. Stored ones fire the same hooks of drawing as previews do. */
import { Hooks } from "./core.js";

export const previews = new Set();

export class DrawnArea {
	constructor(doc) {
		this.document = doc;
	}
	get id() {
		return this.document.id;
	}
	get scene() {
		return this.document.parent;
	}
	get visible() {
		const { hidden, isOwner, visibility } = this.document;
		return isOwner || (!hidden && (this.document.documentName !== "Region" || visibility === 2));
	}

	/** A template's `shape` is missing until the first refresh. */
	async draw() {
		await null;
		if (this.destroyed) return;
		Hooks.callAll(`draw${this.document.documentName}`, this);
		this.refresh();
	}

	refresh() {
		const { documentName, x, y } = this.document;
		if (documentName === "MeasuredTemplate") {
			this.shape = { contains: (dx, dy) => this.document.polygonsOnBoard.testPoint({ x: x + dx, y: y + dy }) };
		}
		if (previews.has(this)) canvas.picture();
		Hooks.callAll(`refresh${documentName}`, this, { refreshPosition: true, refreshShape: true });
	}

	destroy() {
		if (this.destroyed) return;
		this.destroyed = true;
		if (previews.delete(this)) canvas.picture();
		Hooks.callAll(`destroy${this.document.documentName}`, this);
	}
}

const drawn = new Set();
const storedAreas = scene => [...scene.regions, ...(game.release.generation < 14 ? scene.templates : [])];

/** Give each stored area of the viewed scene an object, and take it from all others. */
export function drawAreas(scene) {
	const wanted = new Set(scene ? storedAreas(scene) : []);
	for (const doc of drawn) {
		if (wanted.has(doc)) continue;
		drawn.delete(doc);
		doc.object.destroy();
		doc.object = null;
	}
	for (const doc of wanted) {
		if (drawn.has(doc)) continue;
		drawn.add(doc);
		(doc.object = new DrawnArea(doc)).draw();
	}
}

const pathOf = ({ points, children }) => `M${points}z${children.map(pathOf).join("")}`;

export const pictureOfAreas = scene =>
	[...[...drawn].map(doc => doc.object).filter(area => area.visible), ...previews]
		.filter(area => area.scene === scene)
		.map(({ id, document: doc }) => {
			const path = doc.polygonsOnBoard.children.map(pathOf).join("");
			const edge = `stroke="#aab" stroke-width="3" stroke-dasharray="${id ? 0 : 12}"`;
			return `<path class="${id ? "area" : "preview"}" d="${path}" fill="#aab3" fill-rule="evenodd" ${edge}/>`;
		});
