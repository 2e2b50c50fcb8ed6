/** Physical dice: chooses which combatants use them, and asks for each roll. */
import { button, checkbox, field, hint, input } from "../controls.js";
import { h } from "../dom.js";
import { nameOf, update } from "../state.js";
import { recall, remember } from "../storage.js";
import { openDialog } from "./dialog.js";

/**
 * @param {string} encounter
 * @returns {string[]}
 */
export function physicalDice(encounter) {
  return recall(`dice.${encounter}`, []);
}

/** @param {Tussle.Encounter} fight */
export async function chooseDice({ encounter, tokens }) {
  const chosen = physicalDice(encounter);
  const box = (/** @type {string} */ who) =>
    checkbox(nameOf(who), { name: "who", value: who, checked: chosen.includes(who) });
  await openDialog({
    title: "Real dice",
    body: () => [
      hint("Tussle asks you for each roll of these combatants, and rolls for the rest."),
      Object.keys(tokens).map(box),
    ],
    submit: "Save",
    onSubmit: (data) => remember(`dice.${encounter}`, data.getAll("who")),
  });
  update();
}

/**
 * @param {Tussle.NeededRoll} needed
 * @param {Pick<Tussle.Problem, "prompt" | "face_meanings">} words
 * @returns {Promise<number[] | undefined>} Empty if Tussle should roll the rest, and undefined if cancelled.
 */
export function askForDice({ dice, sides }, { prompt, face_meanings: meanings }) {
  const die = (/** @type {number} */ max, /** @type {number} */ place) => {
    const control = input("face", "", { type: "number", inputmode: "numeric", min: 1, max, required: true });
    return field(sides.length > 1 ? `Die ${place + 1} (d${max})` : `d${max}`, control);
  };
  return openDialog({
    title: prompt ?? `Roll ${dice} for Strength`,
    body: () => [
      meanings &&
        h(
          "ol.steps",
          {},
          meanings.map((meaning) => h("li", {}, meaning)),
        ),
      h("div.fields", {}, sides.map(die)),
      hint("Type what the die shows. Tussle adds the modifiers."),
    ],
    extras: (dialog) => button("Roll the rest for me", () => dialog.close([])),
    submit: "Use this roll",
    onSubmit: (data) => data.getAll("face").map(Number),
  });
}
