/** Adds or edits a combatant. Only changed fields are sent, so a guessed value that is not edited stays a guess. */
import { send, unlessPaused } from "../acting.js";
import { saveInBestiary } from "../arrivals.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { numbered } from "../format.js";
import { randomId } from "../http.js";
import { asEntered, nameOf, pair, state } from "../state.js";
import { pickPair } from "../sync.js";
import { combatantFields, loadChoices, readChanges } from "./combatant-form.js";
import { openDialog } from "./dialog.js";

/** @param {Tussle.StoredCombatant} [entry] */
export function editCombatant(entry) {
  const remove = () => send({ type: "remove", target: entry?.id });
  const shown = entry && asEntered(entry);
  // Ids are random because players see them. Pressing Add again after a lost reply sends the same ones.
  const newId = randomId(4);
  return unlessPaused(() =>
    openDialog({
      title: entry ? `Edit ${nameOf(entry.id)}` : "Add a combatant",
      wide: true,
      load: loadChoices,
      body: (dialog) => combatantFields(shown, dialog),
      extras: (dialog) => [
        h("span.saved.hint", { role: "status" }, dialog.loaded.saved),
        entry && button("Remove", () => dialog.attempt(() => remove().then(() => dialog.close()))),
        button("Save to bestiary", () => dialog.form.reportValidity() && dialog.attempt(() => save(shown, dialog))),
      ],
      submit: entry ? "Save" : "Add",
      onSubmit: (data, { form }) => {
        const changes = readChanges(form);
        if (!entry) return add({ snares: [], ...changes }, Number(data.get("copies")), newId);
        return (
          Object.keys(changes).length > 0 && send({ type: "setup" }, { combatants: [{ id: entry.id, ...changes }] })
        );
      },
    }),
  );
}

/**
 * Saves what the form holds now, and leaves the encounter as it is.
 * @param {Tussle.StoredCombatant | undefined} entry
 * @param {Dialog} dialog
 */
async function save(entry, dialog) {
  const changes = readChanges(dialog.form);
  const assumed = entry?.assumed.filter((name) => !(name in changes));
  const combatant = { name: entry?.id ?? "", snares: [], ...entry, ...changes, assumed };
  dialog.loaded.saved = await saveInBestiary([{ combatant, count: 1 }]);
}

/**
 * @param {Tussle.Values} values
 * @param {number} copies
 * @param {string} newId The start of each copy's id.
 */
async function add(values, copies, newId) {
  const others = Object.entries(state.fight?.tokens ?? {}).filter(([who]) => !who.startsWith(newId));
  const namesIn = (/** @type {"name" | "public_name"} */ field) =>
    numbered(
      String(values[field]),
      copies,
      others.map(([, token]) => token[field]),
    );
  const publicNames = values.public_name ? namesIn("public_name") : [];
  const combatants = namesIn("name").map((name, place) => ({
    ...values,
    id: `${newId}-${String(place + 1).padStart(2, "0")}`,
    name,
    public_name: publicNames[place],
  }));
  const reply = await send({ type: "setup" }, { combatants });
  const [actor, target] = Object.keys(state.fight?.tokens ?? {});
  if (target && !pair().actor) await pickPair({ actor, target });
  return reply;
}
