/** Adds or edits a combatant. Only changed fields are sent, so a guessed value that is not edited stays a guess. */
import { send } from "../acting.js";
import { button } from "../controls.js";
import { labelled } from "../format.js";
import { call, randomId } from "../http.js";
import { nameOf, pair, state } from "../state.js";
import { pickPair } from "../sync.js";
import { combatantFields, readCombatant } from "./combatant-form.js";
import { openDialog } from "./dialog.js";

/** @param {Tussle.StoredCombatant} [entry] */
export function editCombatant(entry) {
  const remove = () => send({ type: "remove", target: entry?.id });
  return openDialog({
    title: entry ? `Edit ${nameOf(entry.id)}` : "Add a combatant",
    wide: true,
    load: () => call("GET", "tables"),
    body: ({ loaded }) => combatantFields(entry, labelled(loaded.tables)),
    extras: (dialog) => entry && button("Remove", () => dialog.attempt(() => remove().then(() => dialog.close()))),
    submit: entry ? "Save" : "Add",
    onSubmit: (data, { form }) => {
      const changes = changed(readCombatant(form, true), readCombatant(form, false));
      if (entry) return send({ type: "setup" }, { combatants: [{ id: entry.id, ...changes }] });
      return add(changes, Number(data.get("copies")));
    },
  });
}

/**
 * @param {Tussle.Values} before
 * @param {Tussle.Values} after
 */
function changed(before, after) {
  return Object.fromEntries(
    Object.entries(after).filter(([name, now]) => JSON.stringify(now) !== JSON.stringify(before[name])),
  );
}

/**
 * @param {Tussle.Values} values
 * @param {number} copies
 */
async function add(values, copies) {
  const combatants = Array.from({ length: copies }, (_, place) => {
    const name = copies > 1 ? `${values.name} ${place + 1}` : values.name;
    return { ...values, name, id: randomId(4) }; // The id is random because players see ids, and the name may be secret.
  });
  await send({ type: "setup" }, { combatants });
  const [actor, target] = Object.keys(state.fight?.tokens ?? {});
  if (target && !pair().actor) await pickPair({ actor, target });
}
