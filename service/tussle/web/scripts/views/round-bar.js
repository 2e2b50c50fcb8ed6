/** The bar at the foot of the page: the round, the latest result, Undo and End round. */

import { endRound, undo } from "../acting.js";
import { button, toggle } from "../controls.js";
import { chooseDice, physicalDice } from "../dialogs/dice.js";
import { endFight } from "../dialogs/end-fight.js";
import { h } from "../dom.js";
import { listed } from "../format.js";
import { host } from "../host.js";
import { isReferee, prefer, state, update } from "../state.js";
import { cardsOf } from "./cards.js";
import { waitingModifiers } from "./modifiers.js";
import { statusLabel } from "./roster.js";

/** @param {Tussle.Encounter} fight */
export function roundBar(fight) {
  const warnings = [fight.paused && "paused", isReferee() && state.blind && "in secret"];
  const chips = warnings.map((text) => text && h("span.chip.hurt", {}, text));
  return h(
    "div.round-bar.wrapping",
    { class: state.areRoundOptionsOpen && "unfolded" },
    latest(),
    waitingModifiers(),
    h("p.round.wrapping", {}, `Round ${fight.round}`, chips),
    isReferee() && [roundOptions(fight), undoNote(fight), controls(fight)],
  );
}

/** Read out by screen readers, and shown on a phone, where the log is far down the page. */
function latest() {
  const entry = state.log.findLast((each) => cardsOf(each).length);
  const lines = entry ? [cardsOf(entry).map(sentencesOf).join(" "), newStatuses(entry)] : [];
  const onclick = () => document.getElementById("log")?.scrollIntoView();
  return h(
    "div.latest",
    { role: "status", onclick },
    lines.map((line) => line && h("p", {}, line)),
  );
}

/** @param {Tussle.LogEntry} entry */
function newStatuses({ events, tokens }) {
  const gained = (/** @type {string} */ who) =>
    tokens[who].statuses.filter((status) =>
      events.some(({ type, target }) => target === who && type === `${status}.started`),
    );
  const words = (/** @type {string} */ who) =>
    listed(gained(who).map((status) => statusLabel(status)?.toLowerCase() ?? status));
  return Object.keys(tokens)
    .filter(words)
    .map((who) => `${tokens[who].name}: ${words(who)}.`)
    .join(" ");
}

/**
 * A card's sentences, without its heading, its indented details, its meters or its notes on statuses.
 * @param {Tussle.Card} card
 */
function sentencesOf({ text }) {
  const [, ...lines] = text.split("\nBinding: ")[0].split("\n");
  const isNote = (/** @type {string} */ line) =>
    state.catalogue.statuses.some(({ label }) => new RegExp(`^${label}[:,] `).test(line));
  return lines.filter((line) => !line.startsWith(" ") && !isNote(line)).join(" ");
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
    !host.site && toggle("Roll in secret", state.blind, (isOn) => prefer("blind", isOn), blindTip),
    button(rollers ? `Real dice: ${rollers}` : "Real dice…", () => chooseDice(fight)),
    button("End fight…", () => endFight(fight)),
  );
}

/** @param {Tussle.Encounter} fight */
function undoNote(fight) {
  const text = fight.undo ? `Undo takes back ${fight.undo.takes_back}.` : "There is nothing to undo.";
  return h("p.undo-note.hint", { id: "undo-note", title: text }, text);
}

/** @param {Tussle.Encounter} fight */
function controls(fight) {
  const fold = () => update({ areRoundOptionsOpen: !state.areRoundOptionsOpen });
  return h(
    "div.controls.wrapping",
    {},
    button("More", fold, { class: "fold", "aria-expanded": state.areRoundOptionsOpen }),
    button("Undo", undo, { "aria-disabled": !fight.undo, "aria-describedby": "undo-note", "data-repeatable": true }),
    button(fight.paused ? "Finish round" : "End round", () => endRound(fight.round), {
      id: "end-round",
      class: "primary",
    }),
  );
}
