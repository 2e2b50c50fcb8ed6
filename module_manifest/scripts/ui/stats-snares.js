/** The Stats form's boxes for the snares that a combatant has, among the ready-made ones and the campaign's own. */
import { call } from "../service/http.js";
import { t } from "../text.js";
import { div, field, h, input } from "./elements.js";

const PREFIX = "snare:";

/**
 * @param {unknown} stated
 * @param {unknown} inUse
 */
export async function snareBoxes(stated, inUse) {
  /** @type {{snares: Tussle.SnareKind[]}} */
  const { snares } = await call("GET", "/v1/snares");
  const had = [stated ?? inUse].flat();
  const automatic = input("snares", !stated);
  const boxes = snares.map(({ preset, name }) => h("label", {}, input(PREFIX + preset, had.includes(preset)), name));
  const list = div("tussle-ticks", boxes);
  list.addEventListener("change", () => Object.assign(automatic, { checked: false }));
  return h("fieldset", {}, h("legend", {}, t("Field.snares")), field(t("Stats.snares_from_sheet"), automatic), list);
}

/** @param {Tussle.Values} values */
export function snaresCorrection(values) {
  const ticked = Object.keys(values).filter((name) => name.startsWith(PREFIX) && values[name]);
  return values.snares ? null : ticked.map((name) => name.slice(PREFIX.length));
}
