/** Text that holds a key. It stays out of the page until Show is pressed, because the screen may be shared. */
import { button } from "../controls.js";
import { h } from "../dom.js";

const MASK = "•".repeat(32);

/**
 * @param {string} label
 * @param {string} text
 * @param {Child} [picture] Another form of the same secret, which is shown and hidden with it.
 * @returns {(dialog: Dialog) => View} A view that remembers whether the text is shown, and whether it was copied.
 */
export function secretView(label, text, picture) {
  let isShown = false;
  let isCopied = false;
  const copy = async (/** @type {HTMLElement} */ within) => {
    try {
      await navigator.clipboard.writeText(text);
      isCopied = true;
    } catch {
      isCopied = copyBySelecting(text, within);
      isShown ||= !isCopied;
    }
  };
  return (dialog) =>
    h(
      "div.secret",
      { role: "group", "aria-label": label },
      h("input", { readonly: true, "aria-label": label, ".value": isShown ? text : MASK }),
      button(isCopied ? "Copied" : "Copy", () => dialog.attempt(() => copy(dialog.form)), { class: "primary" }),
      button(isShown ? "Hide" : "Show", () => dialog.attempt(() => (isShown = !isShown))),
      isShown && picture,
    );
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
