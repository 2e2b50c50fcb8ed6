/**
 * The effects and tracker skulls with which a game system, a module or the referee marks someone who has no hit points.
 * They may be made late and in another browser, so a blow notes what was there before it, and its undo removes the rest.
 */
import { ownChange } from "./ids.js";
import { statusOf } from "./statuses.js";

const FALLEN = ["dead", "dying", "unconscious", "prone"];

/** @param {Actor} actor */
function marksOn(actor) {
  const fallen = [...FALLEN, CONFIG.specialStatusEffects.DEFEATED];
  const effects = actor.effects.filter(
    (effect) =>
      !statusOf(effect) && (effect.getFlag("core", "overlay") || fallen.some((id) => effect.statuses.has(id))),
  );
  const entries = game.combats.contents.flatMap((combat) => combat.combatants.contents);
  return { effects, skulls: entries.filter((entry) => entry.defeated && entry.actor?.uuid === actor.uuid) };
}

/** @param {Actor} actor */
export function defeatMarkIds(actor) {
  const { effects, skulls } = marksOn(actor);
  return [...effects, ...skulls].flatMap((mark) => mark.id ?? []);
}

/**
 * @param {Actor} actor
 * @param {string[]} kept
 */
export async function removeDefeatMarks(actor, kept) {
  const { effects, skulls } = marksOn(actor);
  const ids = effects.flatMap(({ id }) => (id && !kept.includes(id) ? [id] : []));
  if (ids.length) await actor.deleteEmbeddedDocuments("ActiveEffect", ids, ownChange());
  for (const entry of skulls) if (!kept.includes(entry.id ?? "")) await entry.update({ defeated: false }, ownChange());
}
