/** What other modules do that bears on this one. Each is called at `init` in a world that has it, by its id. */

const LONG_PRESS_MS = 1200;

/** A GM's long press on G switches the scene's grid for everybody, and H shows distances. */
function tacticalGrid(id) {
	let pressedAt;
	const switchGrid = () => canvas.scene.update({ [`flags.${id}.shown`]: !canvas.scene.getFlag(id, "shown") });
	game.keybindings.register(id, "toggleGrid", {
		editable: [{ key: "KeyG" }],
		restricted: true,
		onDown: () => void (pressedAt = Date.now()),
		onUp: () => void (Date.now() - pressedAt >= LONG_PRESS_MS && switchGrid()),
	});
	game.keybindings.register(id, "sceneToggleGrid", {
		editable: [{ key: "KeyG", modifiers: ["Shift"] }],
		restricted: true,
		onDown: () => void switchGrid(),
	});
	game.keybindings.register(id, "displayDistance", { editable: [{ key: "KeyH" }] });
}

export const PEERS = { "aedifs-tactical-grid": tacticalGrid };
