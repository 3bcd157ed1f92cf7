// What is drawn on the map, in Foundry and in the sandbox. Places and lengths are in the scene's pixels.

interface XY {
	x: number;
	y: number;
}

interface Rect extends XY {
	width: number;
	height: number;
}

interface Tint {
	colour: string;
	opacity: number;
}

/** The cells that look alike. */
interface Grade {
	sign: string;
	tint: Tint;
	/** Its sign is in the legend and under the pointer, and not on the map. */
	isUnsigned?: boolean;
	cells: XY[];
}

/** A grade's ground: the outlines of its cells, and the closed lines around its zones. */
interface Patch {
	sign: string;
	tint: Tint;
	cells: XY[][];
	borders: XY[][];
}

interface Sign extends XY {
	text: string;
	/** White by default. */
	colour?: string;
}

interface Ring extends XY {
	radius: number;
	colour: string;
}

interface Drawing {
	patches?: Patch[];
	dots?: XY[];
	rings?: Ring[];
	signs?: Sign[];
}
