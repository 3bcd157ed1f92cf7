/** Slips that the type check has to refuse. `tsc` fails on each `@ts-expect-error` that has no error under it. */
import { on, onEach } from "../../foundry-module/scripts/foundry/hooks.js";
import { setting } from "../../foundry-module/scripts/foundry/settings.js";

/**
 * Each slip follows its right spelling, so that nothing else can be the cause of its error.
 * @param {Scene} scene
 * @param {Actor} actor
 */
export function slips(scene, actor) {
	const values = /** @type {unknown[]} */ ([scene.grid, actor.isOwner, setting("playersField")]);
	// @ts-expect-error
	values.push(scene.gird);
	// @ts-expect-error
	values.push(actor.isOwnr);
	// @ts-expect-error
	values.push(setting("playersFeild"));

	on("updateToken", token => values.push(token.hidden));
	// @ts-expect-error
	on("updateTokn", () => {});
	// @ts-expect-error
	on("updateToken", token => values.push(token.hiden));

	onEach(["canvasPan", "canvasReady"], () => {});
	// @ts-expect-error
	onEach(["canvasPan", "canvasRedy"], () => {});
	return values;
}
