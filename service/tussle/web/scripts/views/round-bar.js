/** The bar at the foot of the page: the round, the latest result, Undo and End round. */
import { act, endRound } from "../acting.js";
import { button, toggle } from "../controls.js";
import { chooseDice, physicalDice } from "../dialogs/dice.js";
import { endFight } from "../dialogs/end-fight.js";
import { h } from "../dom.js";
import { isReferee, prefer, state, update } from "../state.js";
import { cardsOf } from "./cards.js";

/** @param {Tussle.Encounter} fight */
export function roundBar(fight) {
  const warnings = [fight.paused && "paused", state.blind && "in secret"];
  const chips = warnings.map((text) => text && h("span.chip.hurt", {}, text));
  return h(
    "div.round-bar.wrapping",
    { class: state.areRoundOptionsOpen && "unfolded" },
    latest(),
    h("p.round.wrapping", {}, `Round ${fight.round}`, chips),
    isReferee() && [roundOptions(fight), controls(fight)],
  );
}

/** Read out by screen readers, and shown on a phone, where the log is far down the page. */
function latest() {
  const entry = state.log.findLast((each) => cardsOf(each).length);
  const text = entry && cardsOf(entry).map(sentencesOf).join(" ");
  return h("p.latest", { role: "status", onclick: () => document.getElementById("log")?.scrollIntoView() }, text);
}

/**
 * A card's sentences, without its heading, its indented details, or anything from its meters on.
 * @param {Tussle.Card} card
 */
function sentencesOf({ text }) {
  const [, ...lines] = text.split("\nBinding: ")[0].split("\n");
  return lines.filter((line) => !line.startsWith(" ")).join(" ");
}

/** @param {Tussle.Encounter} fight */
function roundOptions(fight) {
  const rollers = physicalDice(fight.encounter).filter((who) => who in fight.tokens).length;
  const pauseTip = "Stop after the wrestling rolls, so that whoever hit can choose what the hit does.";
  const blindTip = "Players, the overlay and public webhooks get no card for what you do while this is on.";
  return h(
    "div.round-options.wrapping",
    {},
    toggle("Pause for choices", state.pause, (isOn) => prefer("pause", isOn), pauseTip),
    toggle("Roll in secret", state.blind, (blind) => update({ blind }), blindTip),
    button(rollers ? `Real dice: ${rollers}` : "Real dice…", () => chooseDice(fight)),
    button("End fight…", () => endFight(fight), { "aria-disabled": fight.paused }),
  );
}

/** @param {Tussle.Encounter} fight */
function controls(fight) {
  const fold = () => update({ areRoundOptionsOpen: !state.areRoundOptionsOpen });
  return h(
    "div.controls.wrapping",
    {},
    button("More", fold, { class: "fold", "aria-expanded": state.areRoundOptionsOpen }),
    button("Undo", () => act({ type: "undo" }, { if_revision: fight.revision }), { "aria-disabled": !fight.can_undo }),
    button(fight.paused ? "Finish round" : "End round", () => endRound(fight.round), { class: "primary" }),
  );
}
