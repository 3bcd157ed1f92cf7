/** How Twodsix places an item's area. Its own targeting knows no walls, and takes hidden tokens too. */
import { hasCellIn } from "./area-documents.js";
import { shapeOfTemplate } from "./area-shapes.js";
import { placeTemplate } from "./placing.js";

const FIGURES = {
	radius: "circle",
	sphere: "circle",
	cylinder: "circle",
	cone: "cone",
	square: "rect",
	cube: "rect",
	line: "ray",
	wall: "ray",
};

const hasArea = item => (item?.system.target?.type ?? "none") !== "none";

async function asTemplate(template) {
	const { t, distance } = template;
	const square = t === "rect" && { distance: distance * Math.SQRT2, width: distance, direction: 45 };
	const doc = await placeTemplate({ ...template, ...(t === "cone" && { angle: 53.13 }), ...square });
	return doc && (token => hasCellIn({ ...token._source, height: token.width }, doc.polygonsOnBoard, canvas.grid));
}

/** Cones are of 90°, a square has no second side, and the region goes from elevation 0 up. */
async function asRegion(template) {
	const shape = { ...shapeOfTemplate({ ...template, angle: 90 }, canvas.grid), gridBased: false };
	const doc = await canvas.regions.placeRegion(
		{
			name: "Area",
			shapes: [{ ...shape, ...(shape.curvature && { curvature: "round" }) }],
			elevation: { bottom: 0, top: null },
			visibility: 2,
			flags: { ...template.flags, core: { MeasuredTemplate: true } },
		},
		{ create: true }
	);
	return doc && (token => token.testInsideRegion(doc));
}

/** Resolves to whether the item has an area, even if placing it was cancelled. */
export async function drawItemTemplate() {
	const item = [this.actor?.items.get(this.system.useConsumableForAttack), this].find(hasArea);
	if (!item) return false;
	const { generation } = game.release;
	const { type, value: distance, width = 0 } = item.system.target;
	const flags = { twodsix: { origin: item.uuid } };
	const template = { t: FIGURES[type], x: 0, y: 0, direction: 0, distance, width, flags };
	const holds = await (generation < 14 ? asTemplate : asRegion)(template);
	if (holds && generation >= 13 && game.settings.get("twodsix", "autoTargetAOE")) {
		game.user._onUpdateTokenTargets(canvas.scene.tokens.filter(holds).map(token => token.id));
	}
	return true;
}
