/** Makes the world's macros from the module's macros/ folder, and puts the commonest on each user's hotbar. */
import { MANEUVERS } from "../catalogue.js";
import { t } from "../text.js";
import { stableId } from "./ids.js";
import { iconOf } from "./statuses.js";

/** Each macro's file name, and its icon where that is not of the same name. */
const MACROS = {
  grab: "grappling",
  seize: "seized",
  "seize-after-hit": "",
  actions: "",
  intent: "",
  attack: "",
  ...Object.fromEntries(MANEUVERS.map(({ name, icon }) => [name, icon])),
  "break-free": "",
  release: "",
  recover: "",
  free: "",
  "cut-free": "",
  "tie-up": "tied",
  untie: "",
  carry: "carried",
  snare: "snared",
  trap: "",
  "use-spell": "use-ability",
  "use-ability": "",
  panel: "",
  "end-round": "",
  undo: "",
  "end-fight": "",
  "clear-all": "",
};
const FOR_REFEREES = ["trap", "end-round", "undo", "end-fight", "clear-all"];
const PLAYERS_HOTBAR = ["grab", "actions", "intent", "panel", "free"];
const REFEREES_HOTBAR = ["grab", "actions", "panel", "end-round", "undo", "seize-after-hit"];
const HOTBAR_PAGE = 10;

/** @param {string} name */
function findMacro(name) {
  return game.macros.find((macro) => macro.getFlag("tussle", "macro") === name);
}

export function hasAnyMacro() {
  return Object.keys(MACROS).some(findMacro);
}

export function missingMacros() {
  return Object.entries(MACROS).filter(([name]) => !findMacro(name));
}

/** The paths of every macro's script and icon. */
export function macroFiles() {
  return Object.entries(MACROS).flatMap(([name, icon]) => [`modules/tussle/macros/${name}.js`, iconOf(icon || name)]);
}

export async function createMacros() {
  const missing = missingMacros();
  if (!missing.length) return;
  const folder = stableId("tussle:macros");
  if (!game.folders.has(folder)) {
    await getDocumentClass("Folder").create({ _id: folder, name: t("Name"), type: "Macro" }, { keepId: true });
  }
  const macros = await Promise.all(missing.map(([name, icon]) => describe(name, icon || name, folder)));
  await getDocumentClass("Macro").createDocuments(macros, { keepId: true });
}

/**
 * @param {string} name
 * @param {string} icon
 * @param {string} folder
 */
async function describe(name, icon, folder) {
  const response = await fetch(new URL(`../../macros/${name}.js`, import.meta.url));
  if (!response.ok) throw new Error(t("Problem.no_macros"));
  const { NONE, OBSERVER } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
  return {
    _id: stableId(`tussle:macro:${name}`),
    name: t(`Macro.${name}`),
    type: /** @type {const} */ ("script"),
    command: await response.text(),
    img: iconOf(icon),
    folder,
    ownership: { default: FOR_REFEREES.includes(name) ? NONE : OBSERVER },
    flags: { tussle: { macro: name } },
  };
}

function hotbarMacros() {
  return (game.user.isGM ? REFEREES_HOTBAR : PLAYERS_HOTBAR).map(findMacro);
}

export function hasHotbarMacros() {
  return hotbarMacros().every(Boolean);
}

/** Once for each user, and into empty slots only. */
export async function fillHotbar() {
  if (game.user.getFlag("tussle", "hotbar")) return;
  const macros = hotbarMacros();
  const free = Array.from({ length: HOTBAR_PAGE }, (_, index) => index + 1).filter((slot) => !game.user.hotbar[slot]);
  const hotbar = Object.fromEntries(free.slice(0, macros.length).map((slot, index) => [slot, macros[index]?.id ?? ""]));
  await game.user.update({ hotbar, flags: { tussle: { hotbar: true } } });
}
