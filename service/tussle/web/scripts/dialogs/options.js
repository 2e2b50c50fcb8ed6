/** The campaign's options, as the service describes them. */
import { send } from "../acting.js";
import { button, checkbox, field, hint, input, select } from "../controls.js";
import { h } from "../dom.js";
import { choicesOf, title } from "../format.js";
import { call } from "../http.js";
import { state } from "../state.js";
import { refresh } from "../sync.js";
import { openDialog } from "./dialog.js";

/** @type {(dialog: Dialog) => Tussle.Option[]} */
const catalogueOf = (dialog) => dialog.loaded.catalogue;

export function showOptions() {
  return openDialog({
    title: "Options",
    wide: true,
    load: () => call("GET", "options"),
    body: (dialog) => [
      hint("These hold for every encounter, in Foundry too."),
      catalogueOf(dialog).map((option) => row(option, dialog.loaded.options[option.name], dialog)),
    ],
    extras: (dialog) => button("Back to defaults", () => showDefaults(dialog)),
    submit: "Save",
    onSubmit: async (data, dialog) => {
      const changed = catalogueOf(dialog).filter((option) => read(option, data) !== dialog.loaded.options[option.name]);
      await call("PATCH", "options", Object.fromEntries(changed.map((option) => [option.name, read(option, data)])));
      await refresh();
    },
  });
}

/**
 * @param {Tussle.Option} option
 * @param {unknown} value
 * @param {Dialog} dialog
 */
function row(option, value, dialog) {
  const inForce = state.fight?.options[option.name] ?? value;
  const drop = () => dialog.attempt(() => send({ type: "setup" }, { rulings: { [option.name]: null } }));
  const shown = typeof inForce === "boolean" ? (inForce ? "On" : "Off") : title(String(inForce));
  const ruling = hint(`This encounter has its own ruling: ${shown}. `, button("Drop it", drop, { class: "quiet" }));
  return h("div.option", { key: option.name }, control(option, value), hint(option.help), inForce !== value && ruling);
}

/**
 * @param {Tussle.Option} option
 * @param {unknown} value
 */
function control({ name, label, type, choices = [], min, max }, value) {
  if (type === "boolean") return checkbox(h("span", {}, label), { name, checked: value });
  if (type === "choice") return field(label, select(name, choicesOf(choices), value));
  return field(label, input(name, value, { type: "number", min, max, required: true }));
}

/**
 * @param {Tussle.Option} option
 * @param {FormData} data
 */
function read({ name, type }, data) {
  return type === "boolean" ? data.has(name) : type === "integer" ? Number(data.get(name)) : data.get(name);
}

/** @param {Dialog} dialog */
function showDefaults(dialog) {
  for (const { name, type, default: value } of catalogueOf(dialog)) {
    Object.assign(dialog.form.elements.namedItem(name) ?? {}, type === "boolean" ? { checked: value } : { value });
  }
}
