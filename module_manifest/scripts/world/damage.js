/**
 * Applies and undoes damage. The update that lowers hit points also records how much each value fell. That stops damage
 * from being applied twice, and lets an undo restore exactly what was lost, including temporary hit points.
 */
import { refusal } from "../refusal.js";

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
 * @param {string | undefined} path
 */
function numberAt(actor, path) {
  return Number.parseFloat(String(path && foundry.utils.getProperty(actor, path)));
}

/**
 * @param {Actor} actor
 * @param {number} amount
 * @param {Tussle.GameSystem} system
 */
export function isLethal(actor, amount, system) {
  const points = numberAt(actor, system.hit_points?.path);
  return points > 0 && points <= amount;
}

/**
 * @param {Actor} actor
 * @param {string} id
 * @param {number} amount
 * @param {Tussle.GameSystem} system
 */
export async function wound(actor, id, amount, system) {
  if (hasWound(actor, id)) return;
  const hook = Hooks.on("preUpdateActor", (updated, changes) => {
    if (updated.uuid !== actor.uuid || !changes.system || hasWound(actor, id)) return;
    foundry.utils.setProperty(changes, "flags.tussle.wounds", withWound(actor, id, lossesIn(actor, changes.system)));
  });
  try {
    await subtractHitPoints(actor, amount, system);
    const deadline = Date.now() + UPDATE_TIMEOUT;
    while (!hasWound(actor, id) && Date.now() < deadline) await new Promise((resolve) => setTimeout(resolve, 50));
  } finally {
    Hooks.off("preUpdateActor", hook);
  }
  if (!hasWound(actor, id)) await actor.setFlag("tussle", "wounds", withWound(actor, id, []));
}

/**
 * @param {Actor} actor
 * @param {number} amount
 * @param {Tussle.GameSystem} system
 */
function subtractHitPoints(actor, amount, { damage, hit_points }) {
  const method = damage?.method && foundry.utils.getProperty(actor, damage.method);
  const given = damage?.arguments?.map((argument) => (argument === "$amount" ? amount : argument));
  if (typeof method === "function") return method.apply(actor, given);
  const path = damage?.path ?? hit_points?.path;
  const points = numberAt(actor, path);
  if (!path || Number.isNaN(points)) throw refusal("no_hit_points", { amount });
  return actor.update({ [path]: Math.max(points - amount, Math.min(points, damage?.floor ?? -Infinity)) });
}

/**
 * @param {Actor} actor
 * @param {object} system The changes about to be made to the actor's system data.
 */
function lossesIn(actor, system) {
  return Object.entries(foundry.utils.flattenObject({ system })).flatMap(([path, after]) => {
    const before = numberAt(actor, path);
    return typeof after === "number" && after < before ? [{ path, before, lost: before - after }] : [];
  });
}

/**
 * @param {Actor} actor
 * @param {string} id
 * @param {Tussle.Wound["losses"]} losses
 */
function withWound(actor, id, losses) {
  return [...woundsOf(actor), { id, losses }].slice(-WOUNDS_KEPT);
}

/**
 * Restores the hit points that an action took, up to the value before it, in case the actor has been healed since.
 * @param {Actor} actor
 * @param {string} id
 */
export async function undoWound(actor, id) {
  const wound = woundsOf(actor).find((wound) => wound.id === id);
  if (!wound) return;
  const restored = wound.losses.map(({ path, before, lost }) => {
    const now = numberAt(actor, path) || 0;
    return [path, Math.max(now, Math.min(now + lost, before))];
  });
  const wounds = woundsOf(actor).filter((other) => other !== wound);
  await actor.update({ ...Object.fromEntries(restored), "flags.tussle.wounds": wounds });
}
