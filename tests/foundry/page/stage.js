/**
 * Foundry's canvas groups on real PixiJS, for the worlds that ask for it. The map and the tokens stay in the SVG
 * beneath. Frames are drawn only on demand, since WebGL without a graphics card is slow.
 */
const RAYS = 1440;

/** It is on exactly while the fog is, and lets through what is red in the texture of the user's vision. */
function maskFilterClass() {
	const fragment = `varying vec2 vTextureCoord;
		uniform sampler2D uSampler, uMaskSampler;
		uniform highp vec4 inputSize, outputFrame;
		uniform vec2 screen;
		void main() {
			vec2 place = (vTextureCoord * inputSize.xy + outputFrame.xy) / screen;
			gl_FragColor = texture2D(uSampler, vTextureCoord) * texture2D(uMaskSampler, place).r;
		}`;
	return class VisionMaskFilter extends PIXI.Filter {
		static create() {
			const uniforms = { uMaskSampler: canvas.masks.vision.renderTexture, screen: [innerWidth, innerHeight] };
			return new this(undefined, fragment, uniforms);
		}
		get enabled() {
			return canvas.visibility.visible;
		}
		set enabled(_) {}
	};
}

/** The outline of what a point reaches, past the plain walls that stop a sense. */
export function reachedFrom({ x, y }, radius, sense) {
	const walls = canvas.scene.walls.filter(wall => wall[sense] && !(wall.door && wall.ds === 1));
	return Array.from({ length: RAYS }, (_, ray) => {
		const [dx, dy] = [Math.cos, Math.sin].map(along => along((2 * Math.PI * ray) / RAYS));
		let reach = radius;
		for (const { c } of walls) {
			const across = dx * (c[3] - c[1]) - dy * (c[2] - c[0]);
			const onRay = ((c[0] - x) * (c[3] - c[1]) - (c[1] - y) * (c[2] - c[0])) / across;
			const onWall = ((c[0] - x) * dy - (c[1] - y) * dx) / across;
			if (onRay > 0 && onWall >= 0 && onWall <= 1) reach = Math.min(reach, onRay);
		}
		return { x: x + dx * reach, y: y + dy * reach };
	});
}

/** What the selected token sees: within its line of sight, what is lit or within its range. */
function drawVision(lamps) {
	const [viewer] = canvas.tokens.controlled;
	const pixels = units => (units * canvas.scene.grid.size) / canvas.scene.grid.distance;
	const [vision, sight] = [new PIXI.Graphics().beginFill(0xff0000), new PIXI.Graphics().beginFill(0xffffff)];
	const range = canvas.scene.environment.globalLight.enabled ? 1e4 : pixels(viewer.document.sight.range) + viewer.h / 2;
	vision.drawCircle(viewer.center.x, viewer.center.y, Math.min(range, 1e4));
	for (const lamp of lamps) {
		const radius = Math.max(lamp.config.bright, lamp.config.dim);
		if (radius) vision.drawPolygon(reachedFrom(lamp, pixels(radius) + lamp.body, "light"));
	}
	vision.mask = vision.addChild(sight.drawPolygon(reachedFrom(viewer.center, 1e4, "sight")));
	vision.transform.setFromMatrix(canvas.stage.localTransform);
	canvas.app.renderer.render(vision, { renderTexture: canvas.masks.vision.renderTexture });
	vision.destroy({ children: true });
}

export async function startStage(lamps) {
	await new Promise(onload =>
		document.head.append(Object.assign(document.createElement("script"), { src: "/pixi.js", onload }))
	);
	const app = new PIXI.Application({
		resizeTo: window,
		backgroundAlpha: 0,
		autoStart: false,
		preserveDrawingBuffer: true,
	});
	PIXI.Ticker.system.stop();
	document.getElementById("board").after(Object.assign(app.view, { id: "stage" }));
	const groups = ["primary", "effects", "visibility", "interface"].map(name => [
		name,
		app.stage.addChild(new PIXI.Container()),
	]);
	const renderTexture = PIXI.RenderTexture.create({ width: innerWidth, height: innerHeight });
	const { primary, interface: above } = Object.fromEntries(groups);
	Object.assign(canvas, { app, stage: app.stage, primary, interface: above, masks: { vision: { renderTexture } } });
	above.sortableChildren = true;

	const VisionMaskFilter = maskFilterClass();
	if (game.release.generation >= 13) foundry.canvas = { rendering: { filters: { VisionMaskFilter } } };
	else {
		// A class of a plain script is in the global scope, and yet no property of globalThis.
		standIn.filter = VisionMaskFilter;
		const textContent = "class VisionMaskFilter extends standIn.filter {}";
		document.head.append(Object.assign(document.createElement("script"), { textContent }));
	}
	canvas.clearGroups = () => {
		for (const [, group] of groups) for (const child of group.removeChildren()) child.destroy({ children: true });
	};
	// The mask is a part of the stage, and so is renewed with a frame and at no other time.
	standIn.frame = app.render = () => {
		app.stage.transform.updateLocalTransform();
		if (canvas.visibility.visible) drawVision(lamps());
		app.renderer.render(app.stage);
	};
}
