/** The Stats form's rows for a seizing attack. A correction of false says that the creature has none. */

import { SEIZING_PRESETS } from "../catalogue.js";
import { optionsOf } from "../lookup.js";
import { t } from "../text.js";
import { field, filledIn, input, select } from "./elements.js";

const NONE = "none";
const DICE = ["damage", "each_round"];

/**
 * @param {any} stated
 * @param {any} inUse
 * @param {[string, string]} automatic The option that leaves it to the service.
 */
export function seizingRows(stated, inUse, automatic) {
  const chosen = stated === false ? NONE : stated?.preset;
  const presets = select("seizing_attack", [automatic, [NONE, t("Stats.none")], ...optionsOf(SEIZING_PRESETS)], chosen);
  const dice = DICE.map((part) => {
    const placeholder = stated ? "" : (inUse?.[part] ?? "");
    return field(t(`Field.seizing_${part}`), input(`seizing_${part}`, stated?.[part], { placeholder }));
  });
  return [field(t("Field.seizing_attack"), presets), ...dice];
}

/**
 * Keeps whatever the form has no box for, such as the number of limbs.
 * @param {Tussle.Values} values
 * @param {any} stated
 * @param {any} inUse
 */
export function seizingCorrection(values, stated, inUse) {
  const entered = {
    preset: values.seizing_attack,
    damage: values.seizing_damage,
    each_round: values.seizing_each_round,
  };
  if (entered.preset === NONE) return false;
  if (stated) return entered.preset === null ? null : filledIn({ ...stated, ...entered });
  const typed = filledIn(entered);
  return Object.keys(typed).length ? { preset: "constrict", ...inUse, ...typed } : null;
}
