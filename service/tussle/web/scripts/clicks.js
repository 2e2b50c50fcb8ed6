/** Makes a double click, a double tap or a held key count as one press, even if the buttons move in between. */

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 24;

/** @type {MouseEvent | null} */
let lastTap = null;
let tappedTwice = false;

export function ignoreRepeats() {
  const isRepeat = (/** @type {MouseEvent} */ { detail }) => detail > 1 || (detail === 1 && tappedTwice);
  document.addEventListener("pointerup", noteTap, true);
  document.addEventListener("click", (event) => isRepeat(event) && cancel(event), true);
  document.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && cancel(event), true);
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
function cancel(event) {
  if (!(event.target instanceof Element && event.target.closest("button, .figure"))) return;
  event.preventDefault();
  event.stopPropagation();
}
