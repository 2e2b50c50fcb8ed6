/** Corrects a guessed value, from a card's button. */
import { act, send, unlessPaused } from "../acting.js";
import { field, input } from "../controls.js";
import { title } from "../format.js";
import { nameOf, state } from "../state.js";
import { openDialog } from "./dialog.js";

/** @param {{id: string, field: string, value?: unknown}} correction */
export function correct({ id, field: name, value }) {
  const request = (/** @type {unknown} */ given) => ({ combatants: [{ id, [name]: given }] });
  if (value !== undefined) return act({ type: "setup" }, request(value));
  const guess = state.fight?.tokens[id]?.assumed?.[name];
  const isNumber = typeof guess === "number" && name !== "hit_dice";
  return unlessPaused(() =>
    openDialog({
      title: `Correct ${nameOf(id)}`,
      body: () => field(title(name), input(name, guess, { type: isNumber ? "number" : "text", required: true })),
      submit: "Save",
      onSubmit: (data) => send({ type: "setup" }, request(isNumber ? Number(data.get(name)) : data.get(name))),
    }),
  );
}
