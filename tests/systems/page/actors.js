/** Actors, items and active effects. An effect gives its statuses, and changes no data. */
import { Document, EmbeddedCollectionField } from "./document.js";
import { ArrayField, BooleanField, IntegerSortField, ObjectField, SetField, StringField } from "./fields.js";

const named = () => ({
	name: new StringField({ required: true }),
	img: new StringField({ initial: "icons/svg/mystery-man.svg" }),
	sort: new IntegerSortField(),
});

export class ActiveEffect extends Document {
	static documentName = "ActiveEffect";

	/** Foundry 14 keeps the changes in `system`. */
	static defineSchema() {
		return {
			...super.defineSchema(),
			...named(),
			...(game.release.generation >= 14 && { system: new ObjectField({ initial: { changes: [] } }) }),
			changes: new ArrayField(new ObjectField()),
			statuses: new SetField(new StringField()),
			disabled: new BooleanField(),
			transfer: new BooleanField(),
			duration: new ObjectField(),
		};
	}
	get active() {
		return !this.disabled && !this.isSuppressed;
	}
}

export class Item extends Document {
	static documentName = "Item";

	static defineSchema() {
		return { ...super.defineSchema(), ...named(), effects: new EmbeddedCollectionField("ActiveEffect") };
	}
	get actor() {
		return this.parent;
	}
	get isOwned() {
		return this.isEmbedded;
	}
	getRollData() {
		return this.system;
	}
}

export class Actor extends Document {
	static documentName = "Actor";

	/** `owners` stands for Foundry's levels of ownership. */
	static defineSchema() {
		return {
			...super.defineSchema(),
			...named(),
			owners: new ArrayField(new StringField()),
			prototypeToken: new ObjectField({ initial: { texture: {}, sight: {}, flags: {} } }),
			items: new EmbeddedCollectionField("Item"),
			effects: new EmbeddedCollectionField("ActiveEffect"),
		};
	}

	get token() {
		return this.parent;
	}
	get isToken() {
		return Boolean(this.parent);
	}
	get hasPlayerOwner() {
		return this.owners.length > 0;
	}
	get itemTypes() {
		return Object.fromEntries(Item.TYPES.map(type => [type, this.items.filter(item => item.type === type)]));
	}
	get appliedEffects() {
		return [...this.allApplicableEffects()].filter(effect => effect.active);
	}
	*allApplicableEffects() {
		yield* this.effects;
	}
	testUserPermission(user) {
		return user.isGM || this.owners.includes(user.id);
	}
	getRollData() {
		return this.system;
	}
	getActiveTokens(_linked, asDocuments) {
		const tokens = canvas.scene?.tokens.filter(token => token.actor === this) ?? [];
		return asDocuments ? tokens : tokens.map(token => token.object);
	}

	prepareData() {
		Object.assign(this, { statuses: new Set(), overrides: {} });
		super.prepareData();
	}
	prepareEmbeddedDocuments() {
		super.prepareEmbeddedDocuments();
		this.applyActiveEffects("initial");
	}
	applyActiveEffects() {
		this.statuses = new Set(this.appliedEffects.flatMap(effect => [...effect.statuses]));
	}

	async addStatus(id) {
		const status = CONFIG.statusEffects.find(one => one.id === id);
		if (!status) throw new Error(`${id} is no status of this game system`);
		await this.add("ActiveEffect", { ...status, name: game.i18n.localize(status.name), statuses: [id] });
	}
}
