/** The checks that only look: at versions, keys, the module's files and the world's own actors. */
import { STATUSES } from "../../catalogue.js";
import { Refusal } from "../../refusal.js";
import { call, isOutage } from "../../service/http.js";
import { t } from "../../text.js";
import { fetchSystem, readSheet } from "../../world/combatants.js";
import { macroFiles, missingMacros } from "../../world/macros.js";
import { iconOf } from "../../world/statuses.js";
import { ensure, Finding } from "../findings.js";

const GENERATIONS = [13, 14];
const NAMES_SHOWN = 10;

export async function versions() {
  const { generation } = game.release;
  const [{ version: host }, { version: module }] = [await call("GET", "/v1/me"), game.modules.get("tussle")];
  if (!GENERATIONS.includes(generation)) throw new Finding("warning", "other_foundry", { generation });
  if (host !== module) throw new Finding("warning", "other_release", { host, module });
  const others = game.modules.filter(({ id, active }) => active && id !== "tussle").length;
  return t("SelfTest.Finding.versions", { module, foundry: game.version, system: game.system.title, others });
}

export function keys() {
  const bound = [...(game.keybindings.bindings ?? [])].flatMap(([action, bindings]) =>
    bindings.map(({ key, modifiers = [] }) => ({ action, keys: [...modifiers.toSorted(), key].join("+") })),
  );
  const clashes = bound
    .filter(({ action }) => action.startsWith("tussle."))
    .flatMap((own) => bound.filter(({ action, keys }) => action !== own.action && keys === own.keys))
    .map(({ action, keys }) => `${keys.replace("Key", "")} (${action})`);
  if (clashes.length) throw new Finding("warning", "key_clash", { clashes: clashes.join(", ") });
}

/** The scripts are not listed, since the self-test could not run if one of them were missing. */
export async function files() {
  const manifest = await (await fetch("modules/tussle/module.json")).json();
  const listed = [...manifest.styles, ...manifest.languages.map((/** @type {{path: string}} */ { path }) => path)];
  const paths = [...listed.map((path) => `modules/tussle/${path}`), ...STATUSES.map(({ name }) => iconOf(name))];
  const missing = [];
  for (const path of new Set([...paths, ...macroFiles()])) if (!(await loads(path))) missing.push(path);
  ensure(!missing.length, "files_missing", { files: missing.join(", ") });
  ensure(!missingMacros().length, "macros_missing", { count: missingMacros().length });
}

/** @param {string} path */
async function loads(path) {
  const loading = path.endsWith(".svg")
    ? Object.assign(new Image(), { src: path }).decode()
    : fetch(path).then((response) => response.ok || Promise.reject());
  return loading.then(
    () => true,
    () => false,
  );
}

export async function actors() {
  const system = await fetchSystem();
  /** @type {{actor: Actor, code: string}[]} */
  const unread = [];
  /** @type {string[]} */
  const guesses = [];
  for (const actor of game.actors) {
    try {
      guesses.push(...((await readSheet(actor.prototypeToken, actor, system)).assumed ?? []));
    } catch (error) {
      if (isOutage(error)) throw error;
      unread.push({ actor, code: error instanceof Refusal ? error.problem.code : "unexpected" });
    }
  }
  if (unread.length) {
    const kinds = counted(unread.map(({ actor, code }) => `${actor.type}: ${code}`));
    const names = unread.slice(0, NAMES_SHOWN).map(({ actor }) => actor.name);
    throw new Finding("failed", "actors_unread", { kinds }, names.join(", "));
  }
  const values = { count: game.actors.size, guesses: counted(guesses) || "–" };
  if (!system.known) throw new Finding("warning", "system_unknown", values);
  return t("SelfTest.Finding.actors", values);
}

/** @param {string[]} words */
function counted(words) {
  const groups = [...Map.groupBy(words, (word) => word)];
  return groups.map(([word, same]) => `${word.replaceAll("_", " ")} (${same.length})`).join(", ");
}
