/** Draws what does not move: the ground in its light, regions, walls and lamps. Each fill is a level of light. */
import { byId, classes, filled, path, svg, whenChanged } from "viewer/dom.js";

export const drawGround = whenChanged((/** @type {Ground} */ { box: [x, y, right, bottom], grid, cell }) => {
	const [width, height] = [right - x, bottom - y];
	for (const id of ["grid", "background"]) filled(byId(id), { x, y, width, height });
	const margin = 2 * Math.max(width, height); // tokens and lamps may stand off the map
	for (const id of ["ground", "lit-ground", "off-the-map"]) {
		filled(byId(id), { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin });
	}
	filled(byId("cells"), { width: grid?.size[0] ?? 0, height: grid?.size[1] ?? 0 });
	byId("cell-lines").setAttribute("d", grid?.path ?? "");
	byId("handles").style.setProperty("--cell", `${cell}px`);
});

/** @param {Layers} layers */
export const outlineOf = layers => layers.map(([line]) => line).join("");

const drawRegions = whenChanged((/** @type {ShownRegion[]} */ regions) => {
	for (const id of ["masks", "shades", "lit-shades", "regions"]) byId(id).replaceChildren();
	for (const [place, { title, kinds, layers, levels }] of regions.entries()) {
		// A region with holes is painted through a mask, in which its layers fill and erase in order.
		const mask = layers.some(([, erases]) => erases) && `mask${place}`;
		const strokes = () => layers.map(([line, erases]) => path(erases ? "erases" : "fills", line));
		if (mask) byId("masks").append(svg("mask", { id: mask }, ...strokes()));
		const inside = outlineOf(layers.filter(([, erases]) => !erases));
		/** @param {string} kind */
		const area = kind => filled(path(`area ${kind}`, inside), { mask: mask && `url(#${mask})` });
		if (levels) {
			byId("shades").append(area(levels.unlit));
			byId("lit-shades").append(area(`lit ${levels.dimlyLit}`));
		}
		const border = filled(path("region", outlineOf(layers)), {}, [svg("title", {}, title)]);
		byId("regions").append(...kinds.map(area), border);
	}
});

const drawLights = whenChanged((/** @type {FloorPicture["lights"]} */ lights) => {
	for (const [id, kind] of /** @type {const} */ ([
		["dim", ""],
		["bright", "lit bright"],
		["darkness", "darkness-source"],
	])) {
		byId(id).replaceChildren(...lights.flatMap(light => (light[id] ? path(kind, light[id]) : [])));
	}
	byId("dimly-lit").classList.toggle("absent", !byId("dim").childElementCount);
});

const drawWalls = whenChanged((/** @type {FloorPicture["walls"]} */ walls) => {
	byId("walls").replaceChildren(...Object.entries(walls).map(([kind, line]) => path(kind, line)));
});

const drawLamps = whenChanged((/** @type {ShownLamp[]} */ lamps) => {
	byId("lamps").replaceChildren(
		...lamps.map(({ id, name, x, y, isOn }) =>
			svg(
				"circle",
				{ class: classes({ lamp: true, off: !isOn }), "data-id": id, cx: x, cy: y, r: 12 },
				svg("title", {}, isOn ? name : `${name} (off)`)
			)
		)
	);
});

/** @param {FloorPicture} picture */
export function drawFloor({ levels, regions, lights, walls, lamps }) {
	byId("ground").setAttribute("class", levels.unlit);
	byId("lit-ground").setAttribute("class", `lit ${levels.dimlyLit}`);
	drawRegions(regions);
	drawLights(lights);
	drawWalls(walls);
	drawLamps(lamps);
}
