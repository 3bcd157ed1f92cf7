/** Wires the module's layers to Foundry's hooks. docs/development.md shows the way of an attack through them. */
import { api } from "./api.js";
import { registerAreas, startAreas } from "./area/index.js";
import { countNoticeableChanges } from "./attack/held-question.js";
import { forgetOutdatedAnswers } from "./attack/questions.js";
import { logRollsAfterOutages } from "./attack/roll-log.js";
import { startUpdates } from "./attack/updates.js";
import { startFloats } from "./display/floats.js";
import { showLabels } from "./display/label.js";
import { showNotices } from "./display/notices.js";
import { followPointer } from "./display/pointer.js";
import { showStatus } from "./display/status.js";
import { registerField, startField } from "./field/switch.js";
import { followDrags } from "./foundry/drag.js";
import { on } from "./foundry/hooks.js";
import { Problem } from "./foundry/problem.js";
import { ID, register, setting } from "./foundry/settings.js";
import { idOf } from "./foundry/tokens.js";
import { registerHeat, startHeat } from "./heat/index.js";
import { listenForPlayerChecks } from "./link/player-checks.js";
import { startRelay } from "./link/relay.js";
import { listenForMovedSeams } from "./link/seams.js";
import { trackChanges } from "./scene/changes.js";
import { trackMovement } from "./scene/movement.js";
import { COMMON_OPTIONS, registerOptions } from "./scene/options.js";
import { trackTrails } from "./scene/trail.js";
import { loadAdapter } from "./systems/index.js";
import { improveSettingsForm } from "./tools/settings-form.js";
import { addRegionFields, addSceneFields, addTemplateFields, addWallFields } from "./tools/sheets.js";

/** @param {() => void} startAdapter */
async function start(startAdapter) {
	trackMovement();
	trackTrails();
	trackChanges();
	startRelay();
	listenForMovedSeams();
	listenForPlayerChecks(async () => (await import("./tools/self-test/mask.js")).tryMask());
	forgetOutdatedAnswers();
	countNoticeableChanges();
	logRollsAfterOutages();
	startUpdates();
	startFloats();
	followPointer();
	followDrags();
	showLabels();
	showNotices();
	startAdapter();
	startHeat();
	startField();
	startAreas();
	if (game.user.isGM) await (await import("./link/gateway.js")).startGateway();
	showStatus(async () => (await import("./tools/menu.js")).openMenu());
	if (game.user.isGM && !setting("welcomed").includes(idOf(game.user))) {
		import("./tools/welcome.js").then(({ welcome }) => welcome()).catch(Problem.from);
	}
}

Hooks.once("init", () => {
	register("connection", "", { scope: "client" }); // every player's browser can read a world setting
	register("enabled", true);
	register("label", true, { scope: "client" });
	register("conditions", true);
	registerOptions(COMMON_OPTIONS);
	register("ruleset", "");
	register("houseRules", [], { config: false });
	register("welcomed", [], { config: false });
	const isReady = new Promise(resolve => Hooks.once("ready", () => resolve(null)));
	const started = Promise.all([loadAdapter(), registerAreas(), isReady]).then(([startAdapter]) => start(startAdapter));
	registerField();
	registerHeat();
	Object.assign(game.modules.get(ID), { api: api(started) });
});

on("renderSceneConfig", addSceneFields);
on("renderWallConfig", addWallFields);
on("renderRegionConfig", addRegionFields);
on("renderMeasuredTemplateConfig", addTemplateFields);
on("renderSettingsConfig", improveSettingsForm);
