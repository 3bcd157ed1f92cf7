// The module's settings and flags; see docs/api.md. An adapter adds its own in a types.d.ts beside it.

/** The engine's options that a GM chooses for the world and for each scene. Blank leaves one to the ruleset. */
interface Options {
	distance: string;
	size: string;
	cover: string;
	creatureCover: string;
	lightShape: string;
	unlitIsDark: string;
}

interface Settings extends Options {
	connection: string;
	enabled: boolean;
	label: boolean;
	conditions: boolean;
	ruleset: string;
	houseRules: HouseRulesEntry[];
	/** The ids of the GMs who have had their first card. */
	welcomed: string[];

	playersField: boolean;
	fieldRadius: number;
	showField: boolean;
	showExposure: boolean;
	dragLine: boolean;

	areaTargets: string;
	smokeItems: string;
	darknessItems: string;

	rangeField: string;
	reachField: string;
	thrownField: string;
	classField: string;
	darkvisionField: string;
	lowLightField: string;
	actorFields: string;
}

/** The key of a setting that holds a text. */
type TextSetting = { [Key in keyof Settings]: Settings[Key] extends string ? Key : never }[keyof Settings];

/** The settings that the form shows without a click, each with those of which one has to be on for it. */
type SettingsInFront = Partial<Record<keyof Settings, (keyof Settings)[]>>;

type NamespacedSettings = { [Key in keyof Settings as `dps-bridge.${Key}`]: Settings[Key] };

interface SettingConfig extends NamespacedSettings {
	"core.gridDiagonals": number;
}

interface SceneFlags extends Partial<Options> {
	mode?: "enabled" | "disabled" | "";
}

interface FlagConfig {
	Scene: { "dps-bridge": SceneFlags };
	Wall: { "dps-bridge": { cover?: CoverLevel | "" }; "wall-height": object };
	Token: { "dps-bridge": HeatFlags };
	Item: { "dps-bridge": { heat?: number | null } };
	/** By round: true where the turn has ended, and false where the GM has undone that. */
	Combatant: { "dps-bridge": { heatRounds?: Record<string, boolean> } };
}
