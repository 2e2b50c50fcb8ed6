/** Builds the interface from elements, never from markup, so that names always stay text. */
import { reporting } from "../refusal.js";

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Partial<Pick<HTMLInputElement, "type" | "step" | "min" | "max" | "required" | "placeholder" | "spellcheck" | "className" | "ariaLabel">>} InputProperties */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  element.append(...children.flat().flatMap((child) => child || []));
  return Object.assign(element, properties);
}

/**
 * @param {string} className
 * @param {...(Child | Child[])} children
 */
export function div(className, ...children) {
  return h("div", { className }, ...children);
}

/**
 * A button that is disabled while its work runs, and that shows a refusal as a notification.
 * @param {Child | Child[]} label
 * @param {() => unknown} work
 * @param {Partial<HTMLButtonElement>} [properties]
 */
export function button(label, work, properties = {}) {
  return onClick(h("button", { type: "button", ...properties }, label), work);
}

/**
 * @param {HTMLButtonElement} element
 * @param {() => unknown} work
 */
export function onClick(element, work) {
  element.addEventListener("click", async (event) => {
    event.preventDefault();
    if (event.detail > 1 || element.ariaBusy === "true") return;
    element.ariaBusy = "true";
    await reporting(work);
    element.ariaBusy = "false";
  });
  return element;
}

/**
 * A labelled row, in the markup that Foundry's forms use.
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export function field(label, control, hint) {
  control.id = `tussle-${foundry.utils.randomID()}`;
  const caption = h("label", { htmlFor: control.id }, label);
  return div("form-group", caption, div("form-fields", control), hint && note(hint));
}

/**
 * A wrapping row of buttons, one for each answer to a question.
 * @template T
 * @param {[value: T, label: string][]} answers
 * @param {(value: T) => void} answer
 */
export function answerButtons(answers, answer) {
  const buttons = answers.map(([value, label]) => button(label, () => answer(value)));
  return div("tussle-choices", buttons);
}

/** @param {string} text */
export function note(text) {
  return h("p", { className: "hint" }, text);
}

/**
 * The long part of a window, which scrolls so that the buttons below it stay in sight.
 * @param {...(Child | Child[])} children
 */
export function scrolling(...children) {
  return div("standard-form tussle-scroll", ...children);
}

/** @param {...(Child | Child[])} buttons */
export function footer(...buttons) {
  return h("footer", { className: "form-footer" }, ...buttons);
}

/**
 * @param {string} name
 * @param {[value: string, label: string][]} choices
 * @param {unknown} [chosen]
 */
export function select(name, choices, chosen) {
  const options = choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return h("select", { name }, options);
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {InputProperties} [properties]
 */
export function input(name, value, properties = {}) {
  if (typeof value === "boolean") return h("input", { type: "checkbox", name, checked: value, ...properties });
  return h("input", { type: "text", name, value: String(value ?? ""), autocomplete: "off", ...properties });
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {InputProperties} [properties]
 */
export function number(name, value, properties = {}) {
  return input(name, value, { type: "number", step: "1", ...properties });
}

/**
 * The named controls' values: booleans, numbers and trimmed text, with null for what is left empty.
 * @param {HTMLElement} root
 * @returns {Tussle.Values}
 */
export function valuesOf(root) {
  const controls = /** @type {NodeListOf<HTMLInputElement>} */ (root.querySelectorAll("input[name], select[name]"));
  return Object.fromEntries([...controls].map((control) => [control.name, readControl(control)]));
}

/** @param {HTMLInputElement} control */
function readControl({ type, checked, value }) {
  if (type === "checkbox") return checked;
  if (!value.trim()) return null;
  return type === "number" ? Number(value) : value.trim();
}

/** @param {Tussle.Values} values */
export function filledIn(values) {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null));
}
