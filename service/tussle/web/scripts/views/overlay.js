/** The stream overlay: who holds whom and the latest card, on a transparent background. */
import { h } from "../dom.js";
import { state } from "../state.js";
import { card, cardsOf } from "./cards.js";
import { drawings } from "./picture.js";
import { isBystander, linkedGroups } from "./picture-layout.js";

export function overlay() {
  const { fight } = state;
  if (!fight) return h("main.overlay.wrapping", {}, state.signedOut && h("p", {}, state.signedOut));
  const busy = linkedGroups(fight).filter((group) => !isBystander(fight, group));
  const entry = state.log.findLast((each) => cardsOf(each).length && each.action?.type !== "setup");
  const cards = entry && entry.action?.type !== "end_fight" && cardsOf(entry).map((each) => card(entry, each));
  const lost = state.offline && h("p.lost", { role: "status" }, "Connection lost");
  return h(
    "main.overlay.wrapping",
    { class: state.offline && "stale" },
    busy.length > 0 && drawings(fight, busy),
    cards,
    lost,
  );
}
