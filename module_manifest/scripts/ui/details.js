/** Dialogs for an action's optional fields, such as a modifier, a limb or a kind of snare. */
import { t, translateName } from "../text.js";
import { button, field, filledIn, footer, h, input, note, number, select } from "./elements.js";
import { labelOf } from "./labels.js";
import { ask, submit } from "./window.js";

const LIMBS = ["weapon_arm", "other_arm", "leg"];
const ABILITIES = ["spell", "device", "psionic", "at_will"];
export const WEAPON_KINDS = ["natural", "small", "large", "missile", "punch", "touch"];

/** @type {Record<string, string[]>} */
const FIELDS = {
  grab: ["modifier", "item"],
  attack: ["modifier", "weapon_kind", "weapon_damage"],
  maneuver: ["modifier", "effect_modifier", "gentle"],
  pin: ["limb"],
  disarm: ["item", "fragile"],
  break_free: ["effect_modifier"],
  snare: ["modifier"],
};

/**
 * @param {string} group
 * @param {string[]} names
 * @returns {[string, string][]}
 */
export function choices(group, names) {
  return names.map((name) => [name, translateName(group, name)]);
}

/** @param {string} name */
function control(name) {
  if (name.endsWith("modifier")) return number(name, null, { placeholder: "0" });
  if (name === "limb") return select(name, choices("Limb", LIMBS));
  if (name === "weapon_kind") return select(name, [["", t("Detail.own_weapon")], ...choices("Weapon", WEAPON_KINDS)]);
  return input(name, ["gentle", "fragile"].includes(name) ? false : "");
}

/**
 * @param {Tussle.Action} action
 * @returns {Promise<Tussle.Values | null>}
 */
export async function askDetails(action) {
  const names = [action.type, String(action.maneuver)].flatMap((kind) => FIELDS[kind] ?? []);
  if (!names.length) return {};
  const rows = names.map((name) => field(t(`Detail.${name}`), control(name)));
  return ask(
    labelOf(action),
    () => [...rows, footer(submit(t("Button.roll")))],
    ({ weapon_kind: kind, weapon_damage: damage, ...rest }) =>
      filledIn({ ...rest, weapon: kind ? filledIn({ kind, damage }) : null }),
  );
}

/**
 * @param {{preset: string, name: string, binding: string}[]} presets
 * @returns {Promise<Tussle.Values | null>}
 */
export function askSnare(presets) {
  return ask(
    t("Macro.snare"),
    (/** @type {(details: Tussle.Values) => void} */ answer) => [
      h(
        "div",
        { className: "tussle-choices" },
        presets.map(({ preset, binding }) =>
          button(`${translateName("Snare", preset)} (${binding})`, () => answer({ preset })),
        ),
      ),
      note(t("Detail.presets")),
      h(
        "fieldset",
        {},
        h("legend", {}, t("Detail.own_snare")),
        field(t("Detail.name"), input("name", "")),
        field(t("Detail.binding"), input("binding", "", { placeholder: "2d6", required: true })),
        field(t("Detail.attack_roll"), input("attack_roll", true)),
        field(t("Detail.armor_class"), number("armor_class", null, { placeholder: "10" })),
      ),
      footer(submit(t("Button.roll"))),
    ],
    filledIn,
  );
}

/** @returns {Promise<string | null>} */
export function askAbility() {
  return ask(t("Macro.use-ability"), (/** @type {(ability: string) => void} */ answer) => [
    h(
      "div",
      { className: "tussle-choices" },
      ABILITIES.map((ability) => button(translateName("Ability", ability), () => answer(ability))),
    ),
  ]);
}
