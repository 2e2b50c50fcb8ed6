/** The rules' options as settings. The service keeps them and describes them; this only draws the form. */
import { requestResync } from "../referee/job-queue.js";
import { call } from "../service/http.js";
import { inform, t } from "../text.js";
import { choices } from "./details.js";
import { button, div, field, footer, input, number, scrolling, select, valuesOf } from "./elements.js";
import { TussleWindow } from "./window.js";

export class OptionsWindow extends TussleWindow {
  static DEFAULT_OPTIONS = {
    id: "tussle-options",
    window: { title: "TUSSLE.Options.title" },
    position: { width: 560 },
  };

  async build() {
    /** @type {{options: Tussle.Values, catalogue: Tussle.Option[]}} */
    const { options, catalogue } = await call("GET", "/v1/options");
    const rows = catalogue.map((option) => field(option.label, control(option, options[option.name]), option.help));
    const form = scrolling(rows);
    const changed = () => Object.entries(valuesOf(form)).filter(([name, value]) => value !== options[name]);
    const save = button(t("Button.save"), () => this.save(changed()));
    const reset = button(t("Options.reset"), () => this.save(catalogue.map(({ name }) => [name, null])));
    return div("standard-form", form, footer(save, reset));
  }

  /** @param {[string, unknown][]} changes */
  async save(changes) {
    await call("PATCH", "/v1/options", Object.fromEntries(changes));
    // What players may see of monsters is among the options.
    requestResync();
    inform(t("Options.saved"));
    await this.close();
  }
}

/**
 * @param {Tussle.Option} option
 * @param {unknown} value
 */
function control({ name, type, choices: names = [], min, max }, value) {
  if (type === "choice") return select(name, choices("Choice", names), value);
  return type === "integer" ? number(name, value, { min: String(min), max: String(max) }) : input(name, value);
}
