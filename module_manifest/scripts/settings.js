/** The module's settings. The key is in "pairing", which is stored in the browser and not in the world. */

const CHOICES = /** @type {const} */ ({
  rounds: ["resolve", "pause", "off"],
  damage: ["button", "automatic"],
  movement: ["everyone", "players", "off"],
  names: ["nameplate", "always"],
  physicalDice: ["off", "players", "referee", "everyone"],
});
const SWITCHES = /** @type {const} */ (["icons", "iconRemoval", "letGo", "push", "drag", "endFight"]);

/**
 * @param {() => void} onIconsChange
 * @param {() => void} onHostChange
 */
export function registerSettings(onIconsChange, onHostChange) {
  game.settings.register("tussle", "pairing", { scope: "client", config: false, type: String, default: "" });
  game.settings.register("tussle", "selfTestUnfinished", { scope: "client", config: false, type: String, default: "" });
  const hidden = /** @type {const} */ ({ scope: "world", config: false });
  game.settings.register("tussle", "host", { ...hidden, type: String, default: "", onChange: onHostChange });
  game.settings.register("tussle", "cursor", { ...hidden, type: Number, default: -1 });
  game.settings.register("tussle", "builtInCursor", { ...hidden, type: Number, default: 0 });
  game.settings.register("tussle", "ruleSetsOffered", { ...hidden, type: Boolean, default: false });
  for (const key of /** @type {const} */ (["epoch", "builtInEpoch", "worldId"])) {
    game.settings.register("tussle", key, { ...hidden, type: String, default: "" });
  }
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
