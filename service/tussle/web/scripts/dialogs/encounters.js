/** Starts and deletes encounters. */

import { send } from "../acting.js";
import { button, checkbox, field, icon, input } from "../controls.js";
import { h } from "../dom.js";
import { counted, encounterName } from "../format.js";
import { host } from "../host.js";
import { call, encounterPath, Problem } from "../http.js";
import { clearDamage } from "../old-tally.js";
import { SAMPLES } from "../samples.js";
import { asEntered, state } from "../state.js";
import { open, refresh } from "../sync.js";
import { confirmed, openDialog } from "./dialog.js";

/** @typedef {(typeof SAMPLES)[number]} Sample */

export function newEncounter() {
  const party = (state.fight?.combatants ?? []).filter(isCharacter).map(asEntered);
  return openDialog({
    title: "New encounter",
    body: (dialog) => [
      field(
        "Name",
        input("name", "", { required: true, maxlength: 100 }),
        host.site ? "" : "Players see it in their view.",
      ),
      party.length > 0 && checkbox(`Bring the ${counted(party.length, "character")} from this one`, { name: "party" }),
      h("h3", {}, "Or load a sample scene"),
      sampleButtons((sample) => dialog.attempt(() => loadSample(sample).then(() => dialog.close()))),
    ],
    submit: "Start",
    onSubmit: (data) => start(checkedName(String(data.get("name")).trim()), data.has("party") ? party : []),
  });
}

/** @param {Tussle.StoredCombatant} entry */
export function isCharacter(entry) {
  return entry.kind !== "monster" && !state.fight?.tokens[entry.id].stand_in;
}

/** @param {(sample: Sample) => unknown} choose */
export function sampleButtons(choose) {
  const label = (/** @type {Sample} */ { name, about, icon: picture }) => [
    icon(picture),
    h("strong", {}, name),
    h("small", {}, about),
  ];
  return h(
    "div.samples.spaced",
    {},
    SAMPLES.map((sample) => button(label(sample), () => choose(sample))),
  );
}

/** @param {Sample} sample */
export function loadSample({ name, combatants }) {
  state.picked = { actor: combatants[0].id, target: combatants[combatants.length - 1].id };
  return start(freeName(name), combatants);
}

/**
 * The name, with a number after it if an encounter has it already.
 * @param {string} name
 */
export function freeName(name) {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = `${name} ${number}`;
  return free;
}

/** @param {string} name */
function isTaken(name) {
  return state.encounters?.some(({ id }) => id === name);
}

/**
 * An encounter's name is its id, so it must be usable as one segment of a URL's path.
 * @param {string} name
 */
function checkedName(name) {
  const isUnusable = /^\.*$|\//.test(name);
  if (!isUnusable && !isTaken(name)) return name;
  const detail = isUnusable ? "Give a name, with no slash in it." : "There is already an encounter of that name.";
  throw new Problem({ code: "invalid_request", detail, errors: [{ pointer: "#/name", detail }] });
}

/**
 * @param {string} name
 * @param {Tussle.Values[]} combatants
 */
async function start(name, combatants) {
  clearDamage(name);
  const reply = await send(
    { type: "setup" },
    { combatants: combatants.map((each) => ({ snares: [], ...each })) },
    name,
  );
  if (reply) await open(name);
  return reply;
}

export async function deleteEncounter() {
  const encounter = state.fight?.encounter ?? "";
  if (!(await confirmed(`Delete “${encounterName(encounter)}”?`, "Delete", "Its combatants and its log go for good.")))
    return;
  await call("DELETE", encounterPath(encounter));
  clearDamage(encounter);
  await refresh();
}
