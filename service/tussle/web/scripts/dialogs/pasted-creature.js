/** One kind of creature in the paste box, with its guesses marked. It can be corrected before it is added. */
import { button, checkbox, chooser, input } from "../controls.js";
import { h } from "../dom.js";
import { choicesOf } from "../format.js";
import { guessText, summaryOf } from "../stats.js";
import { combatantFields, KINDS, loadChoices, readChanges } from "./combatant-form.js";
import { openDialog } from "./dialog.js";

/**
 * @param {PastedRow} row
 * @param {Dialog} dialog
 */
export function creatureRow(row, dialog) {
  const creature = creatureOf(row);
  const { combatant, count } = creature;
  const { name, kind = "character", assumed = [] } = combatant;
  const replace = (/** @type {Partial<PastedRow>} */ changes) => {
    Object.assign(row, changes);
    dialog.redraw();
  };
  const correct = (/** @type {Tussle.Values} */ changes) => replace({ creature: corrected(row.creature, changes) });
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    target.validity.valid && replace({ creature: { ...row.creature, count: target.valueAsNumber } });
  const limits = { type: "number", min: 1, max: 500, required: true, disabled: !row.isWanted };
  const guesses = assumed.map((/** @type {string} */ each) => h("span.guess", {}, guessText(combatant, each)));
  return h(
    "li.wrapping",
    { key: `${dialog.loaded.reads} ${dialog.loaded.isReading} ${dialog.loaded.rows.indexOf(row)}` },
    checkbox(h("strong", {}, name), { ".checked": row.isWanted, onchange: () => replace({ isWanted: !row.isWanted }) }),
    input("count", count, { ...limits, class: "count", "aria-label": `How many of ${name}`, oninput }),
    chooser(`Kind of ${name}`, choicesOf(KINDS), kind, (value) => correct({ kind: value })),
    button("Edit", () => edit(combatant).then((changes) => changes && correct(changes)), {
      "aria-label": `Edit ${name}`,
    }),
    h("small", {}, summaryOf(creature)),
    guesses.length > 0 && h("small.guesses", {}, "Guessed: ", guesses),
  );
}

/**
 * @param {Creature["combatant"]} combatant
 * @returns {Promise<Tussle.Values | undefined>}
 */
function edit(combatant) {
  return openDialog({
    title: `Edit ${combatant.name}`,
    wide: true,
    load: loadChoices,
    body: (dialog) => combatantFields({ snares: [], ...combatant }, dialog),
    submit: "Keep",
    onSubmit: (_, { form }) => readChanges(form),
  });
}

/**
 * A corrected value is no longer a guess. Hit points that are typed replace a list of them.
 * @param {Creature} creature
 * @param {Tussle.Values} changes
 * @returns {Creature}
 */
function corrected({ combatant, count, hit_points }, changes) {
  const assumed = combatant.assumed?.filter((/** @type {string} */ name) => !(name in changes));
  const values = Object.entries({ ...combatant, ...changes, assumed }).filter(([, value]) => value !== null);
  return {
    combatant: { name: combatant.name, ...Object.fromEntries(values) },
    count,
    hit_points: "hit_points" in changes ? undefined : hit_points,
  };
}

/**
 * The row's creature with one total of hit points for each copy. The printed totals are used again if there are too few.
 * @param {PastedRow} row
 * @returns {Creature}
 */
export function creatureOf({ creature }) {
  const { count, hit_points: printed } = creature;
  if (!printed?.length) return creature;
  return { ...creature, hit_points: Array.from({ length: count }, (_, place) => printed[place % printed.length]) };
}
