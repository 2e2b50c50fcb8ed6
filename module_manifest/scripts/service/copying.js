/** Copies fights and a table's own rules from one host to another. Any step can be repeated after an interruption. */
import { ignoring } from "../refusal.js";
import { systemPath } from "../world/combatants.js";
import { encounterPath } from "./encounters.js";
import { call } from "./http.js";

/** The built-in engine keeps no more log entries than this. */
const ENGINE_HISTORY = 150;

/** @typedef {import("./http.js").Destination} Destination */

/** @typedef {{revision: number, start?: {revision: number}, log: {id: string}[]}} Export */

/**
 * The options, maneuver tables, snares and this game system's mapping. Other worlds may share a service, so a table or
 * snare that only the service has is left there.
 * @param {Destination} from
 * @param {Destination} to
 */
export async function copyRules(from, to) {
  const read = (/** @type {string} */ path, host = from) => call("GET", path, undefined, { to: host });
  const { stated } = await read("/v1/options");
  const defaults = Object.keys((await read("/v1/options", to)).stated).map((name) => [name, null]);
  await call("PATCH", "/v1/options", { ...Object.fromEntries(defaults), ...stated }, { to });

  for (const [kind, ownOf] of Object.entries({ tables: ownTables, snares: ownSnares })) {
    const [wanted, present] = [ownOf(await read(`/v1/${kind}`)), ownOf(await read(`/v1/${kind}`, to))];
    const path = (/** @type {string} */ name) => `/v1/${kind}/${encodeURIComponent(name)}`;
    const unwanted = to === "built-in" ? [...present.keys()].filter((name) => !wanted.has(name)) : [];
    for (const name of unwanted) await call("DELETE", path(name), undefined, { to });
    for (const [name, form] of wanted) await call("PUT", path(name), form, { to });
  }

  const { mapping, own_mapping } = await read(systemPath());
  if (own_mapping) await call("PUT", `${systemPath()}/mapping`, mapping, { to });
  else await call("DELETE", `${systemPath()}/mapping`, undefined, { to });
}

/** @param {{tables: ({name: string} & Tussle.Values)[]}} listing */
function ownTables({ tables }) {
  return new Map(tables.filter((table) => !table.built_in).map((table) => [table.name, table]));
}

/** @param {{snares: ({preset: string} & Tussle.Values)[]}} listing */
function ownSnares({ snares }) {
  const own = snares.filter((snare) => snare.built_in === false);
  return new Map(
    own.map(({ preset, name, binding, attack_roll, armor_class }) => [
      preset,
      { label: name, binding, attack_roll, armor_class },
    ]),
  );
}

/**
 * Exports an encounter, with no more history than its new host will keep.
 * @param {string} id
 * @param {Destination} from
 * @param {Destination} to
 * @returns {Promise<Export>}
 */
export function exportFight(id, from, to) {
  const query = to === "built-in" ? `?last=${ENGINE_HISTORY}` : "";
  return call("GET", `${encounterPath(id)}/export${query}`, undefined, { to: from, timeout: 120_000 });
}

/**
 * Makes a host's encounter equal to an export, or with no export takes it away.
 * @param {string} id
 * @param {Export | null} fight
 * @param {Destination} to
 * @returns {Promise<string | null>} The id under which the service now keeps a different encounter that had this one's.
 */
export async function replaceFight(id, fight, to) {
  const options = { to, timeout: 120_000 };
  /** @type {Export | null} */
  const present = await call("GET", `${encounterPath(id)}/export?last=1`, undefined, options).catch(
    ignoring("unknown_encounter"),
  );
  const latest = present?.log.at(-1)?.id;
  if (present ? latest && latest === fight?.log.at(-1)?.id : !fight) return null;
  const keptAs = present && to !== "built-in" ? `${id}.until-${present.revision}-${latest?.slice(-6)}` : null;
  if (keptAs)
    await call("POST", `${encounterPath(keptAs)}/import?replace=true`, await exportFight(id, to, to), options);
  if (fight) await call("POST", `${encounterPath(id)}/import?replace=true`, fight, options);
  else await call("DELETE", encounterPath(id), undefined, options);
  return keptAs;
}

/**
 * The revision at which a host's history of an encounter starts.
 * @param {string} id
 * @param {Destination} host
 * @returns {Promise<number>}
 */
export async function firstRevision(id, host) {
  const read = (/** @type {string} */ path) => call("GET", encounterPath(id) + path, undefined, { to: host });
  return (await read("/log?limit=1")).entries[0]?.revision ?? (await read("")).revision + 1;
}
