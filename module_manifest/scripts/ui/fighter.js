/** One fighter's row in the panel. */
import { METERS, STATUSES } from "../catalogue.js";
import { actionKind, labelIn } from "../lookup.js";
import { reporting } from "../refusal.js";
import { send } from "../send.js";
import { t } from "../text.js";
import { foeName } from "../world/fight.js";
import { owns, tokenOf } from "../world/ids.js";
import { iconOf } from "../world/statuses.js";
import { button, div, h, number } from "./elements.js";
import { editStats } from "./stats.js";

/**
 * @param {Scene} scene
 * @param {Tussle.Fight} fight
 * @param {Tussle.Fighter} fighter
 */
export function fighterRow(scene, fight, fighter) {
  const mine = owns(game.user, scene, fighter.id);
  const hit = fighter.wrestler?.hit;
  return h(
    "div",
    { className: "tussle-fighter", role: "group", ariaLabel: fighter.name },
    div(
      "tussle-row",
      h("strong", {}, fighter.name),
      typeof hit === "boolean" && h("em", {}, t(hit ? "Panel.hit" : "Panel.missed")),
      meter(fighter),
      score(scene, fighter),
    ),
    h("ul", {}, statusItems(fighter, fight.clinches.flat().includes(fighter.id))),
    mine && div("tussle-row tussle-orders", intents(scene, fight, fighter), tools(scene, fight, fighter)),
  );
}

/** @param {Tussle.Fighter} fighter */
function meter({ binding, strength, meter }) {
  const step = METERS.findIndex(({ name }) => name === meter);
  const share = binding === null || !strength ? step / (METERS.length - 1) : binding / (strength + 1);
  const fill = h("span");
  fill.style.width = `${Math.min(share, 1) * 100}%`;
  const className = `tussle-gauge tussle-gauge-${meter}`;
  return h("span", { className, role: "img", ariaLabel: labelIn(METERS, meter) }, fill);
}

/**
 * @param {Scene} scene
 * @param {Tussle.Fighter} fighter
 */
function score(scene, { id, name, binding, strength, meter }) {
  if (binding === null) return h("span", { className: "tussle-score" }, labelIn(METERS, meter));
  if (!game.user.isGM) return h("span", { className: "tussle-score" }, `${binding} / ${strength}`);
  const editor = number("binding", binding, { min: "0", required: true, ariaLabel: t("Panel.binding", { name }) });
  onChange(editor, () => send(scene, { type: "adjust", target: id, binding: editor.valueAsNumber }));
  return h("span", { className: "tussle-score" }, editor, ` / ${strength}`);
}

/**
 * Restores the control's value if the change is refused, so that the panel always matches the service.
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @param {() => Promise<boolean>} work
 */
function onChange(control, work) {
  const before = control.value;
  control.addEventListener("change", async () => {
    if (!control.reportValidity() || !(await reporting(work))) control.value = before;
  });
  return control;
}

/**
 * @param {Tussle.Fighter} fighter
 * @param {boolean} inClinch If so, Grappling is left out as obvious.
 */
function statusItems({ statuses, notes }, inClinch) {
  return statuses.map((status, index) => {
    if (inClinch && status === "grappling") return null;
    const label = labelIn(STATUSES, status);
    return h("li", {}, h("img", { src: iconOf(status), alt: label, title: label }), notes[index] || label);
  });
}

/**
 * @param {Scene} scene
 * @param {Tussle.Fight} fight
 * @param {Tussle.Fighter} fighter
 */
function intents(scene, fight, { id, name, wrestler }) {
  if (!wrestler) return [];
  const foes = wrestler.foes.map((target) => ({
    action: { type: "declare", actor: id, target },
    label: foeName(fight, target),
    standing: target === wrestler.foe,
  }));
  return [
    chooser(scene, t("Panel.intent", { name }), wrestler.choices),
    chooser(scene, t("Panel.foe", { name }), foes),
    chooser(scene, t("Panel.on_pin", { name }), wrestler.pin_choices),
  ];
}

/**
 * @param {Scene} scene
 * @param {string} label
 * @param {Omit<Tussle.Choice, "help">[]} choices
 */
function chooser(scene, label, choices) {
  if (choices.length < 2) return null;
  const chosen = choices.findIndex(({ standing }) => standing);
  const options = choices.map((choice, at) => h("option", { value: `${at}`, selected: at === chosen }, choice.label));
  const list = h("select", { ariaLabel: label, title: label }, options);
  return onChange(list, () => send(scene, choices[list.selectedIndex].action));
}

/**
 * @param {Scene} scene
 * @param {Tussle.Fight} fight
 * @param {Tussle.Fighter} fighter
 */
function tools(scene, fight, { id }) {
  const holds = fight.links.some((link) => link.from === id);
  return [
    holds && button(actionKind("release")?.label, () => send(scene, { type: "release", actor: id })),
    game.user.isGM && tokenOf(scene, id) && button(t("Stats.open"), () => editStats(scene, id)),
  ];
}
