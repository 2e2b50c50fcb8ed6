/** The base class of the module's windows, and the dialog that asks a question. */
import { explain, reporting } from "../refusal.js";
import { t } from "../text.js";
import { button, div, footer, h, valuesOf } from "./elements.js";

export class TussleWindow extends foundry.applications.api.ApplicationV2 {
  /** @type {foundry.applications.api.ApplicationV2.DefaultOptions} */
  static DEFAULT_OPTIONS = { classes: ["tussle"], position: { width: 440, height: "auto" } };

  /** @returns {HTMLElement | Promise<HTMLElement>} */
  build() {
    throw new Error("A window must say what it shows.");
  }

  /** What to show when `build` fails, as it does while the service is down. @param {unknown} error */
  buildFailure(error) {
    const again = button(t("Button.again"), () => this.render());
    return div("standard-form", h("p", { role: "alert" }, explain(error)), footer(again));
  }

  async _renderHTML() {
    try {
      return await this.build();
    } catch (error) {
      return this.buildFailure(error);
    }
  }

  /**
   * @param {unknown} result
   * @param {HTMLElement} content
   */
  _replaceHTML(result, content) {
    const top = content.querySelector(".tussle-scroll")?.scrollTop;
    content.replaceChildren(/** @type {HTMLElement} */ (result));
    content.querySelector(".tussle-scroll")?.scrollTo({ top });
    content.addEventListener("keydown", keepNavigationKeys);
  }
}

/**
 * Outside a form, Foundry takes Tab to cycle tokens and Space to pause the game. A form would keep every key from
 * Foundry, even T to target, after any click in the window.
 * @param {KeyboardEvent} event
 */
function keepNavigationKeys(event) {
  if (["Tab", " ", "Enter"].includes(event.key)) event.stopPropagation();
}

class Question extends TussleWindow {
  /**
   * @param {string} title
   * @param {HTMLElement} form
   * @param {() => void} onClose
   */
  constructor(title, form, onClose) {
    super({ window: { title, minimizable: false }, position: { width: 400 } });
    this.body = form;
    this.addEventListener("close", onClose);
  }

  build() {
    return this.body;
  }
}

/**
 * Asks a question in a window of its own, which blocks nothing.
 * @template T
 * @param {string} title
 * @param {(answer: (value: T) => void) => import("./elements.js").Child[]} build
 * @param {(values: Tussle.Values) => T | Promise<T>} [onSubmit] Gives the answer for a submit button, or the Enter
 *   key. If it throws, the window stays open with what was typed.
 * @returns {Promise<T | null>} Null if the window is closed unanswered.
 */
export function ask(title, build, onSubmit) {
  return new Promise((resolve, reject) => {
    const form = h("form", { className: "standard-form" });
    const question = new Question(title, form, () => resolve(null));
    const answer = (/** @type {T} */ value) => {
      resolve(value);
      question.close({ animate: false });
    };
    form.append(...build(answer).flatMap((child) => child || []));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (onSubmit) reporting(async () => answer(await onSubmit(valuesOf(form))));
    });
    question.render({ force: true }).then(() => form.querySelector("input")?.focus(), reject);
  });
}

/** @param {string} label */
export function submit(label) {
  return h("button", { type: "submit" }, label);
}
