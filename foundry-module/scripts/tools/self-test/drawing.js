/** Whether a field of fire comes out on the canvas. */
import { fieldOfFire } from "../../attack/field.js";
import { gradesOf } from "../../display/grades.js";
import { Picture } from "../../display/picture.js";
import { zonesOf } from "../../display/zones.js";
import { failed, faultOf, passed } from "./verdicts.js";

/**
 * Draws a small field of fire, and looks whether any pixel of it comes out.
 * @param {Scene} scene
 * @param {TokenDocument} token
 */
export async function checkDrawing(scene, token) {
	const grades = gradesOf(await fieldOfFire(token, { radius: 1 }));
	let picture;
	try {
		picture = new Picture(zonesOf(grades, scene.grid, { focus: token, tokens: [] }), scene);
		const pixels = /** @type {PIXI.Application} */ (canvas.app).renderer.extract.pixels(picture.container);
		return [pixels.some(Boolean) ? passed("drawing.drawn") : failed("drawing.blank")];
	} catch (error) {
		return [failed("drawing.broken", { why: faultOf(error) })];
	} finally {
		picture?.remove();
	}
}
