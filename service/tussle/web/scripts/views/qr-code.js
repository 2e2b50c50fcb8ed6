/** Draws a QR code that the service has worked out. */
import { h } from "../dom.js";

const BORDER = 4; // The blank squares that a scanner needs on each side.

/** @param {string[]} rows */
export function qrCode(rows) {
  const side = rows.length + 2 * BORDER;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index + BORDER} ${y + BORDER}h${run[0].length}v1h-${run[0].length}z`),
  );
  const props = { role: "img", "aria-label": "QR code of the link", viewBox: `0 0 ${side} ${side}` };
  return h("svg.qr-code", props, h("path", { d: runs.join("") }));
}
