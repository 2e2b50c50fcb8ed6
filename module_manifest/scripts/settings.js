/** The module's settings. The key is in "pairing", the only one stored in the browser and not in the world. */

const CHOICES = /** @type {const} */ ({
  rounds: ["resolve", "pause", "off"],
  damage: ["button", "automatic"],
  movement: ["everyone", "players", "off"],
  names: ["nameplate", "always"],
  physicalDice: ["off", "players", "referee", "everyone"],
});
const SWITCHES = /** @type {const} */ (["icons", "iconRemoval", "letGo", "push", "endFight"]);

/** @param {() => void} onIconsChange */
export function registerSettings(onIconsChange) {
  game.settings.register("tussle", "pairing", { scope: "client", config: false, type: String, default: "" });
  game.settings.register("tussle", "cursor", { scope: "world", config: false, type: Number, default: -1 });
  for (const key of /** @type {(keyof typeof CHOICES)[]} */ (Object.keys(CHOICES))) {
    const choices = Object.fromEntries(CHOICES[key].map((choice) => [choice, `TUSSLE.Setting.${key}.${choice}`]));
    game.settings.register("tussle", key, { ...shown(key), type: String, choices, default: CHOICES[key][0] });
  }
  for (const key of SWITCHES) {
    const onChange = key === "icons" ? onIconsChange : undefined;
    game.settings.register("tussle", key, { ...shown(key), type: Boolean, default: true, onChange });
  }
}

/** @param {string} key */
function shown(key) {
  const scope = /** @type {const} */ ("world");
  return { scope, config: true, name: `TUSSLE.Setting.${key}.name`, hint: `TUSSLE.Setting.${key}.hint` };
}
