/** Lays out the whole page for the current role. */

import { button } from "../controls.js";
import { h } from "../dom.js";
import { host } from "../host.js";
import { isReferee, maySeeOdds, ownCombatants, state, update } from "../state.js";
import { chart } from "./chart.js";
import { header } from "./header.js";
import { log } from "./log.js";
import { moves } from "./moves.js";
import { overlay } from "./overlay.js";
import { picture } from "./picture.js";
import { roster } from "./roster.js";
import { roundBar } from "./round-bar.js";
import { ruleSetOffer } from "./rule-set-offer.js";
import { standing } from "./standing.js";
import { signInHelp, welcome } from "./welcome.js";

/** @returns {Child} */
export function page() {
  if (state.overlay) return overlay();
  return [
    skipLink(),
    header(),
    standing(),
    ruleSetOffer(),
    main(),
    h("footer.dock", {}, notices(), state.fight && roundBar(state.fight)),
  ];
}

/** It is a button because the address's fragment is kept for links that sign in. */
function skipLink() {
  const skip = () => document.getElementById("end-round")?.focus();
  return isReferee() && state.fight && button("Skip to the round’s controls", skip, { class: "skip" });
}

function main() {
  if (host.site && !state.me) return host.site.starting();
  if (state.signedOut !== null) return signInHelp(state.signedOut);
  if (state.fight) return fightView(state.fight);
  return state.encounters ? welcome() : h("main.narrow", {}, h("p.hint", {}, "Loading…"));
}

/** @param {Tussle.Encounter} fight */
function fightView(fight) {
  const hasTwo = Object.keys(fight.tokens).length > 1;
  const canAct = isReferee() ? Object.keys(fight.tokens).length > 0 : ownCombatants().length > 0;
  const middle = [picture(fight), canAct && moves(fight), hasTwo && maySeeOdds() && chart(fight)];
  return h("main.fight", {}, [roster(fight), h("div.middle", {}, middle), log()].map(column));
}

/**
 * Makes a column that may have no controls focusable, so that it can be scrolled with the keyboard.
 * @param {View} view
 */
function column(view) {
  return { ...view, props: { ...view.props, tabindex: isReferee() && view.props.id !== "log" ? null : 0 } };
}

function notices() {
  const dismiss = button("Dismiss", () => update({ notice: "" }));
  return h(
    "div.notices",
    { role: "alert" },
    state.offline && h("p.notice", {}, `${state.offline} This page keeps trying.`),
    state.notice && h("p.notice", {}, h("span", {}, state.notice), dismiss),
  );
}
