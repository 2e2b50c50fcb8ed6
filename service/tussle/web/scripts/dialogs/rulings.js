/** One encounter's own options, which come before the campaign's. */
import { send, unlessPaused } from "../acting.js";
import { field, hint, input, select } from "../controls.js";
import { h } from "../dom.js";
import { choicesOf, encounterName, optionValue } from "../format.js";
import { call } from "../http.js";
import { defaultUnder } from "../rule-sets.js";
import { openDialog } from "./dialog.js";

/** @param {Tussle.Encounter} fight */
export function showRulings({ encounter, rulings = {} }) {
  /** @type {(dialog: Dialog) => Tussle.Option[]} */
  const options = (dialog) => dialog.loaded.catalogue;
  return unlessPaused(() =>
    openDialog({
      title: `Options for “${encounterName(encounter)}” only`,
      wide: true,
      load: () => call("GET", "options"),
      body: (dialog) => [
        hint("What you choose here stays with this encounter, even if you change the campaign’s options later."),
        options(dialog).map((option) => row(option, rulings, dialog)),
      ],
      submit: "Save",
      onSubmit: (data, dialog) => {
        const values = options(dialog).map((option) => /** @type {const} */ ([option.name, read(option, data)]));
        const changed = values.filter(([name, value]) => value !== (rulings[name] ?? null));
        return changed.length > 0 && send({ type: "setup" }, { rulings: Object.fromEntries(changed) }, encounter);
      },
    }),
  );
}

/**
 * @param {Tussle.Option} option
 * @param {Tussle.Values} rulings
 * @param {Dialog} dialog
 */
function row(option, rulings, dialog) {
  const { name, label, help, type, choices = [], min, max } = option;
  const { stated, options } = dialog.loaded;
  const own = rulings[name];
  const menu = /** @type {HTMLSelectElement | null} */ (dialog.form?.elements.namedItem("rule_set"));
  const ruleSet = (menu ? menu.value : rulings.rule_set) || options.rule_set;
  const unset = `As usual: ${optionValue(stated[name] ?? defaultUnder(option, ruleSet))}`;
  const values =
    type === "boolean" ? choicesOf(["true", "false"], (each) => optionValue(each === "true")) : choicesOf(choices);
  const control =
    type === "integer"
      ? input(name, own, { type: "number", min, max, placeholder: unset })
      : select(name, [["", unset], ...values], String(own ?? ""));
  return h("div.option", { key: name, onchange: () => dialog.redraw() }, field(label, control), hint(help));
}

/**
 * @param {Tussle.Option} option
 * @param {FormData} data
 */
function read({ name, type }, data) {
  const text = String(data.get(name));
  if (text === "") return null;
  return type === "boolean" ? text === "true" : type === "integer" ? Number(text) : text;
}
