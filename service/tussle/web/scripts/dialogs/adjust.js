/** The referee's hand on one combatant: his Binding, his conditions and whatever holds him. */
import { send } from "../acting.js";
import { checkbox, field, group, icon, input } from "../controls.js";
import { damageTo, heal } from "../damage.js";
import { state, update } from "../state.js";
import { LASTING_CONDITIONS, title } from "../words.js";
import { openDialog } from "./dialog.js";

/**
 * @param {string} who
 * @param {Token} token
 */
export function adjust(who, token) {
  const encounter = state.fight?.encounter ?? "";
  const damage = damageTo(encounter, who);
  const ties = token.statuses.filter((status) => !LASTING_CONDITIONS.includes(status));
  const box = (/** @type {string} */ status) =>
    checkbox([icon(status), title(status)], {
      name: "status",
      value: status,
      checked: token.statuses.includes(status),
    });
  const binding = input("binding", token.binding, { type: "number", min: 0, required: true, onfocus: selectAll });
  return openDialog({
    title: `Adjust ${token.name}`,
    body: () => [
      field("Binding", binding, `Against a Strength of ${token.strength}.`),
      group("Lasting conditions", LASTING_CONDITIONS.map(box)),
      ties.length > 0 && group("Untick to end", ties.map(box)),
      damage > 0 && checkbox(`Clear the tally of ${damage} damage`, { name: "heal" }),
    ],
    submit: "Save",
    onSubmit: async (data) => {
      for (const action of changes(who, token, data)) await send(action);
      if (data.has("heal")) heal(encounter, who);
      update();
    },
  });
}

/** @param {{target: HTMLInputElement}} event */
function selectAll({ target }) {
  target.select();
}

/**
 * @param {string} target
 * @param {Token} token
 * @param {FormData} data
 * @returns {Action[]}
 */
function changes(target, { statuses, binding: before }, data) {
  const ticked = data.getAll("status").map(String);
  const gone = statuses.filter((status) => !ticked.includes(status));
  const add = ticked.filter((status) => !statuses.includes(status));
  const remove = gone.filter((status) => LASTING_CONDITIONS.includes(status));
  const binding = Number(data.get("binding")) === before ? null : Number(data.get("binding"));
  const cleared = gone
    .filter((status) => !remove.includes(status))
    .map((status) => ({ type: "clear", target, status }));
  const isAdjusted = binding !== null || add.length + remove.length > 0;
  return isAdjusted ? [...cleared, { type: "adjust", target, binding, add, remove }] : cleared;
}
