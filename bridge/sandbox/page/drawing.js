/** A drawing on the map, as the module has it on Foundry's canvas. */
import { path, svg } from "viewer/dom.js";

/** In cells. */
const [DOT, LETTERS] = [0.06, 0.45];

/** @param {XY[][]} lines */
const closed = lines =>
	lines.map(line => `M${line.map(({ x, y }) => [x.toFixed(1), y.toFixed(1)]).join(" ")}Z`).join("");

/**
 * @param {Drawing} drawing
 * @param {number} cell its size
 */
export function elementsOf({ patches = [], dots = [], rings = [], signs = [] }, cell) {
	/** @type {(element: SVGElement, style: object) => SVGElement} */
	const styled = (element, style) => Object.assign(element.style, style) && element;
	const grounds = patches.map(({ sign, tint, cells }) => {
		const ground = styled(path("zone", closed(cells)), { fill: tint.colour, fillOpacity: tint.opacity });
		ground.dataset.sign = sign;
		return ground;
	});
	// A line without length has round ends, and so is a dot.
	const dotted = path("dots", dots.map(({ x, y }) => `M${x},${y}h0`).join(""));
	return [
		...grounds,
		...patches.map(({ tint, borders }) => styled(path("border", closed(borders)), { stroke: tint.colour })),
		...(dots.length ? [styled(dotted, { strokeWidth: 2 * DOT * cell })] : []),
		...rings.map(({ x, y, radius, colour }) => styled(svg("circle", { cx: x, cy: y, r: radius }), { stroke: colour })),
		...signs.map(({ x, y, text, colour = "#fff" }) =>
			styled(svg("text", { class: "sign", x, y, "font-size": LETTERS * cell }, text), { fill: colour })
		),
	];
}
