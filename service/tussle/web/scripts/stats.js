/** A combatant's numbers and guesses, in words. */
import { signed, title } from "./format.js";

/**
 * @param {Record<string, any>} entry
 * @returns {string[]}
 */
export function statsOf(entry) {
  const { weapon, seizing_attack: seizing } = entry;
  const parts = [
    entry.size !== "medium" && entry.size,
    entry.armor_class !== undefined && `AC ${entry.armor_class}`,
    entry.descending_armor_class !== undefined && `AC ${entry.descending_armor_class}`,
    entry.thac0 !== undefined && `THAC0 ${entry.thac0}`,
    entry.attack_bonus !== undefined && `${signed(Number(entry.attack_bonus))} to hit`,
    weapon ? weaponText(weapon) : !seizing && "unarmed",
    seizing && `seizes: ${seizingText(seizing)}`,
  ];
  return parts.filter(Boolean);
}

/**
 * One line for a creature that is not in an encounter.
 * @param {Creature} creature
 */
export function summaryOf({ combatant, hit_points }) {
  const left = hit_points?.join(", ") ?? combatant.hit_points;
  const level = `${combatant.kind === "monster" ? "HD" : "level"} ${combatant.hit_dice}`;
  const parts = [
    combatant.hit_dice !== undefined && level,
    left !== undefined && `${left} hp`,
    combatant.strength !== undefined && `Strength ${combatant.strength}`,
    ...statsOf(combatant),
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * @param {Record<string, any>} entry
 * @param {string} name A field that is in its `assumed`.
 */
export function guessText(entry, name) {
  const value = entry[name];
  const words = (/** @type {string} */ text) => `${title(name).replace("Armor", "Armour")}: ${text}`;
  if (typeof value === "boolean") return words(value ? "yes" : "no");
  if (!value && value !== 0) return words("none");
  if (name === "seizing_attack") return words(seizingText(value));
  return words(name === "weapon" || name === "touch_attack" ? weaponText(value) : String(value));
}

/** @param {Record<string, any>} weapon */
function weaponText({ name, kind = "touch", damage = "" }) {
  return `${name || `${kind} weapon`} ${damage}`.trim();
}

/** @param {Record<string, any>} attack */
function seizingText({ name, preset = "constrict", damage = "", each_round }) {
  return `${name || preset} ${damage}`.trim() + (each_round ? `, then ${each_round} a round` : "");
}
