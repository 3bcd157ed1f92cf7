type Dnd5eFeat = "sharpshooter" | "crossbowExpert" | "spellSniper" | "devilsSight" | "packTactics";

interface Settings extends Record<`${Dnd5eFeat}Feats`, string> {
	stepAside: boolean;
	flanking: boolean;
	spreads2014: string;
	spreads2024: string;
	savesWithoutCover: string;
}

interface AreaSource {
	activityUuid?: string;
}

interface SaveCover {
	token: string;
	bonus: number;
	level?: string;
	/** What kept the effect from it. */
	spared?: Spared["why"];
}

/** What a chat card's flag `save` holds. Without areas, cover is from the caster. */
interface SaveRecord {
	scene: string;
	from: string | null;
	areas: Area[];
	covers: SaveCover[];
}

type BeforeRoll = (config: SystemData, dialog: SystemData, message: SystemData) => void;

interface OtherHooks extends Record<"dnd5e.preRollDamage" | "dnd5e.preRollDamageV2", BeforeRoll> {
	"dnd5e.postBuildAttackRollConfig"(config: SystemData, roll: SystemData, index: number, options?: SystemData): void;
	"dnd5e.postBuildSavingThrowRollConfig"(config: SystemData, roll: SystemData): void;
	"dnd5e.postCreateUsageMessage"(activity: SystemData, card: SystemData): void;
	"dnd5e.createActivityTemplate"(): void;
	"dnd5e.createMeasuredTemplate"(): void;
	renderD20RollConfigurationDialog: WindowHook;
	"dnd5e.rollDamage"(): void;
	"dnd5e.rollDamageV2"(): void;
	renderAttackRollConfigurationDialog: WindowHook;
}
