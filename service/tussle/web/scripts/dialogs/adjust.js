/** Lets the referee set a combatant's Binding and lasting conditions, and end the holds on them. */
import { send, unlessPaused } from "../acting.js";
import { checkbox, field, group, icon, input } from "../controls.js";
import { named } from "../format.js";
import { state } from "../state.js";
import { openDialog } from "./dialog.js";

/**
 * @param {string} who
 * @param {Tussle.Token} token
 */
export function adjust(who, token) {
  const { statuses } = state.catalogue;
  const lasting = statuses.filter(({ kind }) => kind === "lasting");
  const holds = statuses.filter(({ name, kind }) => kind !== "lasting" && token.statuses.includes(name));
  const box = (/** @type {(typeof statuses)[number]} */ { name, label }) =>
    checkbox([icon(name), label], { name: "status", value: name, checked: token.statuses.includes(name) });
  const selectAll = (/** @type {{target: HTMLInputElement}} */ { target }) => target.select();
  const binding = input("binding", token.binding, { type: "number", min: 0, required: true, onfocus: selectAll });
  return unlessPaused(() =>
    openDialog({
      title: `Adjust ${token.name}`,
      body: () => [
        field("Binding", binding, `Against a Strength of ${token.strength}.`),
        group("Lasting conditions", lasting.map(box)),
        holds.length > 0 && group("Untick to end", holds.map(box)),
      ],
      submit: "Save",
      onSubmit: (data) => save(who, token, data),
    }),
  );
}

/**
 * @param {string} target
 * @param {Tussle.Token} token
 * @param {FormData} data
 */
function save(target, { statuses, binding: before }, data) {
  const ticked = data.getAll("status").map(String);
  const gone = statuses.filter((status) => !ticked.includes(status));
  const add = ticked.filter((status) => !statuses.includes(status));
  const remove = gone.filter((status) => named(state.catalogue.statuses, status)?.kind === "lasting");
  const clear = gone.filter((status) => !remove.includes(status));
  const binding = Number(data.get("binding")) === before ? null : Number(data.get("binding"));
  const isChanged = binding !== null || add.length + gone.length > 0;
  return isChanged && send({ type: "adjust", target, binding, add, remove, clear });
}
