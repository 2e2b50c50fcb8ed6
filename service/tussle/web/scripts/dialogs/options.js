/** The campaign's options, as the service describes them. */
import { send } from "../acting.js";
import { button, checkbox, field, hint, input, select } from "../controls.js";
import { h } from "../dom.js";
import { title, titled } from "../format.js";
import { call } from "../http.js";
import { state } from "../state.js";
import { refresh } from "../sync.js";
import { openDialog } from "./dialog.js";

export function showOptions() {
  /** @type {{options: Tussle.Values, catalogue: Tussle.Option[]}} */
  let campaign;
  return openDialog({
    title: "Options",
    wide: true,
    load: async () => {
      campaign = await call("GET", "options");
    },
    body: (dialog) => [
      hint("These hold for every encounter, in Foundry too."),
      campaign.catalogue.map((option) => row(option, campaign.options[option.name], dialog)),
    ],
    extras: (dialog) => button("Back to defaults", () => showDefaults(campaign.catalogue, dialog.form)),
    submit: "Save",
    onSubmit: async (data) => {
      const chosen = campaign.catalogue.map((option) => [option.name, read(option, data)]);
      await call(
        "PATCH",
        "options",
        Object.fromEntries(chosen.filter(([name, now]) => now !== campaign.options[name])),
      );
      await refresh();
    },
  });
}

/**
 * @param {Tussle.Option} option
 * @param {unknown} value
 * @param {import("./dialog.js").Dialog} dialog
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
  if (type === "choice") return field(label, select(name, titled(choices), value));
  return field(label, input(name, value, { type: "number", min, max, required: true }));
}

/**
 * @param {Tussle.Option} option
 * @param {FormData} data
 * @returns {any}
 */
function read({ name, type }, data) {
  return type === "boolean" ? data.has(name) : type === "integer" ? Number(data.get(name)) : data.get(name);
}

/**
 * @param {Tussle.Option[]} catalogue
 * @param {HTMLFormElement} form
 */
function showDefaults(catalogue, form) {
  for (const option of catalogue) {
    Object.assign(form.elements.namedItem(option.name) ?? {}, {
      [option.type === "boolean" ? "checked" : "value"]: option.default,
    });
  }
}
