/** A GM's tab: it holds the key, chooses the engine, sends scenes while it leads, and answers what users may ask. */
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
import { admit } from "./messages.js";
import { announce, hostsChanged, isLeader, leader, request } from "./relay.js";
import { Standby } from "./standby.js";
import { SERVER_RECOVERY, WebSocketChannel } from "./websocket.js";

/** @type {EngineLink} */
const server = new EngineLink(SERVER_RECOVERY, worldRules, announceState);
const builtIn = new EngineLink(BUILT_IN_RECOVERY, tableRules, announceState);
const standby = new Standby({
	start: () => builtIn.connection.connect(events => new WorkerChannel(events)),
	stop: () => builtIn.connection.disconnect(),
});
/** Whether this copy of the module has the built-in engine. */
let isEngineBundled = false;
const queuedParts = new TaskQueue();
/**
 * The last announcement of another tab after which its server's house rules were asked for.
 * @type {Host|undefined}
 */
let copiedFrom;

/** @param {string} sceneId */
const isSwitchedOn = sceneId => game.scenes.has(sceneId) && isEnabled(game.scenes.get(sceneId));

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
 * Ask the engine that is in charge.
 * A request that one engine leaves unanswered as the other takes its place goes to that one.
 * @param {EngineRequest} message
 * @param {Scene} [scene]
 */
function ask(message, scene) {
	const link = activeLink();
	return link.ask(message, scene).catch(problem => {
		if (link.isConnected || !activeLink().isConnected) throw problem;
		return activeLink().ask(message, scene);
	});
}

/**
 * @param {User} user
 * @returns {import("./messages.js").Asker}
 */
const askerOf = user => ({
	isGM: user.isGM,
	playersMayAskWhatIf: setting("playersField"),
	isSwitchedOn,
	owns: (sceneId, tokenId) => Boolean(game.scenes.get(sceneId)?.tokens.get(tokenId)?.testUserPermission(user, "OWNER")),
});

/** @type {Serve} */
async function serve(received, user) {
	const verdict = admit(received, askerOf(user));
	if ("refusal" in verdict) throw new Problem(verdict.refusal, "", { cause: verdict.cause });
	const { message, sceneId, isQueued } = verdict;
	const scene = sceneId === undefined ? undefined : game.scenes.get(sceneId);
	return isQueued ? queuedParts.add(() => ask(message, scene)) : ask(message, scene);
}

/** Send the scenes in play ahead, so that the first attack does not wait for them. Others go when asked about. */
function sendScenesInPlay() {
	const { scenes } = activeLink();
	scenes.keepOnly(id => isLeader() && isSwitchedOn(id));
	if (!isLeader()) return;
	const viewed = game.users.filter(user => user.active).map(user => user.viewedScene);
	for (const scene of game.scenes.filter(one => one.active || viewed.includes(one.id))) {
		if (isEnabled(scene)) scenes.send(scene);
	}
}

/** Copy the house rules of another GM's server, so that this tab has them if it has to take over. */
async function copyFolderRules() {
	const host = leader();
	if (host?.engine !== "server" || server.isConnected || host === copiedFrom) return;
	copiedFrom = host;
	const { files } = await request({ type: "rulesets", files: true }).catch(() => ({ files: undefined }));
	if (!files || server.isConnected) return;
	server.folderRules = new Map(Object.entries(files));
	builtIn.sendRules();
	announceState();
}

function connectToServer() {
	[server.folderRules, copiedFrom] = [new Map(), undefined]; // those of another server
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
		copyFolderRules();
		sendScenesInPlay();
	});
	settingChanged.listen(key => {
		if (key === "connection") connectToServer();
		if (key === "houseRules") for (const link of [server, builtIn]) link.sendRules();
		sendScenesInPlay();
	});
	connectToServer();
}
