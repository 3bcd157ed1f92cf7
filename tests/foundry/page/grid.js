/** A scene's live grid. It measures gridless scenes, and squares with the diagonal rules 0 to 2. */
export class Grid {
	constructor({ grid, flags }) {
		Object.assign(this, grid);
		this.isGridless = grid.type === 0;
		this.isSquare = grid.type === 1;
		this.isHexagonal = grid.type > 1;
		if (this.isHexagonal && flags.core?.legacyHex) this.size *= Math.sqrt(3) / 2;
	}

	get diagonals() {
		return this.type === 1 || (this.isHexagonal && game.release.generation >= 13)
			? game.settings.get("core", "gridDiagonals")
			: undefined;
	}

	/** On hexes, it is right for tokens of one cell. */
	centre({ x, y, width, height }) {
		if (this.type > 3) width *= 2 / Math.sqrt(3);
		else if (this.isHexagonal) height *= 2 / Math.sqrt(3);
		return { x: x + (width * this.size) / 2, y: y + (height * this.size) / 2 };
	}

	/** As on a gridless scene. */
	getTranslatedPoint({ x, y }, degrees, distance) {
		const [angle, pixels] = [(degrees * Math.PI) / 180, (distance * this.size) / this.distance];
		return { x: x + pixels * Math.cos(angle), y: y + pixels * Math.sin(angle) };
	}

	/** Foundry 12 is two-dimensional. */
	measurePath([from, to]) {
		if (this.isHexagonal || this.diagonals > 2) throw new Error("the stand-in does not measure this grid");
		const rise = game.release.generation >= 13 && "elevation" in from ? to.elevation - from.elevation : 0;
		const offsets = [(to.x - from.x) / this.size, (to.y - from.y) / this.size, rise / this.distance];
		const [a, b, c] = offsets.map(Math.abs).sort((one, other) => other - one);
		const [flat, steep] = [
			[0, 0],
			[Math.SQRT2 - 1, Math.sqrt(3) - 1],
			[0.5, 0.75],
		][this.diagonals ?? 0];
		return { distance: this.distance * (this.type ? a + flat * (b - c) + steep * c : Math.hypot(a, b, c)) };
	}
}
