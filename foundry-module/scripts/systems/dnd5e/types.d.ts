type Dnd5eFeat = "sharpshooter" | "crossbowExpert" | "spellSniper" | "devilsSight";

interface Settings extends Record<`${Dnd5eFeat}Feats`, string> {
	stepAside: boolean;
}

interface OtherHooks {
	"dnd5e.postBuildAttackRollConfig"(config: SystemData, roll: SystemData, index: number, options?: SystemData): void;
	renderAttackRollConfigurationDialog: WindowHook;
}
