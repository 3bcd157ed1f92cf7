/** The layer of the viewed scene's walls. A wall can be controlled only by a GM, and only while this layer is active. */

class DrawnWall {
	constructor(doc, layer) {
		this.document = doc;
		this.layer = layer;
	}
	get id() {
		return this.document.id;
	}
	control({ releaseOthers = true } = {}) {
		if (releaseOthers) this.layer.releaseAll();
		if (!this.layer.active || !game.user.isGM) return false;
		this.layer.controlledObjects.set(this.id, this);
		return true;
	}
}

export class WallsLayer {
	active = false;
	controlledObjects = new Map();

	get controlled() {
		return [...this.controlledObjects.values()];
	}
	get(id) {
		const doc = canvas.scene?.walls.get(id);
		return doc && new DrawnWall(doc, this);
	}
	/** The layer that was active lets go of what it controls. */
	activate() {
		this.active = true;
		canvas.tokens.controlled = [];
		return this;
	}
	releaseAll() {
		this.controlledObjects.clear();
	}
}
