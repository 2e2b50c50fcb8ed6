/** Reads hit points, and saves those that a game system keeps only in memory. */

/**
 * @param {object} document
 * @param {string | undefined} path
 */
export function numberAt(document, path) {
  return Number.parseFloat(String(path && foundry.utils.getProperty(document, path)));
}

/**
 * Basic Fantasy and Swords & Wizardry roll a placed monster's hit points without storing them, and any write that
 * rebuilds the actor loses them. This runs before the module's first write to the scene.
 * @param {Scene} scene
 * @param {Tussle.GameSystem} system
 */
export async function saveRolledHitPoints(scene, { hit_points }) {
  if (!hit_points) return;
  const actors = new Set(scene.tokens.contents.flatMap((token) => token.actor ?? []));
  // All are read before any is saved, since one update can rebuild the others.
  const unsaved = [...actors].map((actor) => ({ actor, values: onlyInMemory(actor, hit_points.path) }));
  for (const { actor, values } of unsaved) if (values.length) await actor.update(Object.fromEntries(values));
}

/**
 * A value that an effect or the system derives also differs from the stored one, but a rebuilt copy has it too.
 * @param {Actor} actor
 * @param {string} path
 */
function onlyInMemory(actor, path) {
  const differs = (/** @type {object} */ other, /** @type {string} */ at) =>
    numberAt(actor, at) > 0 && numberAt(actor, at) !== numberAt(other, at);
  const paths = [path, maximumPath(path)];
  if (!differs(actor._source, path)) return [];
  const rebuilt = actor.clone(undefined, { keepId: true });
  return paths.filter((at) => differs(rebuilt, at)).map((at) => [at, numberAt(actor, at)]);
}

/**
 * Foundry's token bars expect a `max` beside each `value`.
 * @param {string} path
 */
export function maximumPath(path) {
  return path.replace(/\.value$/, ".max");
}
