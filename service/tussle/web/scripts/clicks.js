/** Makes a double click, a double tap or a held key count as one press, even if the buttons move in between. */
import { update } from "./state.js";

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 24;
const DELIBERATE_MS = 250; // A second click that comes later than this may be meant as another press.
const COUNTED_ONCE = "That double click counted as one press. Press again if you meant two.";

/** @type {MouseEvent | null} */
let lastTap = null;
let tappedTwice = false;
let lastClickAt = 0;

export function ignoreRepeats() {
  document.addEventListener("pointerup", noteTap, true);
  document.addEventListener("click", onClick, true);
  document.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && cancel(event), true);
}

/**
 * A button with `data-repeatable` is often pressed several times running, so only a quick second click is dropped.
 * @param {MouseEvent} event
 */
function onClick(event) {
  const isDeliberate = event.timeStamp - lastClickAt > DELIBERATE_MS;
  lastClickAt = event.timeStamp;
  if (!(event.detail > 1 || (event.detail === 1 && tappedTwice))) return;
  if (isDeliberate && controlOf(event)?.hasAttribute("data-repeatable")) return;
  cancel(event);
  if (isDeliberate && controlOf(event)?.closest("#page")) update({ notice: COUNTED_ONCE });
}

/**
 * Not every phone counts taps in a click's `detail`.
 * @param {PointerEvent} event
 */
function noteTap(event) {
  const near = lastTap && Math.hypot(event.x - lastTap.x, event.y - lastTap.y) < DOUBLE_TAP_PIXELS;
  const soon = lastTap && event.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
  tappedTwice = event.pointerType === "touch" && Boolean(near && soon);
  lastTap = event;
}

/** @param {Event} event */
function controlOf({ target }) {
  return target instanceof Element ? target.closest("button, .figure") : null;
}

/** @param {Event} event */
function cancel(event) {
  if (!controlOf(event)) return;
  event.preventDefault();
  event.stopPropagation();
}
