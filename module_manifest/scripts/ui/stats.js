/** The referee's corrections to what the service read or guessed about a token. */

import { SEIZING_PRESETS, SIZES } from "../catalogue.js";
import { labelIn, optionsOf } from "../lookup.js";
import { readByIds } from "../referee/acting.js";
import { labelling, refusal } from "../refusal.js";
import { relay } from "../relay.js";
import { requireReferee } from "../send.js";
import { fetchEncounter, postAction, SETUP } from "../service/encounters.js";
import { inform, t, translateName } from "../text.js";
import { correctionsOf, PERSONAL, storeCorrections } from "../world/combatants.js";
import { idOf, tokenOf } from "../world/ids.js";
import { choices, WEAPON_KINDS } from "./details.js";
import { field, filledIn, footer, input, note, number, scrolling, select } from "./elements.js";
import { seizingCorrection, seizingRows } from "./stats-seizing.js";
import { snareBoxes, snaresCorrection } from "./stats-snares.js";
import { ask, submit } from "./window.js";

const FLAGS = ["fighter", "counters", "breathes", "can_punch", "incorporeal"];
const NUMBERS = ["strength", "dexterity", "constitution", "armor_class", "attack_bonus"];
const ATTACKS = ["weapon", "touch_attack", "seizing_attack", "snares"];
const FIELDS = ["size", ...NUMBERS, "hit_dice", ...FLAGS, "public_name", ...ATTACKS];

/**
 * Asks for some of a token's stats. One left empty goes back to what the service reads or guesses.
 * @param {Scene} scene
 * @param {string} id
 */
export async function editStats(scene, id, fields = FIELDS) {
  const token = correctable(scene, id);
  const encounter = await fetchEncounter(scene);
  /** @type {Tussle.Values} */
  const inUse = {
    ...(encounter?.combatants?.find((entry) => entry.id === id) ?? (await readByIds(scene, [id])).at(-1)),
    strength: encounter?.tokens[id]?.strength,
  };
  const stated = token.actor ? correctionsOf(token.actor) : {};
  const save = async (/** @type {Tussle.Values} */ values) => {
    const read = (/** @type {string} */ name) =>
      name === "seizing_attack"
        ? seizingCorrection(values, stated[name], inUse[name])
        : correctionIn(values, name, inUse);
    const entered = fields.map((name) => /** @type {const} */ ([name, read(name)]));
    const changed = entered.filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(stated[name] ?? null));
    if (changed.length) await correct(scene, id, Object.fromEntries(changed));
  };
  const snares = fields.includes("snares") && (await snareBoxes(stated.snares, inUse.snares));
  const controls = fields.filter((name) => name !== "snares").flatMap((name) => rows(name, stated[name], inUse));
  const form = () => [scrolling(controls, snares), note(hint(fields)), footer(submit(t("Button.save")))];
  await ask(t("Stats.title", { name: token.name }), form, save);
}

/**
 * Says where these fields are kept.
 * @param {string[]} fields
 */
function hint(fields) {
  const personal = fields.filter((name) => PERSONAL.includes(name)).map((name) => translateName("Field", name));
  const where = personal.length === fields.length ? "token" : personal.length ? "both" : "actor";
  return `${t(`Stats.kept.${where}`, { fields: personal.join(", ") })} ${t("Stats.hint")}`;
}

/** @param {string[]} path A faulty field's path in the request, such as combatants, 2, weapon, damage. */
function labelOfPath([, , name, part]) {
  const whole = `${name}_${part}`;
  return name && translateName("Field", game.i18n.has(`TUSSLE.Field.${whole}`) ? whole : name);
}

/**
 * @param {Scene} scene
 * @param {string} id
 */
function correctable(scene, id) {
  requireReferee();
  const token = tokenOf(scene, id);
  if (!token?.actor) throw refusal("no_token");
  return token;
}

/**
 * Sends corrections to the service first, so that only valid ones are stored on the actor. A null makes the service
 * forget the stated value and guess again.
 * @param {Scene} scene
 * @param {string} id
 * @param {Tussle.Values} corrections
 */
export async function correct(scene, id, corrections) {
  const token = correctable(scene, id);
  const none = corrections.seizing_attack === false ? { seizing_attack: null } : {};
  const combatants = [...(await readByIds(scene, [id])), { id, ...corrections, ...none }];
  await postAction(scene, { ...SETUP, combatants }).catch(labelling(labelOfPath));
  await storeCorrections(token, corrections);
  const known = (await fetchEncounter(scene))?.tokens ?? {};
  const sameActor = scene.tokens.filter((other) => other.actorId === token.actorId && idOf(other) in known);
  await relay({ kind: "act", scene: scene.id ?? "", ...SETUP, read: sameActor.map(idOf) });
  inform(t("Stats.saved", { name: token.name }));
}

/**
 * @param {string} name
 * @param {any} stated
 * @param {Tussle.Values} inUse
 */
function rows(name, stated, inUse) {
  if (name === "seizing_attack") {
    const now = /** @type {any} */ (inUse[name]);
    return seizingRows(stated, now, unchanged(now?.preset && labelIn(SEIZING_PRESETS, now.preset)));
  }
  const label = translateName("Field", name);
  if (!["weapon", "touch_attack"].includes(name)) return [field(label, control(name, stated, inUse[name]))];
  const kinds = [unchanged(/** @type {any} */ (inUse.weapon)?.name), ...choices("Weapon", WEAPON_KINDS)];
  const attack = name === "weapon" ? select(name, kinds, stated?.kind) : input(name, stated?.name);
  const damage = input(`${name}_damage`, stated?.damage);
  // Taking an attack back empties its damage too, where the referee can see it.
  attack.addEventListener("change", () => {
    if (!attack.value.trim()) damage.value = "";
  });
  return [field(label, attack), field(t(`Field.${name}_damage`), damage)];
}

/**
 * @param {string} name
 * @param {unknown} stated
 * @param {unknown} inUse
 */
function control(name, stated, inUse) {
  if (name === "size") return select(name, [unchanged(inUse && labelIn(SIZES, inUse)), ...optionsOf(SIZES)], stated);
  if (FLAGS.includes(name)) {
    const now = inUse === undefined ? undefined : translateName("Answer", inUse);
    return select(name, [unchanged(now), ...choices("Answer", ["true", "false"])], String(stated));
  }
  const placeholder = String(inUse ?? "");
  return (NUMBERS.includes(name) || typeof inUse === "number") && name !== "hit_dice"
    ? number(name, stated, { placeholder })
    : input(name, stated, { placeholder });
}

/**
 * @param {unknown} inUse
 * @returns {[string, string]}
 */
function unchanged(inUse) {
  return ["", inUse ? t("Stats.automatic_now", { value: inUse }) : t("Stats.automatic")];
}

/**
 * @param {Tussle.Values} values
 * @param {string} name
 * @param {Tussle.Values} inUse
 */
function correctionIn(values, name, inUse) {
  if (name === "snares") return snaresCorrection(values);
  const [value, damage] = [values[name], values[`${name}_damage`]];
  if (value === null && !damage) return null;
  const attack = /** @type {Tussle.Values | null | undefined} */ (inUse[name]);
  if (name === "weapon" && !value && !attack) throw refusal("no_weapon_kind");
  if (name === "weapon") return filledIn({ ...(value ? { kind: value } : attack), damage });
  if (name === "touch_attack") return filledIn({ ...(value ? { name: value } : attack), damage });
  return FLAGS.includes(name) ? value === "true" : value;
}
