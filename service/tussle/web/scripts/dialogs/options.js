/** The campaign's options, as the service describes them. */
import { send } from "../acting.js";
import { button, checkbox, field, hint, input, select } from "../controls.js";
import { h } from "../dom.js";
import { choicesOf, optionValue } from "../format.js";
import { call } from "../http.js";
import { state } from "../state.js";
import { refresh } from "../sync.js";
import { openDialog } from "./dialog.js";
import { showRulings } from "./rulings.js";

/** @type {(dialog: Dialog) => Tussle.Option[]} */
const catalogueOf = (dialog) => dialog.loaded.catalogue;

export function showOptions() {
  return openDialog({
    title: "Options",
    wide: true,
    load: () => call("GET", "options"),
    body: (dialog) => [
      h("div.heading.wrapping", {}, hint("These hold for every encounter, in Foundry too."), forOneEncounter(dialog)),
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

/** @param {Dialog} dialog */
function forOneEncounter(dialog) {
  const { fight } = state;
  const change = (/** @type {Tussle.Encounter} */ fight) => {
    dialog.close();
    showRulings(fight);
  };
  return fight && button("For this encounter only…", () => change(fight));
}

/**
 * @param {Tussle.Option} option
 * @param {unknown} value
 * @param {Dialog} dialog
 */
function row(option, value, dialog) {
  const own = state.fight?.rulings?.[option.name];
  const drop = () => dialog.attempt(() => send({ type: "setup" }, { rulings: { [option.name]: null } }));
  const ruling = hint(
    `This encounter has its own ruling: ${optionValue(own)}. `,
    button("Drop it", drop, { class: "quiet" }),
  );
  return h("div.option", { key: option.name }, control(option, value), hint(option.help), own !== undefined && ruling);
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
