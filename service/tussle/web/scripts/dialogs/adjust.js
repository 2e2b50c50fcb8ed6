/** Lets the referee set a combatant's Binding and lasting conditions, and end the holds on them. */
import { send } from "../acting.js";
import { checkbox, field, group, icon, input } from "../controls.js";
import { clearDamage, damageTo } from "../damage.js";
import { named } from "../format.js";
import { state, update } from "../state.js";
import { openDialog } from "./dialog.js";

/**
 * @param {string} who
 * @param {Tussle.Token} token
 */
export function adjust(who, token) {
  const encounter = state.fight?.encounter ?? "";
  const damage = damageTo(encounter, who);
  const { statuses } = state.catalogue;
  const lasting = statuses.filter(({ kind }) => kind === "lasting");
  const holds = statuses.filter(({ name, kind }) => kind !== "lasting" && token.statuses.includes(name));
  const box = (/** @type {(typeof statuses)[number]} */ { name, label }) =>
    checkbox([icon(name), label], { name: "status", value: name, checked: token.statuses.includes(name) });
  const selectAll = (/** @type {{target: HTMLInputElement}} */ { target }) => target.select();
  const binding = input("binding", token.binding, { type: "number", min: 0, required: true, onfocus: selectAll });
  return openDialog({
    title: `Adjust ${token.name}`,
    body: () => [
      field("Binding", binding, `Against a Strength of ${token.strength}.`),
      group("Lasting conditions", lasting.map(box)),
      holds.length > 0 && group("Untick to end", holds.map(box)),
      damage > 0 && checkbox(`Clear the tally of ${damage} damage`, { name: "clear_damage" }),
    ],
    submit: "Save",
    onSubmit: async (data) => {
      for (const action of changes(who, token, data)) await send(action);
      if (data.has("clear_damage")) clearDamage(encounter, (wound) => wound.who === who);
      update();
    },
  });
}

/**
 * @param {string} target
 * @param {Tussle.Token} token
 * @param {FormData} data
 * @returns {Tussle.Action[]}
 */
function changes(target, { statuses, binding: before }, data) {
  const ticked = data.getAll("status").map(String);
  const gone = statuses.filter((status) => !ticked.includes(status));
  const add = ticked.filter((status) => !statuses.includes(status));
  const remove = gone.filter((status) => named(state.catalogue.statuses, status)?.kind === "lasting");
  const binding = Number(data.get("binding")) === before ? null : Number(data.get("binding"));
  const cleared = gone
    .filter((status) => !remove.includes(status))
    .map((status) => ({ type: "clear", target, status }));
  const isAdjusted = binding !== null || add.length + remove.length > 0;
  return isAdjusted ? [...cleared, { type: "adjust", target, binding, add, remove }] : cleared;
}
