/** The campaign's saved creatures and parties. */
import { addToEncounter, saveInBestiary, searchBestiary } from "../arrivals.js";
import { button, field, hint, input } from "../controls.js";
import { h } from "../dom.js";
import { listed } from "../format.js";
import { call } from "../http.js";
import { state } from "../state.js";
import { summaryOf } from "../stats.js";
import { confirmed, openDialog } from "./dialog.js";
import { isCharacter } from "./encounters.js";

const MOST_SHOWN = 100;
const EMPTY = "Nothing is saved yet. Press Save to bestiary when you paste, add or edit a creature.";

export function showBestiary() {
  return openDialog({
    title: "Bestiary",
    wide: true,
    load: async () => ({ entries: await searchBestiary(), search: "", isAdding: false }),
    body: (dialog) => [searchField(dialog), entries(dialog)],
    extras: partyButton,
  });
}

/** @param {Dialog} dialog */
function searchField(dialog) {
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    dialog.loaded.search = target.value;
    dialog.attempt(() => reload(dialog));
  };
  return field("Find by name", input("search", "", { type: "search", maxlength: 200, oninput }));
}

/** @param {Dialog} dialog */
async function reload({ loaded }) {
  const { search } = loaded;
  const found = await searchBestiary(search);
  if (search === loaded.search) loaded.entries = found;
}

/** @param {Dialog} dialog */
function entries(dialog) {
  /** @type {{entries: SavedEntry[], search: string}} */
  const { entries: all, search } = dialog.loaded;
  const rows = all.slice(0, MOST_SHOWN).map((entry) => row(entry, dialog));
  const more = all.length > MOST_SHOWN && `${all.length - MOST_SHOWN} more are saved. Type part of a name.`;
  const status = all.length ? more : search.trim() ? `Nothing saved is called “${search.trim()}”.` : EMPTY;
  return [h("ul.listing.saved-entries", {}, rows), h("p.hint", { role: "status" }, status)];
}

/** @param {{creatures: Creature[]}} entry */
export function membersOf({ creatures }) {
  return listed(creatures.map(({ combatant: { name }, count }) => (count > 1 ? `${name} ×${count}` : name)));
}

/**
 * @param {SavedEntry} entry
 * @param {Dialog} dialog
 */
function row(entry, dialog) {
  const { id, name, party, creatures } = entry;
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    add(entry, dialog);
  };
  const count = { type: "number", min: 1, required: true, class: "count", "aria-label": `How many of ${name}` };
  const remove = async () => {
    if (!(await confirmed(`Delete “${name}”?`, "Delete", "Anyone who is in an encounter stays there."))) return;
    await call("DELETE", `bestiary/${encodeURIComponent(id)}`);
    await reload(dialog);
  };
  return h(
    "li.wrapping",
    { key: id },
    h(
      "span",
      {},
      h("strong", {}, name),
      h("small", {}, party ? `A party: ${membersOf(entry)}` : summaryOf(creatures[0])),
    ),
    !party && input(`count ${id}`, 1, { ...count, onkeydown }),
    button("Add", () => add(entry, dialog), { class: "primary", "aria-label": `Add ${name}` }),
    button("Delete", () => dialog.attempt(remove), { class: "quiet", "aria-label": `Delete ${name}` }),
  );
}

/**
 * @param {SavedEntry} entry
 * @param {Dialog} dialog
 */
async function add({ id }, dialog) {
  const count = /** @type {HTMLInputElement | null} */ (dialog.form.elements.namedItem(`count ${id}`));
  if (dialog.loaded.isAdding || count?.reportValidity() === false) return;
  dialog.loaded.isAdding = true;
  await dialog.attempt(async () => dialog.close(await addToEncounter([], [{ name: id, count: count?.valueAsNumber }])));
  dialog.loaded.isAdding = false;
}

/** @param {Dialog} dialog */
function partyButton(dialog) {
  const creatures = (state.fight?.combatants ?? [])
    .filter(isCharacter)
    .map((combatant) => ({ combatant: { name: combatant.id, ...combatant }, count: 1 }));
  const save = () => saveParty(creatures).then(() => dialog.attempt(() => reload(dialog)));
  return creatures.length > 0 && button("Save this party…", save);
}

/**
 * @param {Creature[]} creatures
 * @returns {Promise<string | undefined>} A sentence on what was saved.
 */
export function saveParty(creatures) {
  return openDialog({
    title: "Save a party",
    body: () => [
      field("Party’s name", input("party", "", { required: true, pattern: ".*\\S.*" })),
      hint(`${membersOf({ creatures })}, with the hit points that they have now.`),
    ],
    submit: "Save",
    onSubmit: (data) => saveInBestiary(creatures, String(data.get("party")).trim()),
  });
}
