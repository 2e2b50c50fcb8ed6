/** Ends a fight, after asking who stays held and who stays for the next one. */
import { send, unlessPaused } from "../acting.js";
import { checkbox, group, hint } from "../controls.js";
import { h } from "../dom.js";
import { named } from "../format.js";
import { isDefeated, nameOf, state } from "../state.js";
import { openDialog } from "./dialog.js";
import { isCharacter } from "./encounters.js";

/** @param {Tussle.Encounter} fight */
export function endFight(fight) {
  const { tokens, combatants = [] } = fight;
  const entries = combatants.filter(({ id }) => !tokens[id].stand_in);
  const held = Object.keys(tokens).filter((who) => tokens[who].statuses.includes("held"));
  const captives = held.map((who) => checkbox(nameOf(who), { name: "keep", value: who }));
  const stayers = entries.map((each) =>
    checkbox(nameOf(each.id), { name: "stay", value: each.id, checked: staysByDefault(fight, each) }),
  );
  const onchange = (/** @type {any} */ { target }) => keepCaptivesAndCaptors(fight, target.form);
  return unlessPaused(() =>
    openDialog({
      title: "End the fight?",
      body: () =>
        h(
          "div.spaced",
          { onchange },
          h("p", {}, "Holds and Binding end, and the round goes back to 1."),
          captives.length > 0 && group("Still held, as captives", captives),
          stayers.length > 0 && group("Staying for the next fight", stayers),
          hint("Those who stay keep their numbers and lasting conditions. Everyone who is not ticked leaves."),
        ),
      submit: "End fight",
      onSubmit: (data) => hasEndedSince(fight) || sendEnd(entries, data),
    }),
  );
}

/**
 * Characters stay. So does a monster with a lasting condition, unless it has fallen and nobody has taken it prisoner.
 * @param {Tussle.Encounter} fight
 * @param {Tussle.StoredCombatant} entry
 */
function staysByDefault({ tokens }, entry) {
  const { statuses } = tokens[entry.id];
  if (isCharacter(entry) || statuses.includes("carried")) return true;
  if (statuses.includes("dead")) return false;
  if (isDefeated(entry)) return statuses.includes("tied");
  return statuses.some((status) => named(state.catalogue.statuses, status)?.kind === "lasting");
}

/**
 * @param {Tussle.Encounter} fight
 * @param {HTMLFormElement} form
 */
function keepCaptivesAndCaptors({ tokens }, form) {
  const captives = new FormData(form).getAll("keep").map(String);
  const needed = captives.flatMap((who) => [who, ...tokens[who].by.held]);
  for (const box of form.querySelectorAll("input")) box.checked ||= box.name === "stay" && needed.includes(box.value);
}

/**
 * The first press may have worked although its reply was lost.
 * @param {Tussle.Encounter} fight As it was when the dialog opened.
 */
function hasEndedSince({ revision }) {
  return state.log.some((entry) => entry.revision > revision && entry.action?.type === "end_fight" && !entry.undone);
}

/**
 * @param {Tussle.StoredCombatant[]} entries
 * @param {FormData} data
 */
function sendEnd(entries, data) {
  const present = entries.map(({ id }) => id).filter((who) => state.fight?.tokens[who]);
  const [keep, stay] = ["keep", "stay"].map((name) => present.filter((who) => data.getAll(name).includes(who)));
  return send({ type: "end_fight", keep, stay, leave: present.filter((who) => !stay.includes(who)) });
}
