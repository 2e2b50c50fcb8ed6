/** Numbers the creatures whose names players do not know, so that a card can tell two of them apart. */
import { fetchEncounter } from "../service/encounters.js";
import { t } from "../text.js";

/**
 * Each keeps its number for as long as it is in the fight.
 * @param {Scene} scene
 * @param {Tussle.Values[]} combatants Their `public_name` is replaced.
 */
export async function numberUnknown(scene, combatants) {
  if (!combatants.length) return;
  const known = Object.entries((await fetchEncounter(scene))?.tokens ?? {});
  const numbers = new Map(known.map(([id, token]) => [id, numberIn(token.public_name)]));
  let highest = Math.max(0, ...numbers.values());
  for (const combatant of combatants) {
    combatant.public_name = t("Unknown", { number: numbers.get(String(combatant.id)) || ++highest });
  }
}

/** @param {string} name */
function numberIn(name) {
  const number = Number(name.match(/\d+/)?.[0]);
  return name === t("Unknown", { number }) ? number : 0;
}
