/** The paste box: it reads text or a file, and shows what was read before anyone is added. */
import { unlessPaused } from "../acting.js";
import { addToEncounter, saveInBestiary, searchBestiary } from "../arrivals.js";
import { button, checkbox, chooser, field, group, hint, input } from "../controls.js";
import { h } from "../dom.js";
import { counted } from "../format.js";
import { call, Problem, wait } from "../http.js";
import { isReferee } from "../state.js";
import { membersOf, saveParty } from "./bestiary.js";
import { openDialog } from "./dialog.js";
import { creatureOf, creatureRow } from "./pasted-creature.js";

/**
 * @typedef {object} Draft
 * @property {string | File} source
 * @property {{ac?: string, system?: string}} settings
 * @property {PastedRow[]} rows
 * @property {string[]} notes
 * @property {{place: string, reason: string, needs: string | null}[]} unread
 * @property {SavedEntry[]} parties
 * @property {number} reads Counts the changes of source, so that a late reply is dropped.
 * @property {boolean} isReading
 * @property {string} saved What was last saved in the bestiary.
 */

const TYPING_PAUSE_MS = 300;
const MOST_FILE_MB = 4;
const EXAMPLE = "3 Larder gremlins: AC 7 [12], HD 1, hp 2, 3, 6, Att 1 × bite (1d4), THAC0 19";
/** @type {Choices} */
const DIRECTIONS = [
  ["", "Work it out"],
  ["ascending", "Ascending (high is good)"],
  ["descending", "Descending (low is good)"],
];

/** @type {Dialog | null} */
let openBox = null;

/** Text that is pasted outside a field, or a file that is dropped anywhere, goes into the box. */
export function catchPastesAndDrops() {
  const isFree = () => isReferee() && document.querySelectorAll("dialog").length === (openBox ? 1 : 0);
  const wantsFile = (/** @type {DragEvent} */ event) => isFree() && event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => wantsFile(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    const file = wantsFile(event) && event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    if (openBox) read(openBox, file);
    else showPasteBox(file);
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (text && isFree() && !openBox && !document.activeElement?.matches("input, textarea")) showPasteBox(text);
  });
}

/** @param {string | File} [source] */
export function showPasteBox(source = "") {
  const blank = { source: "", settings: {}, rows: [], notes: [], unread: [], reads: 0, isReading: false, saved: "" };
  return unlessPaused(() =>
    openDialog({
      title: "Paste stat blocks",
      wide: true,
      load: async () => ({ ...blank, parties: (await searchBestiary()).filter(({ party }) => party) }),
      onOpen: (dialog) => {
        openBox = dialog;
        if (source) read(dialog, source);
      },
      body: (dialog) => [sourceFields(dialog), parties(dialog.loaded), findings(dialog)],
      extras: savingButtons,
      submit: "Add",
      onSubmit: (data, { loaded }) => add(loaded, data.getAll("party").map(String)),
    }).finally(() => (openBox = null)),
  );
}

/** @param {Dialog} dialog */
function sourceFields(dialog) {
  /** @type {Draft} */
  const { source } = dialog.loaded;
  const box = h("textarea", {
    rows: 5,
    spellcheck: "false",
    autofocus: true,
    placeholder: EXAMPLE,
    ".value": typeof source === "string" ? source : "",
    oninput: (/** @type {any} */ { target }) => read(dialog, target.value, TYPING_PAUSE_MS),
  });
  const onchange = (/** @type {any} */ { target }) => {
    if (target.files[0]) read(dialog, target.files[0]);
    target.value = ""; // The same file can then be chosen again, after it has been corrected.
  };
  const choose = () => dialog.form.querySelector("input[type=file]")?.dispatchEvent(new MouseEvent("click"));
  return [
    field("Stat blocks, a room’s text, or cells from a spreadsheet", box),
    h(
      "div.wrapping",
      {},
      h("input", { type: "file", hidden: true, onchange }),
      button("Choose a file…", choose),
      source instanceof File
        ? h("span.chip.long", {}, source.name)
        : hint("Or drop one here: text, CSV, .xlsx or an actor from Foundry."),
    ),
  ];
}

/**
 * @param {Dialog} dialog
 * @param {string | File} source
 */
async function read(dialog, source, delay = 0) {
  /** @type {Draft} */
  const draft = dialog.loaded;
  const number = ++draft.reads;
  Object.assign(draft, { source, isReading: true, saved: "" });
  dialog.redraw();
  await wait(delay);
  if (number !== draft.reads) return;
  await dialog.attempt(async () => {
    let found = { creatures: [], notes: [], unread: [] };
    try {
      if (source instanceof File || source.trim())
        found = await call("POST", "rosters/read", { ...(await asRequest(source)), ...draft.settings });
    } finally {
      const rows = found.creatures.map((creature) => ({ creature, isWanted: true }));
      if (number === draft.reads)
        Object.assign(draft, { rows, notes: found.notes, unread: found.unread, isReading: false });
    }
  });
}

/**
 * @param {string | File} source
 * @returns {Promise<Tussle.Values>}
 */
async function asRequest(source) {
  if (typeof source === "string") return { text: source };
  if (source.size > MOST_FILE_MB * 2 ** 20) throw refusal(`A file can be at most ${MOST_FILE_MB} MB.`);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ file: String(reader.result).split(";base64,")[1] ?? "", file_name: source.name });
    reader.onerror = () => reject(refusal(`“${source.name}” could not be opened. Choose it again.`));
    reader.readAsDataURL(source);
  });
}

/** @param {string} detail */
function refusal(detail) {
  return new Problem({ code: "invalid_request", detail });
}

/** @param {Draft} draft */
function wanted({ rows }) {
  return rows.filter(({ isWanted }) => isWanted).map(creatureOf);
}

/** @param {Dialog} dialog */
function findings(dialog) {
  /** @type {Draft} */
  const draft = dialog.loaded;
  const { rows, notes, unread, isReading } = draft;
  const total = wanted(draft).reduce((sum, { count }) => sum + count, 0);
  const summary = isReading ? "Reading…" : rows.length > 0 && `${counted(total, "combatant")} to add`;
  const faults = unread.map(({ place, reason }) => h("li", {}, place && h("strong", {}, `${place}: `), reason));
  const heading = rows.length ? "These could not be read. You can still add the rest." : "Nothing could be read.";
  return [
    h("div", { role: "status" }, unread.length > 0 && h("div.unread", {}, h("p", {}, heading), h("ul", {}, faults))),
    h("h3", { "aria-live": "polite" }, summary),
    h(
      "ul.listing.pasted",
      { key: "rows", "aria-busy": isReading },
      rows.map((row) => creatureRow(row, dialog)),
    ),
    notes.map((note) => hint(note)),
    rows.length + unread.length > 0 && settings(dialog),
  ];
}

/** @param {Dialog} dialog */
function settings(dialog) {
  /** @type {Draft} */
  const draft = dialog.loaded;
  const { ac = "", system } = draft.settings;
  const readWith = (/** @type {string} */ name, /** @type {string} */ value) => {
    draft.settings = { ...draft.settings, [name]: value.trim() || undefined };
    read(dialog, draft.source);
  };
  const onchange = (/** @type {any} */ { target }) => readWith("system", target.value);
  const needsSystem = Boolean(system) || draft.unread.some(({ needs }) => needs === "system");
  const label = "Armour class in this text";
  return h(
    "div.row",
    {},
    field(
      label,
      chooser(label, DIRECTIONS, ac, (value) => readWith("ac", value)),
    ),
    needsSystem && field("Foundry’s game system", input("system", system, { placeholder: "such as ose", onchange })),
  );
}

/** @param {Draft} draft */
function parties({ parties: saved }) {
  const boxes = saved.map((entry) =>
    checkbox(entry.name, { key: entry.id, name: "party", value: entry.id, title: membersOf(entry) }),
  );
  return boxes.length > 0 && group("Add a saved party too", boxes);
}

/** @param {Dialog} dialog */
function savingButtons(dialog) {
  /** @type {Draft} */
  const draft = dialog.loaded;
  const saveWith = (/** @type {(creatures: Creature[]) => Promise<string | null | undefined>} */ save) =>
    dialog.attempt(async () => {
      draft.saved = (await save(wanted(draft))) ?? "";
    });
  const props = { "aria-disabled": draft.isReading };
  return [
    h("span.saved.hint", { role: "status" }, draft.saved),
    wanted(draft).length > 0 && [
      button("Save to bestiary", () => saveWith(saveInBestiary), props),
      button("Save as a party…", () => saveWith(saveParty), props),
    ],
  ];
}

/**
 * @param {Draft} draft
 * @param {string[]} partyIds
 */
function add(draft, partyIds) {
  if (draft.isReading) throw refusal("Tussle is still reading. Look at what it finds, and then press Add.");
  if (!wanted(draft).length && !partyIds.length) throw refusal("There is nobody to add yet.");
  return addToEncounter(
    wanted(draft),
    partyIds.map((name) => ({ name })),
  );
}
