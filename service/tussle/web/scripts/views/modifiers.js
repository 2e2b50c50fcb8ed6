/** The fields in which modifiers are set, and the line that shows those that are waiting. */
import { button, field, hint, input, select, toggle } from "../controls.js";
import { h } from "../dom.js";
import { labelled, named, signed } from "../format.js";
import { clearModifiers, modifiers, setModifiers } from "../modifiers.js";
import { isReferee, state } from "../state.js";

/** @type {Record<string, (value: any) => string>} */
const WORDS = {
  modifier: (value) => `${signed(value)} to hit`,
  effect_modifier: (value) => `${signed(value)} to the effect die`,
  binding: (dice) => `a snare of ${dice}`,
  limb: (limb) => `pin the ${named(state.catalogue.limbs, limb)?.label.toLowerCase()}`,
  item: (item) => `seize “${item}”`,
  gentle: () => "gently",
  fragile: () => "a fragile item",
};

export function waitingModifiers() {
  const words = Object.entries(modifiers()).map(([name, value]) => WORDS[name]?.(value) ?? `${name} ${value}`);
  const clear = button("Clear", () => clearModifiers(), { class: "quiet", "aria-label": "Clear the modifiers" });
  return (
    words.length > 0 && h("p.waiting", {}, h("span.chip.hurt.long", {}, `Next action: ${words.join(", ")}`, clear))
  );
}

export function modifierFields() {
  const limbs = labelled(state.catalogue.limbs);
  const onchange = (/** @type {any} */ { target }) =>
    setModifiers({ limb: target.selectedIndex ? target.value : null });
  const limb = select("limb", limbs, null, { ".value": modifiers().limb ?? limbs[0][0], onchange });
  /** @type {(label: string, name: string) => View} */
  const flag = (label, name) => toggle(label, name in modifiers(), (isOn) => setModifiers({ [name]: isOn || null }));
  return [
    h("div.fields", {}, isReferee() && refereesNumbers(), field("Limb to pin", limb), text("Item to seize", "item")),
    h("div.row", {}, flag("Gently, with no damage", "gentle"), flag("The item is fragile", "fragile")),
    hint(
      "Each goes with the next action that can use it, pressed here or on a card.",
      isReferee() && " On an intent, To hit lasts for every round until you clear it beside the wrestler.",
    ),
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
  const value = isTypedIn ? /** @type {HTMLInputElement} */ (document.activeElement).value : modifiers()[name];
  return field(label, input(name, "", { ...props, ".value": String(value ?? ""), oninput }));
}

/** @param {{target: HTMLInputElement}} event */
function oninput({ target: { name, type, value } }) {
  setModifiers({ [name]: value.trim() === "" ? null : type === "number" ? Number(value) : value });
}
