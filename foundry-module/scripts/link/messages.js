/** The one table of the engine's messages: who may send each through a GM's tab, and how that tab treats it. */

/** A message past the engine's limit would close the connection for everybody. */
export const PLAYER_CHARACTERS = 20000;

/**
 * @typedef {object} MessageRule
 * @property {"anyone"|"gm"|"nobody"} askedBy "nobody" is for what a GM's tab sends by itself, to keep its engine up to date
 * @property {string} [onlyWith] a field that has to be true
 * @property {boolean} [needsScene] it is about its `scene`, which has to be switched on. A player gets a player's view of it
 * @property {string} [ownedToken] the field that names a token of that scene, which a player has to own
 * @property {(message: Record<string, unknown>) => boolean} [isWhatIf] whether it supposes what is not on the map, so that
 * a player needs leave to use the field of fire
 * @property {boolean} [tellsPlayerWhy] a player gets the engine's words for any refusal. Those about a scene may name what is hidden
 * @property {boolean} [isQueued] it is asked in parts, one at a time, so that an attack never waits behind more than one
 */

/**
 * Whether a message is about an area that has not been placed.
 * @param {{purpose?: unknown, aim?: unknown}} message
 */
export const isOnlyConsidered = ({ purpose, aim }) => Boolean(aim) || (purpose ?? "attack") !== "attack";

/** @type {Record<EngineRequest["type"], MessageRule>} */
export const MESSAGES = {
	measure: { askedBy: "anyone", needsScene: true, ownedToken: "from" },
	field: { askedBy: "anyone", needsScene: true, ownedToken: "from", isWhatIf: () => true, isQueued: true },
	exposure: { askedBy: "anyone", needsScene: true, ownedToken: "from", isWhatIf: () => true, isQueued: true },
	area: { askedBy: "anyone", needsScene: true, ownedToken: "from", isWhatIf: isOnlyConsidered },
	rate: { askedBy: "anyone", tellsPlayerWhy: true },
	heat: { askedBy: "anyone", tellsPlayerWhy: true },
	roll: { askedBy: "anyone" },
	check: { askedBy: "gm", needsScene: true },
	convert: { askedBy: "gm" },
	rulesets: { askedBy: "gm" },
	note: { askedBy: "gm" },
	rules: { askedBy: "gm", onlyWith: "checkOnly" }, // the world's setting alone sets them
	scene: { askedBy: "nobody" },
	change: { askedBy: "nobody" },
	drop: { askedBy: "nobody" },
};

const RULES = new Map(Object.entries(MESSAGES));

/**
 * The rule for a message; one that is not declared is refused.
 * @param {any} message as another browser sent it, so it may be anything
 * @returns {MessageRule}
 */
export const ruleFor = message => RULES.get(message?.type) ?? { askedBy: "nobody" };

/**
 * Whether a player may be told why the engine has refused their message. A fault in what they have sent names no secret.
 * @param {unknown} message
 * @param {RefusalKeys} keys
 */
export const playerMayKnowWhy = (message, { field = "", cause }) =>
	ruleFor(message).tellsPlayerWhy || cause === "longRequest" || /^(weapon|actor|options)\./.test(field);

/**
 * What the table has to know of a user and their world.
 * @typedef {object} Asker
 * @property {boolean} isGM
 * @property {boolean} playersMayAskWhatIf
 * @property {(sceneId: string) => boolean} isSwitchedOn false also where there is no such scene
 * @property {(sceneId: string, tokenId: string) => boolean} owns
 */

/**
 * Whether a message gives a token by its fields, and so at a place of the sender's choice.
 * @param {Record<string, unknown>} message
 */
const placesToken = ({ from, to }) => [from, to].flat().some(token => typeof token === "object");

/**
 * Decide whether a user's message goes to the engine, and in what form.
 * @param {any} message as another browser sent it, so it may be anything
 * @param {Asker} asker
 * @returns {{refusal: string, cause?: string} | {message: EngineRequest, sceneId?: string, isQueued: boolean}} a refusal is a Problem's code
 */
export function admit(message, asker) {
	const { askedBy, onlyWith, needsScene, ownedToken, isWhatIf, isQueued = false } = ruleFor(message);
	const isPlayer = !asker.isGM;
	if (askedBy === "nobody" || (onlyWith && message[onlyWith] !== true)) return { refusal: "forbidden" };
	if (isPlayer && askedBy === "gm") return { refusal: "forbidden" };
	if (isPlayer && JSON.stringify(message).length > PLAYER_CHARACTERS)
		return { refusal: "forbidden", cause: "longRequest" };
	if (needsScene && !asker.isSwitchedOn(message.scene)) return { refusal: "off" };
	if (isPlayer && ownedToken) {
		const token = message[ownedToken];
		if (!asker.owns(message.scene, typeof token === "string" ? token : token?._id)) return { refusal: "forbidden" };
		const supposes = isWhatIf?.(message) || placesToken(message);
		if (supposes && !asker.playersMayAskWhatIf) return { refusal: "fieldDenied" };
	}
	return {
		message: {
			...message,
			...(isPlayer && needsScene && { audience: "player" }),
			...(isQueued && { resumeAt: message.resumeAt ?? 0 }),
		},
		sceneId: needsScene ? message.scene : undefined,
		isQueued,
	};
}
