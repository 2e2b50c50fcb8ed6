/** Modal dialogs. A refusal is shown inside the dialog, which keeps what was typed. */
import { button } from "../controls.js";
import { h, render } from "../dom.js";
import { Problem } from "../http.js";

/**
 * @typedef {object} DialogOptions
 * @property {string} title
 * @property {(dialog: Dialog) => Child} body Called again whenever the dialog is redrawn.
 * @property {string} [submit] The label of the button that submits and closes. Without one, submitting leaves it open.
 * @property {(data: FormData, dialog: Dialog) => unknown} [onSubmit] Its result is the dialog's. `null` leaves it open.
 * @property {(dialog: Dialog) => Child} [extras] More buttons.
 * @property {() => Promise<unknown>} [load] Fetches what the body shows, which becomes the dialog's `loaded`.
 * @property {(dialog: Dialog) => void} [onOpen] Called once it has loaded and is on the screen.
 * @property {boolean} [grave] Styles the submit button as destructive.
 * @property {boolean} [wide]
 * @property {boolean} [live] Redraws it whenever the page's state changes.
 */

let count = 0;
/** @type {Set<Dialog>} */
const liveDialogs = new Set();

export function redrawLiveDialogs() {
  for (const dialog of liveDialogs) dialog.redraw();
}

/**
 * @param {DialogOptions} options
 * @returns {Promise<any>} The dialog's result, or undefined if it was cancelled.
 */
export function openDialog(options) {
  return new Promise((resolve) => new Dialog(options, resolve));
}

/**
 * @param {string} question
 * @param {string} yes
 * @param {string} [consequence]
 * @returns {Promise<boolean | undefined>}
 */
export function confirmed(question, yes, consequence) {
  const body = () => consequence && h("p", {}, consequence);
  return openDialog({ title: question, body, submit: yes, grave: true, onSubmit: () => true });
}

export class Dialog {
  #element = document.createElement("dialog");
  #titleId = `dialog-${++count}`;
  #options;
  #error = "";
  #isLoaded = false;
  #isSubmitting = false;
  /** @type {unknown} */
  #result;
  /** @type {any} */
  loaded;

  /**
   * @param {DialogOptions} options
   * @param {(result: unknown) => void} resolve
   */
  constructor(options, resolve) {
    this.#options = options;
    this.#element.setAttribute("aria-labelledby", this.#titleId);
    this.#element.classList.toggle("wide", Boolean(options.wide));
    this.#element.onclose = () => {
      liveDialogs.delete(this);
      this.#element.remove();
      resolve(this.#result);
    };
    this.#show();
  }

  async #show() {
    await this.attempt(async () => {
      this.loaded = await this.#options.load?.();
      this.#isLoaded = true;
    });
    document.body.append(this.#element);
    this.#element.showModal();
    if (this.#isLoaded) this.#options.onOpen?.(this);
    if (this.#options.live) liveDialogs.add(this);
  }

  get form() {
    return /** @type {HTMLFormElement} */ (this.#element.querySelector("form"));
  }

  /** @param {unknown} [result] */
  close(result) {
    this.#result = result;
    this.#element.close();
  }

  /**
   * Runs `work`, then redraws the dialog, with the reason if the service refused.
   * @param {() => unknown} work
   */
  async attempt(work) {
    this.#error = "";
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.#error = this.#explain(error.document);
    }
    this.redraw();
  }

  /**
   * Returns the message to show. If a field caused the error, it is focused, and the message names its label.
   * @param {Problem["document"]} problem
   */
  #explain({ detail, errors: [fault] = [] }) {
    const name = fault?.pointer.replace(/^#\/(combatants\/\d+\/|creatures\/\d+\/combatant\/|action\/)?/, "");
    const control = name && this.form?.elements.namedItem(name);
    if (!(control instanceof HTMLElement)) return detail;
    control.closest("details")?.setAttribute("open", "");
    control.focus();
    return `${control.closest("label")?.querySelector("span")?.textContent ?? name}: ${fault.detail}`;
  }

  /** @param {SubmitEvent} event */
  async #submit(event) {
    event.preventDefault();
    const { onSubmit, submit } = this.#options;
    if (!onSubmit || this.#isSubmitting) return;
    this.#isSubmitting = true;
    await this.attempt(async () => {
      const result = await onSubmit(new FormData(this.form), this);
      if (submit && result !== null) this.close(result);
    }).finally(() => (this.#isSubmitting = false));
  }

  redraw() {
    const { title, body, submit, extras, grave } = this.#options;
    const buttons = [
      h("span.extras.wrapping", {}, this.#isLoaded && extras?.(this)),
      button(submit ? "Cancel" : "Close", () => this.close()),
      submit && this.#isLoaded && h("button", { class: grave ? "grave" : "primary" }, submit),
    ];
    const error = h("div", { role: "alert" }, this.#error && h("p.notice", {}, this.#error));
    const form = h(
      "form",
      { onsubmit: (/** @type {SubmitEvent} */ event) => this.#submit(event) },
      h("h2", { id: this.#titleId }, title),
      h("div.body.stacked", {}, this.#isLoaded && body(this)),
      h("div.foot", {}, error, h("div.row", {}, buttons)),
    );
    render(this.#element, form);
  }
}
