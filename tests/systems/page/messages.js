/** Chat messages, and the log that draws them through the game system's class and hooks. */
/* global $ */
import { chatMessageClass } from "/page/chat.js";
import { escaped, utils } from "/page/core.js";
import { Document } from "./document.js";
import { ArrayField, BooleanField, DataField, NumberField, ObjectField, StringField } from "./fields.js";
import { Roll } from "./roll.js";
import { duplicate, expandObject, parseHTML } from "./utils.js";

const { getWhisperRecipients, applyRollMode, applyMode } = chatMessageClass(game.release.generation);
/** Foundry 14 still takes the modes of earlier versions. */
const NEWER_MODES = { publicroll: "public", gmroll: "gm", selfroll: "self" };

class RollField extends DataField {
	_cast(roll) {
		return typeof roll === "string" ? roll : JSON.stringify(roll);
	}
	initialize(json) {
		return Roll.fromData(JSON.parse(json));
	}
}

class AuthorField extends StringField {
	initialize(id) {
		return game.users.get(id);
	}
}

export class ChatMessage extends Document {
	static documentName = "ChatMessage";
	static getWhisperRecipients = getWhisperRecipients;
	static applyMode = applyMode;
	static applyRollMode = applyRollMode ?? ((data, mode) => applyMode(data, NEWER_MODES[mode] ?? mode));

	static defineSchema() {
		return {
			...super.defineSchema(),
			author: new AuthorField({ initial: () => game.user.id }),
			timestamp: new NumberField({ initial: Date.now }),
			content: new StringField({ required: true }),
			flavor: new StringField({ required: true }),
			speaker: new ObjectField(),
			whisper: new ArrayField(new StringField()),
			blind: new BooleanField(),
			rolls: new ArrayField(new RollField()),
		};
	}

	static getSpeaker({ actor, token = actor?.token ?? actor?.getActiveTokens()[0], alias } = {}) {
		const speaker = { scene: canvas.scene?.id, token: token?.id, actor: (actor ?? token?.actor)?.id };
		return { ...speaker, alias: alias ?? token?.name ?? actor?.name ?? game.user.name };
	}
	static getSpeakerActor({ scene, token, actor }) {
		return game.scenes.get(scene)?.tokens.get(token)?.actor ?? game.actors.get(actor) ?? null;
	}

	static async create(given, { rollMode, messageMode = rollMode } = {}) {
		const data = new this.implementation(duplicate(expandObject(given))).toObject();
		if (messageMode) this.applyRollMode(data, messageMode);
		return game.hub.modify({ verb: "create", path: [["ChatMessage", utils.randomID()]], data });
	}

	get alias() {
		return this.speaker.alias ?? this.author.name;
	}
	get isAuthor() {
		return this.author === game.user;
	}
	get visible() {
		return !this.whisper.length || this.isAuthor || this.whisper.includes(game.user.id);
	}
	get isContentVisible() {
		return this.visible;
	}
	getRollData() {
		return ChatMessage.getSpeakerActor(this.speaker)?.getRollData() ?? {};
	}
	testUserPermission(user) {
		return user.isGM || user === this.author;
	}

	/** A message with rolls shows them, unless it has markup of its own. */
	async #draw() {
		const dice = this.content.includes("<") ? [] : await Promise.all(this.rolls.map(roll => roll.render()));
		const html = parseHTML(`<article class="chat-message message" data-message-id="${this.id}">
			<header class="message-header">
				<h4 class="message-sender">${escaped(this.alias)}</h4>
				<span class="message-metadata"><a class="message-delete"><i></i></a></span>
				<span class="flavor-text">${this.flavor}</span>
			</header>
			<div class="message-content">${dice.join("") || this.content}</div>
		</article>`);
		const context = { message: this.toObject(false), user: game.user, author: this.author };
		if (game.release.generation >= 13) Hooks.callAll("renderChatMessageHTML", this, html, context);
		Hooks.callAll("renderChatMessage", this, $(html), context);
		return html;
	}
	renderHTML() {
		return this.#draw();
	}
	async getHTML() {
		return $(await this.#draw());
	}
}

/** The messages that are being drawn, in their order. */
let drawing = Promise.resolve();

/** Adds a message to the log or replaces it there, and resolves once it is shown. */
export function showMessage(message) {
	const show = async () => {
		const html = game.release.generation < 13 ? (await message.getHTML())[0] : await message.renderHTML();
		const log = document.getElementById("chat");
		const shown = log.querySelector(`[data-message-id="${message.id}"]`);
		if (shown) shown.replaceWith(html);
		else log.append(html);
		log.scrollTop = log.scrollHeight;
	};
	if (message.visible) drawing = drawing.then(show).catch(console.error);
	return drawing;
}
