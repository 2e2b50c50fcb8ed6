/** A combatant's fields. Each control is named by its path in the API, and an empty one leaves the default. */
import { checkbox, field, hint, input, select } from "../controls.js";
import { h } from "../dom.js";
import { choicesOf, labelled } from "../format.js";
import { state } from "../state.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

const NAME_RULES = { required: true, pattern: ".*\\S.*", title: "A name needs more than spaces." };
const WEAPON_DETAILS = ["weapon/name", "weapon/damage", "weapon/attack_modifier", "weapon/table"];
/** @type {Choices} */
const WEAPONS = [
  ["", "None"],
  ["natural", "Claws, bite"],
  ["small", "Small (dagger)"],
  ["large", "Large (sword, club)"],
  ["missile", "Missile"],
  ["punch", "Punch"],
  ["touch", "Touch"],
];
/** @type {[name: string, label: string, byDefault: boolean][]} */
const FLAGS = [
  ["fighter", "Is a fighter", false],
  ["counters", "Counter-attacks a grab", true],
  ["can_punch", "Can punch in a grip", false],
  ["breathes", "Breathes", true],
  ["incorporeal", "Is incorporeal", false],
  ["defeated", "Has no hit points left", false],
];
/** @type {Record<string, string>} */
const EQUIVALENT_FIELD = {
  armor_class: "descending_armor_class",
  descending_armor_class: "armor_class",
  attack_bonus: "thac0",
  thac0: "attack_bonus",
};

/**
 * @param {Tussle.StoredCombatant | undefined} entry
 * @param {Choices} tables
 */
export function combatantFields(entry, tables) {
  const { text, number, choice } = fieldBuilders(entry);
  const rarer = [
    text("Name that players see", "public_name", "the same"),
    text("Side", "side", "by kind"),
    number("Dexterity", "dexterity", "10"),
    number("Constitution", "constitution", "10"),
    number("Strength modifier", "strength_modifier", "by Strength"),
    number("Damage bonus", "damage_bonus", "by Strength"),
    number("Weapon’s bonus to hit", "weapon/attack_modifier", "0"),
    choice("Weapon’s table", "weapon/table", [["", "None"], ...tables]),
    text("Touch attack", "touch_attack/name", "none"),
    text("Touch damage", "touch_attack/damage", "none"),
  ];
  const flags = FLAGS.map(([name, label, byDefault]) => checkbox(label, { name, checked: entry?.[name] ?? byDefault }));
  return [
    !entry && hint("Only the name is needed."),
    h("div.fields", { oninput: keepConsistent }, mainFields(entry)),
    h("div.flags", {}, flags),
    h("details.more", {}, h("summary", {}, "More"), h("div.fields", { oninput: keepConsistent }, rarer)),
  ];
}

/** @param {Tussle.StoredCombatant | undefined} entry */
function mainFields(entry) {
  const { text, number, choice } = fieldBuilders(entry);
  const name = field("Name", input("name", entry?.name ?? entry?.id, NAME_RULES));
  return [
    h("div.double", {}, name),
    choice("Kind", "kind", choicesOf(["character", "monster"]), "character"),
    choice("Size", "size", labelled(state.catalogue.sizes), "medium"),
    number("Ascending AC", "armor_class", "10"),
    number("or descending AC", "descending_armor_class"),
    number("Melee attack bonus", "attack_bonus", "0"),
    number("or THAC0", "thac0"),
    number("Strength", "strength", "rolled"),
    text("Level or Hit Dice", "hit_dice", "1"),
    number("Hit points", "hit_points", "not kept"),
    choice("Weapon in hand", "weapon/kind", WEAPONS),
    text("Weapon’s name", "weapon/name"),
    text("Weapon’s damage", "weapon/damage", "1d6"),
    !entry && field("How many", input("copies", 1, { type: "number", min: 1, max: 50, required: true })),
  ];
}

/** @param {any} entry */
function fieldBuilders(entry) {
  const stored = (/** @type {string} */ path) => path.split("/").reduce((part, step) => part?.[step], entry);
  /** @type {(type: string) => (label: string, path: string, placeholder?: string) => View} */
  const typed = (type) => (label, path, placeholder) => field(label, input(path, stored(path), { type, placeholder }));
  /** @type {(label: string, path: string, choices: Choices, byDefault?: string) => View} */
  const choice = (label, path, choices, byDefault = "") =>
    field(label, select(path, choices, stored(path) ?? byDefault));
  return { text: typed("text"), number: typed("number"), choice };
}

/**
 * Typing an AC or a to-hit number clears its equivalent. A weapon with any detail needs a kind to be saved.
 * @param {{target: HTMLInputElement & {form: HTMLFormElement}}} event
 */
function keepConsistent({ target }) {
  const control = (/** @type {string} */ name) => /** @type {Control} */ (target.form.elements.namedItem(name));
  if (target.name in EQUIVALENT_FIELD) control(EQUIVALENT_FIELD[target.name]).value = "";
  const description = WEAPON_DETAILS.map(control);
  if (target.name === "weapon/kind" && !target.value) for (const each of description) each.value = "";
  control("weapon/kind").required = description.some((each) => each.value);
}

/**
 * @param {HTMLFormElement} form
 * @param {boolean} asOpened Read what the form held when it opened, instead of what it holds now.
 * @returns {Tussle.Values}
 */
export function readCombatant(form, asOpened) {
  /** @type {Record<string, any>} */
  const values = { weapon: {}, touch_attack: {} };
  for (const control of /** @type {NodeListOf<Control>} */ (form.querySelectorAll("[name]:not([name=copies])"))) {
    const [name, part] = control.name.split("/");
    if (part) values[name][part] = read(control, asOpened);
    else values[name] = read(control, asOpened);
  }
  const { weapon, touch_attack: touch } = values;
  return { ...values, weapon: weapon.kind ? weapon : null, touch_attack: touch.name || touch.damage ? touch : null };
}

/**
 * @param {Control} control
 * @param {boolean} asOpened
 */
function read(control, asOpened) {
  if (control instanceof HTMLSelectElement) {
    return [...control.options].find((each) => (asOpened ? each.defaultSelected : each.selected))?.value || null;
  }
  if (control.type === "checkbox") return asOpened ? control.defaultChecked : control.checked;
  const text = (asOpened ? control.defaultValue : control.value).trim();
  return text === "" ? null : control.type === "number" ? Number(text) : text;
}
