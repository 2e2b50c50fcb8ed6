/** Optional fields that an offer leaves out, such as a modifier or a limb. They apply to the next action only. */
import { field, hint, input, select, toggle } from "../controls.js";
import { h } from "../dom.js";
import { labelled } from "../format.js";
import { isReferee, state, update } from "../state.js";

/**
 * @param {Tussle.Action} action
 * @returns {Tussle.Action}
 */
export function withModifiers(action) {
  const fields = state.catalogue.actions.find(({ type }) => type === action.type)?.fields;
  const taken = Object.entries(state.modifiers).filter(([name]) => fields?.includes(name));
  return { ...action, ...Object.fromEntries(taken) };
}

export function modifierFields() {
  const limbs = labelled(state.catalogue.limbs);
  const limb = select("limb", limbs, null, { ".value": state.modifiers.limb ?? limbs[0][0], onchange });
  /** @type {(label: string, name: string) => View} */
  const flag = (label, name) => toggle(label, Boolean(state.modifiers[name]), (isOn) => set(name, isOn));
  return [
    h("div.fields", {}, isReferee() && refereesNumbers(), field("Limb to pin", limb), text("Item to seize", "item")),
    h("div.row", {}, flag("Gently, with no damage", "gentle"), flag("The item is fragile", "fragile")),
    hint("These apply to the next action that you press here."),
  ];
}

function refereesNumbers() {
  return [
    text("To hit", "modifier", { type: "number", placeholder: "+0" }),
    text("To the effect die", "effect_modifier", { type: "number", placeholder: "+0" }),
    text("Snare’s own dice", "binding", { placeholder: "such as 2d6" }),
  ];
}

/**
 * @param {string} label
 * @param {string} name
 * @param {Tussle.Values} [props]
 */
function text(label, name, props) {
  // A focused field keeps its own text, since setting it from the state would erase a half-typed "-".
  const isTypedIn = document.activeElement?.matches(`#moves [name=${name}]`);
  const value = isTypedIn ? /** @type {HTMLInputElement} */ (document.activeElement).value : state.modifiers[name];
  return field(label, input(name, "", { ...props, ".value": String(value ?? ""), oninput: onchange }));
}

/** @param {{target: HTMLInputElement}} event */
function onchange({ target }) {
  set(target.name, target.type === "number" ? Number(target.value) : target.value);
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function set(name, value) {
  const modifiers = Object.entries({ ...state.modifiers, [name]: value });
  update({ modifiers: Object.fromEntries(modifiers.filter(([, each]) => each)) });
}
