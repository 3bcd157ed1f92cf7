type Dnd5eFeat = "sharpshooter" | "crossbowExpert" | "spellSniper" | "devilsSight" | "packTactics";

interface Settings extends Record<`${Dnd5eFeat}Feats`, string> {
	stepAside: boolean;
	flanking: boolean;
}

type BeforeRoll = (config: SystemData, dialog: SystemData, message: SystemData) => void;

interface OtherHooks extends Record<"dnd5e.preRollDamage" | "dnd5e.preRollDamageV2", BeforeRoll> {
	"dnd5e.postBuildAttackRollConfig"(config: SystemData, roll: SystemData, index: number, options?: SystemData): void;
	"dnd5e.rollDamage"(): void;
	"dnd5e.rollDamageV2"(): void;
	renderAttackRollConfigurationDialog: WindowHook;
}
