/**
 * Applies and undoes damage. Each update that the damage causes also records how it changed each value. That stops
 * damage from being applied twice, and lets an undo restore exactly what changed, such as temporary hit points.
 */
import { refusal } from "../refusal.js";
import { typedDamage } from "./damage-types.js";
import { defeatMarkIds, removeDefeatMarks } from "./defeat-marks.js";
import { numberAt } from "./hit-points.js";

/** @typedef {import("./damage-types.js").Hit} Hit */

const WOUNDS_KEPT = 100;

/** How long to wait for a system whose damage call returns before its update is made. */
const UPDATE_TIMEOUT = 2000;

/** @param {Actor} actor */
function woundsOf(actor) {
  return actor.getFlag("tussle", "wounds") ?? [];
}

/**
 * @param {Actor} actor
 * @param {string} id The action's id.
 */
export function hasWound(actor, id) {
  return woundsOf(actor).some((wound) => wound.id === id);
}

/**
 * @param {Actor} actor
 * @param {number} amount
 * @param {Tussle.GameSystem} system
 * @param {Hit[]} [hits]
 */
export function isLethal(actor, amount, { hit_points, damage }, hits = []) {
  const points = numberAt(actor, hit_points?.path);
  const typed = typedDamage(amount, hits, damage);
  /** @type {unknown} */
  const resisted = Array.isArray(typed) && methodOf(actor, damage?.types?.preview)?.(typed);
  const taken = Array.isArray(resisted) ? resisted.reduce((sum, { value }) => sum + value, 0) : amount;
  return points > 0 && points <= taken;
}

/**
 * @param {Actor} actor
 * @param {string | undefined} name
 * @returns {((...given: unknown[]) => unknown) | undefined}
 */
function methodOf(actor, name) {
  const method = name && foundry.utils.getProperty(actor, name);
  return typeof method === "function" ? method.bind(actor) : undefined;
}

/**
 * @param {Actor} actor
 * @param {string} id
 * @param {number} amount
 * @param {Tussle.GameSystem} system
 * @param {Hit[]} [hits]
 */
export async function wound(actor, id, amount, system, hits = []) {
  if (hasWound(actor, id)) return;
  const earlier = woundsOf(actor).slice(1 - WOUNDS_KEPT);
  /** @type {Tussle.Wound} */
  const record = { id, losses: [], path: system.hit_points?.path, marks: defeatMarkIds(actor) };
  const hook = Hooks.on("preUpdateActor", (updated, changes) => {
    if (updated.uuid !== actor.uuid || !changes.system) return;
    record.losses.push(...lossesIn(actor, changes.system).filter(({ path }) => !lossAt(record, path)));
    foundry.utils.setProperty(changes, "flags.tussle.wounds", [...earlier, structuredClone(record)]);
  });
  try {
    await subtractHitPoints(actor, amount, system, hits);
    const deadline = Date.now() + UPDATE_TIMEOUT;
    while (!hasWound(actor, id) && Date.now() < deadline) await new Promise((resolve) => setTimeout(resolve, 50));
  } finally {
    Hooks.off("preUpdateActor", hook);
  }
  if (!hasWound(actor, id)) await actor.setFlag("tussle", "wounds", [...earlier, record]);
}

/**
 * @param {Actor} actor
 * @param {number} amount
 * @param {Tussle.GameSystem} system
 * @param {Hit[]} hits
 */
function subtractHitPoints(actor, amount, { damage, hit_points }, hits) {
  const method = methodOf(actor, damage?.method);
  const given = damage?.arguments?.map((each) => (each === "$amount" ? typedDamage(amount, hits, damage) : each));
  if (method) return method(...(given ?? []));
  const path = damage?.path ?? hit_points?.path;
  const points = numberAt(actor, path);
  if (!path || Number.isNaN(points)) throw refusal("no_hit_points", { amount });
  return actor.update({ [path]: Math.max(points - amount, Math.min(points, damage?.floor ?? -Infinity)) });
}

/**
 * A value that rises, such as a count of injuries, has a negative loss.
 * @param {Actor} actor
 * @param {object} system The changes about to be made to the actor's system data.
 */
function lossesIn(actor, system) {
  return Object.entries(foundry.utils.flattenObject({ system })).flatMap(([path, after]) => {
    const before = numberAt(actor, path) || 0;
    return typeof after === "number" && after !== before ? [{ path, before, lost: before - after }] : [];
  });
}

/**
 * @param {Tussle.Wound} wound
 * @param {string | undefined} path
 */
function lossAt(wound, path) {
  return wound.losses.find((loss) => loss.path === path);
}

/**
 * A value moves back by as much as it changed, but not past where it began, in case the actor has been healed since.
 * @param {Actor} actor
 * @param {Tussle.Wound["losses"][number]} loss
 */
function restored(actor, { path, before, lost }) {
  const now = numberAt(actor, path) || 0;
  return lost > 0 ? Math.max(now, Math.min(now + lost, before)) : Math.min(now, Math.max(now + lost, before));
}

/**
 * Marks of defeat come off before the hit points return, or Dungeon Crawl Classics would take the undo for a rescue,
 * which costs Stamina.
 * @param {Actor} actor
 * @param {string} id
 */
export async function undoWound(actor, id) {
  const wound = woundsOf(actor).find((wound) => wound.id === id);
  if (!wound) return;
  const points = lossAt(wound, wound.path);
  const revives = points && numberAt(actor, points.path) <= 0 && restored(actor, points) > 0;
  if (revives) await removeDefeatMarks(actor, wound.marks ?? []);
  const values = wound.losses.map((loss) => [loss.path, restored(actor, loss)]);
  const wounds = woundsOf(actor).filter((other) => other.id !== id);
  await actor.update({ ...Object.fromEntries(values), "flags.tussle.wounds": wounds });
}
