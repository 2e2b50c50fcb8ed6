/** Dialogs for an action's optional fields, such as a modifier, a limb or a kind of snare. */
import { ABILITIES, LIMBS, MANEUVERS } from "../catalogue.js";
import { actionKind, entryIn, labelIn, optionsOf } from "../lookup.js";
import { t, translateName } from "../text.js";
import { answerButtons, field, filledIn, footer, h, input, note, number, select } from "./elements.js";
import { ask, submit } from "./window.js";

export const WEAPON_KINDS = ["natural", "small", "large", "missile", "punch", "touch"];

/** The fields that the Shift dialog has a control for, in the order shown. */
const DETAILS = ["modifier", "effect_modifier", "gentle", "limb", "item", "fragile", "weapon"];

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
  if (name === "limb") return select(name, optionsOf(LIMBS));
  if (name === "weapon_kind") return select(name, [["", t("Detail.own_weapon")], ...choices("Weapon", WEAPON_KINDS)]);
  return input(name, ["gentle", "fragile"].includes(name) ? false : "");
}

/**
 * The names of the controls for an action. A maneuver gets no field that only other maneuvers read.
 * @param {Tussle.Action} action
 */
function detailsOf({ type, maneuver, attack_roll }) {
  if (type === "seize" && attack_roll === false) return [];
  const own = entryIn(MANEUVERS, maneuver)?.fields ?? ["gentle"];
  const unread = maneuver ? MANEUVERS.flatMap(({ fields }) => fields).filter((name) => !own.includes(name)) : [];
  const fields = /** @type {string[]} */ (actionKind(type)?.fields ?? []);
  return DETAILS.filter((name) => fields.includes(name) && !unread.includes(name)).flatMap((name) =>
    name === "weapon" ? ["weapon_kind", "weapon_damage"] : name,
  );
}

/**
 * @param {Tussle.Action} action
 * @returns {Promise<Tussle.Values | null>}
 */
export async function askDetails(action) {
  const names = detailsOf(action);
  if (!names.length) return {};
  const rows = names.map((name) => field(t(`Detail.${name}`), control(name)));
  return ask(
    action.maneuver ? labelIn(MANEUVERS, action.maneuver) : (actionKind(action.type)?.label ?? ""),
    () => [...rows, footer(submit(t("Button.roll")))],
    ({ weapon_kind: kind, weapon_damage: damage, ...rest }) =>
      filledIn({ ...rest, weapon: kind ? filledIn({ kind, damage }) : null }),
  );
}

/** @param {Tussle.SnareKind[]} presets */
export function askSnare(presets) {
  return askForSnare(t("Macro.snare"), presets, true);
}

/**
 * @param {Tussle.SnareKind[]} presets
 * @param {string[]} victims
 */
export function askTrap(presets, victims) {
  return askForSnare(t("Detail.trap", { names: victims.join(", ") }), presets, false);
}

/**
 * @param {string} title
 * @param {Tussle.SnareKind[]} presets
 * @param {boolean} thrown A trap never rolls to hit.
 * @returns {Promise<Tussle.Values | null>}
 */
function askForSnare(title, presets, thrown) {
  /** @type {[Tussle.Values, string][]} */
  const answers = presets.map(({ preset, name, binding }) => [{ preset }, `${name} (${binding})`]);
  return ask(
    title,
    (/** @type {(details: Tussle.Values) => void} */ answer) => [
      answerButtons(answers, answer),
      note(t("Detail.presets")),
      h(
        "fieldset",
        {},
        h("legend", {}, t("Detail.own_snare")),
        field(t("Detail.name"), input("name", "")),
        field(t("Detail.binding"), input("binding", "", { placeholder: "2d6", required: true })),
        thrown && field(t("Detail.attack_roll"), input("attack_roll", true)),
        field(t("Detail.armor_class"), number("armor_class", null, { placeholder: "10" })),
      ),
      footer(submit(t("Button.roll"))),
    ],
    filledIn,
  );
}

/** @returns {Promise<string | null>} */
export function askAbility() {
  return ask(t("Macro.use-ability"), (answer) => [answerButtons(optionsOf(ABILITIES), answer)]);
}
