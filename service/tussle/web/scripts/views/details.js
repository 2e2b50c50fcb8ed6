/** The free choices of an action, which the legal actions leave at their defaults. They last for one action. */
import { field, hint, input, select, toggle } from "../controls.js";
import { h } from "../dom.js";
import { isReferee, state, update } from "../state.js";
import { titled } from "../words.js";

/** @type {Record<string, string[]>} The fields that each type of action takes. */
const TAKES = {
  grab: ["modifier", "item"],
  declare: ["modifier"],
  attack: ["modifier"],
  maneuver: ["modifier", "effect_modifier", "limb", "item", "gentle", "fragile"],
  break_free: ["effect_modifier"],
  snare: ["modifier", "binding"],
};

/**
 * @param {Action} action
 * @returns {Action}
 */
export function withDetails(action) {
  const taken = Object.entries(state.details).filter(([name]) => TAKES[action.type]?.includes(name));
  return { ...action, ...Object.fromEntries(taken) };
}

export function detailFields() {
  const limbs = titled(["weapon_arm", "other_arm", "leg"]);
  const limb = select("limb", limbs, null, { ".value": state.details.limb ?? "weapon_arm", onchange });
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
 * @param {Values} [props]
 */
function text(label, name, props) {
  // Only the emptying is forced on the field: holding it to its value would undo a half-typed "-".
  const isTypedIn = document.activeElement?.matches(`#moves [name=${name}]`);
  const value = isTypedIn ? /** @type {HTMLInputElement} */ (document.activeElement).value : state.details[name];
  return field(label, input(name, "", { ...props, ".value": String(value ?? ""), oninput: onchange }));
}

/**
 * @param {string} label
 * @param {string} name
 */
function flag(label, name) {
  return toggle(label, Boolean(state.details[name]), (isOn) => set(name, isOn));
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
  const details = Object.entries({ ...state.details, [name]: value });
  update({ details: Object.fromEntries(details.filter(([, each]) => each)) });
}
