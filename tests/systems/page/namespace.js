/** Puts Foundry's classes where a game system looks for them. */
import { DrawnToken } from "/page/canvas.js";
import { DrawnArea } from "/page/drawn-areas.js";
import { absent } from "./absent.js";
import { ActiveEffect, Actor, Item } from "./actors.js";
import { Application, Dialog } from "./application-v1.js";
import { ApplicationV2, HandlebarsApplicationMixin, instances } from "./application-v2.js";
import { MeasuredTemplate, RegionDocument, addLayers } from "./areas.js";
import { CONST } from "./config.js";
import { DialogV2 } from "./dialog-v2.js";
import { Document, fromUuidSync, getDocumentClass } from "./document.js";
import * as fields from "./fields.js";
import { FormDataExtended } from "./forms.js";
import { ChatMessage } from "./messages.js";
import { DataModel, TypeDataModel } from "./models.js";
import { Roll } from "./roll.js";
import { getTemplate, helpers, loadTemplates, renderTemplate } from "./templates.js";
import * as terms from "./terms.js";
import * as utils from "./utils.js";

const ABSENT_GLOBALS = `ActiveEffectConfig ActorDelta Actors AdaptiveIlluminationShader Color Combat CombatTracker
	Combatant ContextMenu DocumentSheetConfig DoorControl DragDrop Hotbar InteractionLayer Items Journal JournalEntryPage
	JournalSheet Localization PIXI RegionBehavior RollTable TokenConfig TokenDocument Tour User`;

const KeyboardManager = {
	MODIFIER_KEYS: { ALT: "Alt", CONTROL: "Control", SHIFT: "Shift" },
	MODIFIER_CODES: {
		Alt: ["AltLeft", "AltRight"],
		Control: ["ControlLeft", "ControlRight", "MetaLeft", "MetaRight"],
		Shift: ["ShiftLeft", "ShiftRight"],
	},
};

/** DSA5 adds methods to the class of drawn tokens, and replaces some. */
globalThis.Token = DrawnToken;
// dnd5e's chat card highlights a target while the pointer is on its name.
Object.assign(DrawnToken.prototype, { _onHoverIn() {}, _onHoverOut() {} });

/** The base of sheets, of which none is opened. */
class FormApplication extends Application {
	static _customElements = [];
}

class Ray {
	constructor(from, to) {
		this.distance = Math.hypot(to.x - from.x, to.y - from.y);
	}
}

/** Links and rolls in a text are left as they are. */
const TextEditor = absent({ enrichHTML: async text => text ?? "" });
TextEditor.implementation = TextEditor;

const documents = { Actor, Item, ActiveEffect, ChatMessage };
const templates = { getTemplate, loadTemplates, renderTemplate };

Object.assign(foundry.utils, utils, { fromUuidSync, fetchJsonWithTimeout: async () => ({}) });
Object.assign(foundry, {
	CONST,
	abstract: { DataModel, TypeDataModel, Document },
	applications: absent({
		instances,
		api: absent({ ApplicationV2, HandlebarsApplicationMixin, DialogV2 }),
		elements: absent({ AdoptableHTMLElement: undefined, AbstractFormInputElement: class extends HTMLElement {} }),
		fields: {},
		handlebars: { ...helpers, ...templates },
		ux: absent({ FormDataExtended, TextEditor }),
	}),
	appv1: absent({ api: absent({ Application, Dialog }) }),
	canvas: Object.assign(absent({ placeables: absent({ MeasuredTemplate, Region: DrawnArea }) }), foundry.canvas),
	data: absent({ fields }),
	dice: { Roll, terms },
	documents: absent({ ...documents, BaseItem: Item, BaseActor: Actor, RegionDocument }),
	helpers: absent({ interaction: absent({ KeyboardManager }) }),
});

for (const name of ABSENT_GLOBALS.split(/\s+/)) globalThis[name] ??= absent();
Object.assign(globalThis, documents, templates, {
	CONST,
	Application,
	Dialog,
	FormApplication,
	ActorSheet: FormApplication,
	DocumentSheet: FormApplication,
	ItemSheet: FormApplication,
	MeasuredTemplate,
	Ray,
	Roll,
	TextEditor,
	Collection: utils.Collection,
	FormDataExtended,
	KeyboardManager,
	HandlebarsHelpers: helpers,
	getDocumentClass,
	fromUuidSync,
	fromUuid: async (...args) => fromUuidSync(...args),
});
addLayers();
