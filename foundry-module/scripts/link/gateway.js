/** A GM's tab: it holds the key, chooses the engine, sends scenes while it leads, and decides what each user may ask. */
import { on } from "../foundry/hooks.js";
import { Problem } from "../foundry/problem.js";
import { TaskQueue } from "../foundry/queue.js";
import { setting, settingChanged } from "../foundry/settings.js";
import { sceneChanged } from "../scene/changes.js";
import { worldRules } from "../scene/house-rules.js";
import { isEnabled } from "../scene/options.js";
import { BUILT_IN_RECOVERY, WorkerChannel } from "./built-in/channel.js";
import { hasEngine } from "./built-in/files.js";
import { EngineLink } from "./engine-link.js";
import { announce, hostsChanged, isLeader } from "./relay.js";
import { Standby } from "./standby.js";
import { SERVER_RECOVERY, WebSocketChannel } from "./websocket.js";

const FOR_PLAYERS = ["measure", "field", "rate", "heat"];
const FOR_GMS = [...FOR_PLAYERS, "check", "convert", "rulesets", "note"];
/** A message past the engine's limit would close the connection for everybody. */
const PLAYER_CHARACTERS = 20000;

/** @type {EngineLink} */
const server = new EngineLink(SERVER_RECOVERY, worldRules, announceState);
const builtIn = new EngineLink(BUILT_IN_RECOVERY, tableRules, announceState);
const standby = new Standby({
	start: () => builtIn.connection.connect(events => new WorkerChannel(events)),
	stop: () => builtIn.connection.disconnect(),
});
/** Whether this copy of the module has the built-in engine. */
let isEngineBundled = false;
const fieldParts = new TaskQueue();

/** The world's house rules, and the others that the server had. */
function tableRules() {
	const rules = worldRules();
	for (const [name, text] of server.folderRules) if (!rules.has(name)) rules.set(name, text);
	return rules;
}

/** The link that answers, or whose state says why none does. */
function activeLink() {
	const isAwaited = server.connection.state === "connecting" && !standby.isRunning;
	return server.isConnected || isAwaited || !isEngineBundled ? server : builtIn;
}

function announceState() {
	const link = activeLink();
	const isServerOptional = isEngineBundled && server.connection.state === "noKey";
	announce(serve, {
		state: link.connection.state,
		engine: link === server ? "server" : "builtIn",
		rank: server.isConnected ? 2 : Number(server.folderRules.size > 0),
		serverFault: server.isConnected || isServerOptional ? undefined : server.connection.state,
		refused: [...link.scenes.refused.keys()],
		rulesets: link.rulesets,
	});
}

/**
 * A request that one engine leaves unanswered as the other takes its place goes to that one.
 * @param {EngineRequest} message
 * @param {AnyScene} [scene]
 */
function ask(message, scene) {
	const link = activeLink();
	return link.ask(message, scene).catch(problem => {
		if (link.isConnected || !activeLink().isConnected) throw problem;
		return activeLink().ask(message, scene);
	});
}

/**
 * @param {EngineRequest} message as another browser sent it, so it may be anything
 * @param {User} user
 */
function isAllowed(message, user) {
	if (message?.type === "rules") return user.isGM && message.checkOnly === true; // the world's setting alone sets them
	if (user.isGM) return FOR_GMS.includes(message?.type);
	return FOR_PLAYERS.includes(message?.type) && JSON.stringify(message).length <= PLAYER_CHARACTERS;
}

/**
 * The engine gets one part of one field at a time, so that an attack never waits behind more than that.
 * @param {FieldRequest} message
 * @param {AnyScene} scene
 */
function askInTurn(message, scene) {
	return fieldParts.add(() => ask({ ...message, resumeAt: message.resumeAt ?? 0 }, scene));
}

/**
 * @param {MeasureRequest|FieldRequest} message
 * @param {AnyScene} scene
 * @param {User} player
 */
function checkPlayersRequest(message, scene, player) {
	const attacker = typeof message.from === "string" ? message.from : message.from?._id;
	if (!scene.tokens.get(attacker)?.testUserPermission(player, "OWNER")) throw new Problem("forbidden");
	const isWhatIf = message.type === "field" || [message.from, message.to].flat().some(one => typeof one === "object");
	if (isWhatIf && !setting("playersField")) throw new Problem("fieldDenied");
}

/** @type {Serve} */
async function serve(message, user) {
	if (!isAllowed(message, user)) throw new Problem("forbidden");
	if (message.type !== "measure" && message.type !== "field" && message.type !== "check") return ask(message);

	const scene = game.scenes.get(message.scene);
	if (!scene || !isEnabled(scene)) throw new Problem("off");
	if (message.type === "check") return ask(message, scene);
	if (!user.isGM) checkPlayersRequest(message, scene, user);
	const told = user.isGM ? message : { ...message, audience: /** @type {const} */ ("player") };
	return told.type === "field" ? askInTurn(told, scene) : ask(told, scene);
}

/** Scenes in play are sent ahead, so that the first attack does not wait for them. Others go when asked about. */
function sendScenesInPlay() {
	const { scenes } = activeLink();
	scenes.keepOnly(id => isLeader() && game.scenes.has(id) && isEnabled(game.scenes.get(id)));
	if (!isLeader()) return;
	const viewed = game.users.filter(user => user.active).map(user => user.viewedScene);
	for (const scene of game.scenes.filter(one => one.active || viewed.includes(one.id))) {
		if (isEnabled(scene)) scenes.send(scene);
	}
}

function connectToServer() {
	server.folderRules = new Map(); // those of another server
	builtIn.sendRules();
	server.connection.connect(events => new WebSocketChannel(setting("connection"), events), "connecting");
}

export async function startGateway() {
	isEngineBundled = await hasEngine();
	sceneChanged.listen(change => {
		for (const link of [server, builtIn]) link.scenes.queue(change);
		if (change.kind === "scene" || change.kind === "all") sendScenesInPlay();
	});
	on("canvasReady", sendScenesInPlay);
	hostsChanged.listen(() => {
		if (isEngineBundled) standby.review();
		sendScenesInPlay();
	});
	settingChanged.listen(key => {
		if (key === "connection") connectToServer();
		if (key === "houseRules") for (const link of [server, builtIn]) link.sendRules();
		sendScenesInPlay();
	});
	connectToServer();
}
