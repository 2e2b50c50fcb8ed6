/** The campaign's options, as the service describes them. One that is left at its default follows the rule set. */
import { send } from "../acting.js";
import { button, checkbox, field, hint, input, select } from "../controls.js";
import { h } from "../dom.js";
import { choicesOf, named, optionValue } from "../format.js";
import { call } from "../http.js";
import { defaultUnder, RECOMMENDED } from "../rule-sets.js";
import { state } from "../state.js";
import { refresh } from "../sync.js";
import { openDialog } from "./dialog.js";
import { showRulings } from "./rulings.js";

/**
 * @typedef {object} Draft
 * @property {Tussle.Option[]} catalogue
 * @property {Tussle.Values} stated What the campaign had set when the dialog opened.
 * @property {Tussle.Values} changes With `null` for an option that goes back to its default.
 * @property {number} resets Each rise makes the controls again, with their new values.
 */

/** @type {(draft: Draft, name: string) => unknown} */
const chosen = ({ stated, changes }, name) => ({ ...stated, ...changes })[name];
/** @type {(draft: Draft) => string} */
const ruleSetOf = (draft) => String(chosen(draft, "rule_set") ?? named(draft.catalogue, "rule_set")?.default);
/** @type {(draft: Draft) => Tussle.Option[]} */
const otherOptions = ({ catalogue }) => catalogue.filter(({ name }) => name !== "rule_set");

export function showOptions() {
  return openDialog({
    title: "Options",
    wide: true,
    load: async () => ({ ...(await call("GET", "options")), changes: {}, resets: 0 }),
    body: (dialog) => [
      h("div.heading.wrapping", {}, hint("These hold for every encounter, in Foundry too."), forOneEncounter(dialog)),
      ruleSets(dialog),
      otherOptions(dialog.loaded).map((option) => row(option, dialog)),
    ],
    extras: (dialog) => {
      const cleared = Object.fromEntries(otherOptions(dialog.loaded).map(({ name }) => [name, null]));
      return button("Back to defaults", () => reset(dialog, cleared));
    },
    submit: "Save",
    onSubmit: async (_, { loaded }) => {
      await call("PATCH", "options", loaded.changes);
      await refresh();
    },
  });
}

/**
 * @param {Dialog} dialog
 * @param {Tussle.Values} changes
 */
function reset(dialog, changes) {
  Object.assign(dialog.loaded.changes, changes);
  dialog.loaded.resets++;
  dialog.redraw();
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

/** @param {Dialog} dialog */
function ruleSets(dialog) {
  const choices = state.catalogue.rule_sets.map(({ name, label, help }) => {
    const radio = h("input", {
      type: "radio",
      name: "rule_set",
      ".checked": name === ruleSetOf(dialog.loaded),
      "aria-describedby": `rule-set-${name}`,
      onchange: () => reset(dialog, { rule_set: name }),
    });
    const words = h("strong", {}, label, name === RECOMMENDED && " (recommended)");
    return h("div", {}, h("label.check", {}, radio, words), h("p.hint", { id: `rule-set-${name}` }, help));
  });
  return h("fieldset.rule-sets", {}, h("legend", {}, "Rule set"), choices, ownRuling("rule_set", dialog));
}

/**
 * @param {Tussle.Option} option
 * @param {Dialog} dialog
 */
function row(option, dialog) {
  /** @type {Draft} */
  const draft = dialog.loaded;
  const usual = defaultUnder(option, ruleSetOf(draft));
  const value = chosen(draft, option.name) ?? usual;
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const typed = read(option, target);
    draft.changes[option.name] = typed === usual ? null : typed;
    dialog.redraw();
  };
  const ruleSet = named(state.catalogue.rule_sets, ruleSetOf(draft))?.label;
  const note = h("span.usual", { class: value !== usual && "chip" }, `${ruleSet}: ${optionValue(usual)}`);
  return h(
    "div.option",
    { key: `${option.name} ${draft.resets}`, oninput },
    control(option, value),
    hint(option.help, " ", note),
    ownRuling(option.name, dialog),
  );
}

/**
 * @param {string} name
 * @param {Dialog} dialog
 */
function ownRuling(name, dialog) {
  const own = state.fight?.rulings?.[name];
  const drop = () => dialog.attempt(() => send({ type: "setup" }, { rulings: { [name]: null } }));
  const words = `This encounter has its own ruling: ${optionValue(own)}. `;
  return own !== undefined && hint(words, button("Drop it", drop, { class: "quiet" }));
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
 * @param {HTMLInputElement} control
 */
function read({ type }, { checked, value }) {
  return type === "boolean" ? checked : type === "integer" ? Number(value) : value;
}
