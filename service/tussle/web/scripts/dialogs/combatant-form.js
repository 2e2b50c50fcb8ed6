/** A combatant's fields. Each control is named by its path in the API, and an empty one leaves the default. */
import { checkbox, field, group, hint, input, select } from "../controls.js";
import { h } from "../dom.js";
import { choicesOf, labelled, named } from "../format.js";
import { call } from "../http.js";
import { state } from "../state.js";
import { listSnares, ownSnaresButton } from "./snares.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

export const KINDS = ["character", "monster"];

const PRESET = "seizing_attack/preset";
const SEIZING_DICE = ["seizing_attack/damage", "seizing_attack/each_round"];
const PRESET_PARTS = ["name", "binding", "limbs", "sever", "margin", "engulfs"].map((part) => `seizing_attack/${part}`);
const INCLUDES_STRENGTH =
  "The attack bonus or THAC0 has to include Strength, since Tussle adds none. If the sheet prints it without, add it in.";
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
  ["hidden", "Is hidden from players", false],
  ["defeated", "Has no hit points left", false],
];
/** @type {Record<string, string>} */
const EQUIVALENT_FIELD = {
  armor_class: "descending_armor_class",
  descending_armor_class: "armor_class",
  attack_bonus: "thac0",
  thac0: "attack_bonus",
};

/** What a dialog with these fields has to load. */
export async function loadChoices() {
  const [{ tables }, { snares }] = await Promise.all([call("GET", "tables"), listSnares()]);
  return { tables, snares };
}

/**
 * @param {Tussle.Values | undefined} entry
 * @param {Dialog} dialog
 */
export function combatantFields(entry, dialog) {
  const { text, number, choice } = fieldBuilders(entry);
  const rarer = [
    text("Name that players see", "public_name", "the same"),
    text("Side", "side", "by kind"),
    number("Dexterity", "dexterity", "10"),
    number("Constitution", "constitution", "10"),
    number("Strength modifier", "strength_modifier", "by Strength"),
    number("Damage bonus", "damage_bonus", "by Strength"),
    number("Weapon’s bonus to hit", "weapon/attack_modifier", "0"),
    choice("Weapon’s table", "weapon/table", [["", "None"], ...labelled(dialog.loaded.tables)]),
    text("Touch attack", "touch_attack/name", "none"),
    text("Touch damage", "touch_attack/damage", "none"),
  ];
  const flags = FLAGS.map(([name, label, byDefault]) => checkbox(label, { name, checked: entry?.[name] ?? byDefault }));
  return [
    !entry && hint("Only the name is needed."),
    h("div.fields", { oninput: keepConsistent }, mainFields(entry)),
    hint(INCLUDES_STRENGTH),
    seizingFields(entry, dialog),
    snareBoxes(entry, dialog),
    h("div.flags", {}, flags),
    h("details.more", {}, h("summary", {}, "More"), h("div.fields", { oninput: keepConsistent }, rarer)),
  ];
}

/**
 * The preset's own numbers show as placeholders, and are folded away.
 * @param {Tussle.Values | undefined} entry
 * @param {Dialog} dialog
 */
function seizingFields(entry, dialog) {
  const { text, number, choice } = fieldBuilders(entry);
  const presets = state.catalogue.seizing_presets;
  const stored = /** @type {Tussle.Values | undefined} */ (entry?.seizing_attack);
  const atFirst = stored ? String(stored.preset ?? presets[0].name) : "";
  const control = (/** @type {string} */ name) => /** @type {Control} */ (dialog.form?.elements.namedItem(name));
  const preset = named(presets, control(PRESET)?.value ?? atFirst);
  const oninput = (/** @type {{target: Control}} */ { target }) => {
    const cleared = target.name !== PRESET ? [] : target.value ? PRESET_PARTS : [...PRESET_PARTS, ...SEIZING_DICE];
    for (const name of cleared) control(name).value = "";
    control(PRESET).required = SEIZING_DICE.some((name) => control(name).value);
    dialog.redraw();
  };
  const main = [
    choice("Seizing attack", PRESET, [["", "None"], ...labelled(presets)], atFirst),
    text("Damage of its hit", "seizing_attack/damage", "none"),
    text("Damage each round", "seizing_attack/each_round", "none"),
  ];
  const rarer = [
    text("What it is called", "seizing_attack/name", "as the preset"),
    text("Binding it adds", "seizing_attack/binding", preset?.binding ?? "its own dice"),
    number("Limbs", "seizing_attack/limbs", String(preset?.limbs)),
    number("Damage to cut one off", "seizing_attack/sever", String(preset?.sever ?? "cannot be cut")),
    number("Must hit by", "seizing_attack/margin", String(preset?.margin)),
    choice("Engulfs", "seizing_attack/engulfs", [
      ["", `As the preset: ${preset?.engulfs ? "yes" : "no"}`],
      ["true", "Yes"],
      ["false", "No"],
    ]),
  ];
  const summary = h("summary", {}, "Change the preset’s numbers");
  return h(
    "div.spaced",
    { oninput },
    h("div.fields", {}, main),
    hint(preset?.help ?? "For a monster that hits and hangs on, choose a preset and type the dice from your book."),
    h("details.more", { hidden: !preset }, summary, h("div.fields", {}, rarer)),
  );
}

/**
 * A combatant whose snares were never stated is offered them all, so all are ticked.
 * @param {Tussle.Values | undefined} entry
 * @param {Dialog} dialog
 */
function snareBoxes(entry, dialog) {
  const has = /** @type {string[] | undefined} */ (entry ? entry.snares : []);
  const boxes = dialog.loaded.snares.map((/** @type {import("./snares.js").Snare} */ { preset, name }) =>
    checkbox(name, { key: preset, name: "snares", value: preset, checked: has?.includes(preset) ?? true }),
  );
  return group("Snares that they have", h("div.wrapping.snares", {}, boxes, ownSnaresButton(dialog)));
}

/** @param {Tussle.Values | undefined} entry */
function mainFields(entry) {
  const { text, number, choice } = fieldBuilders(entry);
  const name = field("Name", input("name", entry?.name ?? entry?.id, NAME_RULES));
  return [
    h("div.double", {}, name),
    choice("Kind", "kind", choicesOf(KINDS), "character"),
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
    field(label, select(path, choices, String(stored(path) ?? byDefault)));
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
 * The fields that differ from what the form held when it opened.
 * @param {HTMLFormElement} form
 * @returns {Tussle.Values}
 */
export function readChanges(form) {
  const before = readCombatant(form, true);
  const now = Object.entries(readCombatant(form, false));
  return Object.fromEntries(now.filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name])));
}

/**
 * @param {HTMLFormElement} form
 * @param {boolean} asOpened Read what the form held when it opened, instead of what it holds now.
 * @returns {Tussle.Values}
 */
function readCombatant(form, asOpened) {
  /** @type {Record<string, any>} */
  const values = { weapon: {}, touch_attack: {}, seizing_attack: {}, snares: [] };
  for (const control of /** @type {NodeListOf<Control>} */ (form.querySelectorAll("[name]:not([name=copies])"))) {
    const [name, part] = control.name.split("/");
    const value = read(control, asOpened);
    if (name === "snares") values.snares.push(...(value ? [control.value] : []));
    else if (!part) values[name] = value;
    else if (value !== null) values[name][part] = part === "engulfs" ? value === "true" : value;
  }
  const { weapon, touch_attack: touch, seizing_attack: seizing } = values;
  return {
    ...values,
    weapon: weapon.kind ? weapon : null,
    touch_attack: touch.name || touch.damage ? touch : null,
    seizing_attack: seizing.preset ? seizing : null,
  };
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
