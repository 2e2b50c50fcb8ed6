/** The cards, newest first. */
import { button, hint, panel } from "../controls.js";
import { h } from "../dom.js";
import { state } from "../state.js";
import { showEarlier } from "../sync.js";
import { card, cardsOf } from "./cards.js";

let newest = "";

export function log() {
  const withCards = state.log.filter((entry) => cardsOf(entry).length).reverse();
  if (withCards.length) bringIntoSight(withCards[0].id);
  const entries = withCards.map((entry, place) =>
    h(
      "li",
      { key: entry.id, class: entry.undone ? "undone" : place > 0 ? "past" : "newest" },
      entry.undone && h("p.chip", {}, "Undone"),
      cardsOf(entry).map((each) => card(entry, each)),
    ),
  );
  // An encounter that reuses a deleted one's name carries on its revisions, so its log may start later than 1.
  const isWhole = state.logStart === 0 || state.log[0]?.revision > state.logStart + 1;
  const earlier = !isWhole && button("Show earlier", showEarlier);
  const list = entries.length
    ? h("ol.stacked", { "data-refocus": true }, entries)
    : hint("Each action leaves a card here, with its rolls.");
  return panel("log", "What happened", null, list, earlier);
}

/**
 * Scrolls to a new card, unless the pointer is over the log, where somebody may be reading an older one.
 * @param {string} id
 */
function bringIntoSight(id) {
  if (id !== newest) queueMicrotask(() => document.querySelector("#log:not(:hover)")?.scrollTo(0, 0));
  newest = id;
}
