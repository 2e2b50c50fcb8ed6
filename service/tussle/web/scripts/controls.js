/** Buttons, fields and panels that the views and dialogs share. */
import { h } from "./dom.js";

/**
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {Tussle.Values} [props]
 */
export function button(label, onclick, props = {}) {
  // `aria-disabled` is used because a `disabled` button loses the keyboard focus.
  return h("button", { type: "button", ...props, onclick: () => props["aria-disabled"] || onclick() }, label);
}

/** @param {string} name The name of a status, or of one of the Foundry module's icons. */
export function iconAddress(name) {
  return `web/icons/${name.replaceAll("_", "-")}.svg`;
}

/** @param {string} name */
export function icon(name) {
  return h("img.icon", { src: iconAddress(name), alt: "" });
}

/**
 * @param {string} id
 * @param {string} title
 * @param {Child} tools
 * @param {Child[]} content
 */
export function panel(id, title, tools, ...content) {
  const heading = h("div.heading.wrapping", {}, h("h2", { id: `${id}-title` }, title), tools);
  return h("section.panel.stacked", { id, key: id, "aria-labelledby": `${id}-title` }, heading, content);
}

/**
 * @param {string} label
 * @param {View} control
 * @param {string} [hint]
 */
export function field(label, control, hint) {
  return h("label.field", {}, h("span", {}, label), control, hint && h("small", {}, hint));
}

/**
 * @param {string} name
 * @param {unknown} [value] The initial value.
 * @param {Tussle.Values} [props]
 */
export function input(name, value, props = {}) {
  return h("input", { name, value: value ?? "", autocomplete: "off", ...props });
}

/**
 * @param {string} name
 * @param {Choices} choices
 * @param {unknown} [chosen] The initial value.
 * @param {Tussle.Values} [props]
 */
export function select(name, choices, chosen, props = {}) {
  const options = choices.map(([value, label]) =>
    h("option", { key: value, value, selected: value === chosen }, label),
  );
  return h("select", { name, ...props }, options);
}

/**
 * A select that always shows `chosen`, and calls `choose` when the user picks another value.
 * @param {string} label
 * @param {Choices} choices
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 */
export function chooser(label, choices, chosen, choose) {
  const onchange = (/** @type {any} */ event) => choose(event.target.value);
  const options = choices.map(([value, text]) => h("option", { key: value, value }, text));
  return h("select", { "aria-label": label, ".value": chosen, onchange }, options);
}

/**
 * @param {Child} label
 * @param {Tussle.Values} props
 */
export function checkbox(label, props) {
  return h("label.check", { title: props.title }, h("input", { type: "checkbox", ...props, title: null }), label);
}

/**
 * @param {string} label
 * @param {boolean} isOn
 * @param {(isOn: boolean) => unknown} turn
 * @param {string} [title]
 */
export function toggle(label, isOn, turn, title) {
  return checkbox(label, { ".checked": isOn, onchange: () => turn(!isOn), title });
}

/**
 * @param {string} legend
 * @param {Child[]} content
 */
export function group(legend, ...content) {
  return h("fieldset", {}, h("legend", {}, legend), content);
}

/** @param {Child[]} content */
export function hint(...content) {
  return h("p.hint", {}, content);
}
