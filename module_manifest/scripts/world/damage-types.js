/** Splits an action's damage by type, for game systems in which a creature can resist some types. */
import { actorOf } from "./ids.js";

/** @typedef {{value: number, event: string, name: string, weapon?: Item}} Hit */

/**
 * Each thing that hurt a combatant in an action, with the attacker's item of that name if there is one.
 * @param {Scene} scene
 * @param {{events: Tussle.Event[]}} reply
 * @param {string} id
 * @returns {Hit[]}
 */
export function hitsOn(scene, { events }, id) {
  return events.flatMap(
    (/** @type {Tussle.Event & {damage?: number, weapon?: string, name?: string, holder?: string}} */ event) => {
      // A blow that frees someone wounds their holder.
      if ((event.type === "free.struck" ? event.holder : event.target) !== id || !event.damage) return [];
      const name = event.weapon ?? event.name ?? "";
      const weapon = actorOf(scene, event.actor)?.items.find((item) => item.name === name);
      return [{ value: event.damage, event: event.type, name, weapon }];
    },
  );
}

/**
 * What to give the system's damage call. Damage whose type is unknown has none, and so is never resisted.
 * @param {number} amount
 * @param {Hit[]} hits
 * @param {Tussle.DamageRecipe | null} recipe
 */
export function typedDamage(amount, hits, recipe) {
  const types = recipe?.types;
  if (!types || hits.reduce((sum, { value }) => sum + value, 0) !== amount) return amount;
  return hits.map(({ value, event, name, weapon = {} }) => {
    const listAt = (/** @type {string} */ path) => [
      .../** @type {Iterable<string>} */ (foundry.utils.getProperty(weapon, path) ?? []),
    ];
    const type = listAt(types.weapon_types)[0] ?? types.unarmed[name] ?? types.unarmed[event];
    return { value, type, properties: new Set(listAt(types.weapon_properties)) };
  });
}
