/** The rules' options as settings. The service keeps them and describes them; this only draws the form. */
import { RULE_SETS } from "../catalogue.js";
import { entryIn, optionsOf } from "../lookup.js";
import { requestResync } from "../referee/job-queue.js";
import { call } from "../service/http.js";
import { inform, t, translateName } from "../text.js";
import { choices } from "./details.js";
import { button, div, field, footer, h, input, number, scrolling, select, valuesOf } from "./elements.js";
import { TussleWindow } from "./window.js";

export class OptionsWindow extends TussleWindow {
  static DEFAULT_OPTIONS = {
    id: "tussle-options",
    window: { title: "TUSSLE.Options.title" },
    position: { width: 560 },
  };

  async build() {
    /** @type {{options: Tussle.Values, stated: Tussle.Values, catalogue: Tussle.Option[]}} */
    const { options, stated, catalogue } = await call("GET", "/v1/options");
    const others = catalogue.filter(({ name }) => name !== "rule_set");
    const ruleSet = select("rule_set", optionsOf(RULE_SETS), options.rule_set);
    const list = div("standard-form");
    // The referee's own rulings, which win over any rule set. Null follows the rule set again.
    const own = { ...stated };
    const draw = () => list.replaceChildren(...others.map((option) => optionRow(option, ruleSet.value, own)));
    ruleSet.addEventListener("change", draw);
    draw();
    const changes = () => {
      const changed = Object.entries(own).filter(([name, value]) => value !== (stated[name] ?? null));
      return { ...Object.fromEntries(changed), ...(ruleSet.value !== options.rule_set && { rule_set: ruleSet.value }) };
    };
    const defaults = Object.fromEntries(catalogue.map(({ name }) => [name, null]));
    const save = button(t("Button.save"), () => this.save(changes()));
    const reset = button(t("Options.reset"), () => this.save(defaults));
    return div("standard-form", scrolling(ruleSetRows(ruleSet), list), footer(save, reset));
  }

  /** @param {Tussle.Values} changes */
  async save(changes) {
    await saveOptions(changes);
    await this.close();
  }
}

/** @param {Tussle.Values} changes */
export async function saveOptions(changes) {
  await call("PATCH", "/v1/options", changes);
  // What players may see of monsters is among the options.
  requestResync();
  inform(t("Options.saved"));
}

/** @param {HTMLSelectElement} ruleSet */
function ruleSetRows(ruleSet) {
  const lines = RULE_SETS.map(({ label, help }) => h("p", { className: "hint" }, h("strong", {}, `${label}. `), help));
  return h("fieldset", {}, field(t("RuleSets.label"), ruleSet), lines);
}

/**
 * @param {Tussle.Option} option
 * @param {string} ruleSet
 * @param {Tussle.Values} own Takes what the referee enters.
 */
function optionRow(option, ruleSet, own) {
  const { name, type, label, help } = option;
  const set = /** @type {Tussle.RuleSet} */ (entryIn(RULE_SETS, ruleSet));
  const usual = set.changes[name] ?? option.default;
  const value = type === "integer" ? usual : translateName(type === "choice" ? "Choice" : "Switch", usual);
  const hint = `${help} ${t("RuleSets.default", { label: set.label, value })}`;
  const row = field(label, control(option, own[name] ?? usual), hint);
  row.addEventListener("change", () => {
    const entered = valuesOf(row)[name];
    own[name] = entered === usual ? null : entered;
  });
  return row;
}

/**
 * @param {Tussle.Option} option
 * @param {unknown} value
 */
function control({ name, type, choices: names = [], min, max }, value) {
  if (type === "choice") return select(name, choices("Choice", names), value);
  return type === "integer" ? number(name, value, { min: String(min), max: String(max) }) : input(name, value);
}
