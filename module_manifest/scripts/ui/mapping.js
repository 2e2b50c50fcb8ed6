/** The referee's form for a path mapping: where this game system keeps each number. */
import { labelling, refusal } from "../refusal.js";
import { actingToken } from "../selection.js";
import { call } from "../service/http.js";
import { inform, t, translateName } from "../text.js";
import { fetchSystem, readCombatants, systemPath } from "../world/combatants.js";
import { numberAt } from "../world/hit-points.js";
import { button, div, field, filledIn, footer, h, input, note, number, valuesOf } from "./elements.js";
import { TussleWindow } from "./window.js";

const FIELDS = [
  ...["strength", "dexterity", "constitution", "strength_modifier", "damage_bonus", "armor_class"],
  ...["descending_armor_class", "attack_bonus", "thac0", "hit_dice", "size", "class", "ancestry", "hit_points"],
  ...["max_hit_points", "weapons", "weapon_name", "weapon_damage", "weapon_bonus", "weapon_equipped", "weapon_missile"],
  ...["weapon_attack_bonus", "weapon_damage_bonus", "weapon_special", "special", "seizing_attack", "seizing_damage"],
  "seizing_each_round",
];
const SHOWN = ["kind", "size", "strength", "armor_class", "attack_bonus", "hit_dice", "hit_points"];
const SUGGESTIONS = "tussle-paths";

/** Typed in the monsters' column for a value that they lack, since an empty box there means "the same". */
const NONE = "-";

export class MappingWindow extends TussleWindow {
  static DEFAULT_OPTIONS = {
    id: "tussle-mapping",
    window: { title: "TUSSLE.Mapping.title" },
    position: { width: 700 },
  };

  async build() {
    const system = await fetchSystem();
    const mapping = system.mapping ?? { paths: {} };
    const [general, paths] = [generalFields(mapping), pathTable(mapping)];
    const intro = system.known && !system.own_mapping ? "Mapping.known" : "Mapping.unknown";
    const reading = h("p", { className: "tussle-finding", role: "status" });
    const entered = () => ({ ...mapping, ...readGeneral(general), ...readPaths(paths) });
    let saved = JSON.stringify(entered());
    const save = async () => {
      const request = entered();
      await call("PUT", `${systemPath()}/mapping`, request).catch(labelling(labelOfPath));
      saved = JSON.stringify(request);
      inform(t("Mapping.saved"));
    };
    const read = async () => {
      reading.textContent = "";
      if (JSON.stringify(entered()) !== saved) throw refusal("unsaved_mapping");
      reading.textContent = await describeToken(actingToken());
    };
    return div(
      "standard-form",
      h("p", {}, t(intro, { system: game.system.title })),
      paths,
      note(t("Mapping.hint", { none: NONE })),
      general,
      suggestions(),
      reading,
      footer(
        button(t("Button.save"), save),
        button(t("Mapping.try"), read),
        button(t("Mapping.reset"), () => call("DELETE", `${systemPath()}/mapping`).then(() => this.render())),
      ),
    );
  }
}

/** @param {string[]} path A field's path in a mapping, such as monster_paths, strength. */
function labelOfPath([part, name]) {
  if (!part) return "";
  const label = translateName("Mapping", part);
  return part.endsWith("paths") && name ? `${translateName("Field", name)}: ${label}` : label;
}

/** @param {Tussle.SystemMapping} mapping */
function pathTable({ paths, monster_paths = {} }) {
  const cell = (/** @type {string} */ column, /** @type {string} */ name, /** @type {string | undefined} */ path) => {
    const ariaLabel = labelOfPath([column, name]);
    const box = input(`${column}:${name}`, path === "" ? NONE : path, { ariaLabel, spellcheck: false });
    box.setAttribute("list", SUGGESTIONS);
    return h("td", {}, box);
  };
  const head = h("tr", {}, h("td"), h("th", {}, t("Mapping.paths")), h("th", {}, t("Mapping.monster_paths")));
  const rows = [...new Set([...FIELDS, ...Object.keys({ ...paths, ...monster_paths })])].map((name) => {
    const cells = Object.entries({ paths, monster_paths }).map(([column, known]) => cell(column, name, known[name]));
    return h("tr", {}, h("th", { scope: "row" }, translateName("Field", name)), cells);
  });
  return div("tussle-paths", h("table", {}, h("thead", {}, head), h("tbody", {}, rows)));
}

/** @param {HTMLElement} table */
function readPaths(table) {
  /** @type {Record<string, Record<string, unknown>>} */
  const columns = { paths: {}, monster_paths: {} };
  for (const [key, path] of Object.entries(filledIn(valuesOf(table)))) {
    const [column, name] = key.split(":");
    if (path !== NONE || column === "monster_paths") columns[column][name] = path === NONE ? "" : path;
  }
  return columns;
}

/** @param {Tussle.SystemMapping} mapping */
function generalFields({ monster_types, damage_method, hit_point_floor }) {
  const types = game.documentTypes.Actor.filter((type) => type !== "base").join(", ");
  return div(
    "standard-form",
    field(t("Mapping.monster_types"), input("monster_types", monster_types?.join(", ")), t("Mapping.types", { types })),
    field(t("Mapping.damage_method"), input("damage_method", damage_method)),
    field(t("Mapping.hit_point_floor"), number("hit_point_floor", hit_point_floor)),
  );
}

/**
 * What is left empty becomes undefined, and so drops out of the request.
 * @param {HTMLElement} fields
 */
function readGeneral(fields) {
  const { monster_types, damage_method, hit_point_floor } = filledIn(valuesOf(fields));
  return { monster_types: monster_types && String(monster_types).split(/\s*,\s*/), damage_method, hit_point_floor };
}

/** The paths of one actor of each type, with their values, so that nobody need open the console to find them. */
function suggestions() {
  const selected = canvas.tokens?.controlled.flatMap((token) => token.actor ?? []) ?? [];
  const samples = new Map([...game.actors, ...selected].map((actor) => [actor.type, actor]));
  const options = [...samples.values()].flatMap((actor) =>
    Object.entries(foundry.utils.flattenObject({ system: actor.toObject(false).system }))
      .filter(([, value]) => ["number", "string"].includes(typeof value) && String(value).length < 20)
      .map(([path, value]) => h("option", { value: path }, `${actor.name}: ${value}`)),
  );
  return h("datalist", { id: SUGGESTIONS }, options);
}

/** @param {TokenDocument} token */
async function describeToken(token) {
  const [read] = await readCombatants([token]);
  const points = token.actor && numberAt(token.actor, (await fetchSystem()).hit_points?.path);
  /** @type {Tussle.Values} */
  const combatant = { ...read, hit_points: Number.isNaN(points) ? null : points };
  const guessed = /** @type {string[]} */ (combatant.assumed ?? []);
  const facts = SHOWN.map((name) => {
    const value = combatant[name] ?? t("Mapping.not_found");
    const field = translateName("Field", name);
    return t(guessed.includes(name) ? "Mapping.guessed" : "Mapping.read", { field, value });
  });
  return `${token.name}: ${facts.join("; ")}.`;
}
