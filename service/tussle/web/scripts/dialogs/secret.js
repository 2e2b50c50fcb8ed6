/** Text that holds a key. It stays out of the page until Show is pressed, because the screen may be shared. */
import { button } from "../controls.js";
import { h } from "../dom.js";

const MASK = "•".repeat(32);

export class Secret {
  #text;
  #isShown = false;
  #isCopied = false;

  /** @param {string} text */
  constructor(text) {
    this.#text = text;
  }

  /**
   * @param {string} label
   * @param {import("./dialog.js").Dialog} dialog
   */
  view(label, dialog) {
    const toggleShown = () => {
      this.#isShown = !this.#isShown;
    };
    const [copy, show] = [this.#isCopied ? "Copied" : "Copy", this.#isShown ? "Hide" : "Show"];
    return h(
      "div.secret",
      { role: "group", "aria-label": label },
      h("input", { readonly: true, "aria-label": label, ".value": this.#isShown ? this.#text : MASK }),
      button(copy, () => dialog.attempt(() => this.#copy(dialog.form)), { class: "primary" }),
      button(show, () => dialog.attempt(toggleShown)),
    );
  }

  /** @param {HTMLElement} within */
  async #copy(within) {
    try {
      await navigator.clipboard.writeText(this.#text);
      this.#isCopied = true;
    } catch {
      this.#isCopied = copyBySelecting(this.#text, within);
      this.#isShown ||= !this.#isCopied;
    }
  }
}

/**
 * `navigator.clipboard` is not available over plain HTTP on a home network.
 * @param {string} text
 * @param {HTMLElement} within
 */
function copyBySelecting(text, within) {
  const focused = document.activeElement;
  const holder = within.appendChild(Object.assign(document.createElement("textarea"), { value: text }));
  holder.select();
  const isCopied = document.execCommand("copy");
  holder.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return isCopied;
}
