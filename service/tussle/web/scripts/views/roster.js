/** Everyone in the encounter, with their Binding and statuses. */
import { button, hint, icon, panel } from "../controls.js";
import { adjust } from "../dialogs/adjust.js";
import { showBestiary } from "../dialogs/bestiary.js";
import { editCombatant } from "../dialogs/combatant.js";
import { changeHitPoints } from "../dialogs/hit-points.js";
import { showPasteBox } from "../dialogs/paste.js";
import { h } from "../dom.js";
import { bindingText, meterFraction, named } from "../format.js";
import { damageTo } from "../old-tally.js";
import { pickedFor } from "../several.js";
import { asEntered, isDefeated, isReferee, maySeeOdds, nameOf, state } from "../state.js";
import { statsOf } from "../stats.js";
import { pick } from "../sync.js";
import { intentOf } from "./intents.js";

/** @param {Tussle.Encounter} fight */
export function roster(fight) {
  const rows = Object.entries(fight.tokens).map(([who, token]) => row(fight, who, token));
  const add = button("Add", () => editCombatant(), {
    "aria-label": "Add a combatant",
    class: rows.length < 2 && "primary",
  });
  const paste = button("Paste", () => showPasteBox(), { "aria-label": "Paste stat blocks" });
  return panel(
    "roster",
    "Combatants",
    isReferee() && h("div.wrapping", {}, add, paste, button("Bestiary", showBestiary)),
    rows.length ? h("ul", {}, rows) : hint("Nobody is here yet."),
  );
}

/** A viewer can pick combatants only to see their odds. */
export function mayPick() {
  return !state.overlay && (state.me?.role !== "viewer" || maySeeOdds());
}

/** @param {string} status */
export function statusLabel(status) {
  return named(state.catalogue.statuses, status)?.label;
}

/**
 * @param {string} who
 * @returns {"actor" | "target" | null}
 */
export function pickedAs(who) {
  return pickedFor("actor").includes(who) ? "actor" : pickedFor("target").includes(who) ? "target" : null;
}

/**
 * @param {Tussle.Encounter} fight
 * @param {string} who
 * @param {Tussle.Token} token
 */
function row(fight, who, token) {
  const entry = fight.combatants?.find(({ id }) => id === who);
  const edit = button("Edit", () => editCombatant(entry), { class: "quiet", "aria-label": `Edit ${nameOf(who)}` });
  return h(
    "li.combatant.stacked",
    { key: who, class: pickedAs(who) },
    h("div.name-row.inline", {}, name(who), hitPoints(fight, who, token), entry && !token.stand_in && edit),
    entry && h("p.stats.hint", {}, stats(asEntered(entry), token)),
    meter(who, token),
    h(
      "div.statuses.wrapping",
      {},
      token.statuses.map((each) => status(token, each)),
      entry?.hidden === true && h("span.chip", {}, "Hidden from players"),
      entry && isDefeated(entry) && h("span.chip", {}, "Defeated"),
    ),
    intentOf(fight, who),
  );
}

/** @param {string} who */
function name(who) {
  const part = pickedAs(who);
  const label = [
    h("bdi", {}, nameOf(who)),
    part && h("span.part", { "aria-hidden": true }, part === "actor" ? "acts" : part),
  ];
  if (!mayPick()) return h("strong.name", {}, label);
  return button(label, () => pick(who), { class: "name", "aria-pressed": part !== null });
}

/**
 * @param {Tussle.StoredCombatant} entry
 * @param {Tussle.Token} token
 */
function stats(entry, token) {
  const seenAs = token.public_name === token.name ? [] : [`seen as “${token.public_name}”`];
  return [...seenAs, ...statsOf(entry)].join(" · ");
}

/**
 * @param {string} who
 * @param {Tussle.Token} token
 */
function meter(who, token) {
  const fill = h("span", { style: { width: `${100 * meterFraction(token)}%` } });
  const content = [h("span", {}, "Binding "), h("span.bar", {}, fill), h("span.binding-value", {}, bindingText(token))];
  if (!isReferee()) return h("p.meter.inline.hint", { "data-meter": token.meter }, content);
  const label = `Binding ${bindingText(token)}: adjust ${nameOf(who)}`;
  const title = "Binding against Strength. Click to adjust it.";
  const props = { class: "meter inline hint", "data-meter": token.meter, "aria-label": label, title };
  return button(content, () => adjust(who, token), props);
}

/**
 * @param {Tussle.Token} token
 * @param {string} name
 */
function status(token, name) {
  const summary = h("summary.chip", { title: token.notes[name] }, icon(name), statusLabel(name));
  return h("details", { key: name }, summary, h("p", {}, token.notes[name]));
}

/**
 * @param {Tussle.Encounter} fight
 * @param {string} who
 * @param {Tussle.Token} token
 */
function hitPoints(fight, who, { hit_points: left }) {
  const tally = isReferee() ? damageTo(fight.encounter, who) : 0;
  const text = typeof left === "number" ? `${left} hp`.replace("-", "−") : tally > 0 && `${tally} damage`;
  if (!text) return null;
  const props = { class: `chip hit-points ${(left ?? 0) <= 0 ? "hurt" : ""}` };
  if (!isReferee()) return h("span", props, text);
  return button(text, () => changeHitPoints(who), {
    ...props,
    "aria-label": `${text}: change ${nameOf(who)}’s hit points`,
  });
}
