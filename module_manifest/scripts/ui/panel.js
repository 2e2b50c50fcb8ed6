/** One window for the whole fight on the viewed scene: every clinch, its meters and intents, and the referee's tools. */
import { LINKS } from "../catalogue.js";
import { entryIn } from "../lookup.js";
import { clearAll, endFight, endRound, undo } from "../referee-commands.js";
import { refusal } from "../refusal.js";
import { relay } from "../relay.js";
import { viewedScene } from "../selection.js";
import { SETUP } from "../service/encounters.js";
import { inform, t } from "../text.js";
import { visibleFight } from "../world/fight.js";
import { encounterOf, idOf } from "../world/ids.js";
import { button, div, footer, h, note, scrolling } from "./elements.js";
import { fighterRow } from "./fighter.js";
import { TussleWindow } from "./window.js";

const TAKINGS = ["seizure", "swallow", "carry"];

class Panel extends TussleWindow {
  static DEFAULT_OPTIONS = {
    id: "tussle-panel",
    window: { title: "TUSSLE.Panel.title", resizable: true },
    position: { width: 460, left: 120, top: 70 },
  };

  async build() {
    const scene = viewedScene();
    const fight = await visibleFight(scene);
    const sections = fight ? sectionsOf(scene, fight) : [];
    return div(
      "standard-form",
      fight && sections.length ? heading(fight) : h("p", {}, t("Panel.empty")),
      fight && scrolling(sections),
      game.user.isGM && [tools(scene, fight), otherTools(scene)],
    );
  }

  /** @param {unknown} error */
  buildFailure(error) {
    const failure = super.buildFailure(error);
    if (game.user.isGM) failure.lastElementChild?.append(button(t("Macro.clear-all"), () => clearAll()));
    return failure;
  }
}

/** @type {Panel | undefined} */
let panel;

export function openPanel() {
  panel ??= new Panel();
  return panel.render({ force: true });
}

export function togglePanel() {
  return panel?.rendered ? panel.close() : openPanel();
}

export function refreshPanel() {
  if (panel?.rendered) panel.render();
}

/**
 * One section for each clinch, one for each seizer or carrier, and one for everyone else who has a status or Binding.
 * @param {Scene} scene
 * @param {Tussle.Fight} fight
 */
function sectionsOf(scene, fight) {
  const { clinches, fighters } = fight;
  const section = (/** @type {string} */ title, /** @type {Tussle.Fighter[]} */ members) => {
    const rows = members.map((fighter) => fighterRow(scene, fight, fighter));
    return h("fieldset", { className: "tussle-clinch" }, h("legend", {}, title), rows);
  };
  const clinched = clinches.map((ids) => fighters.filter(({ id }) => ids.includes(id)));
  const marked = fighters.filter(({ statuses, meter }) => statuses.length || meter !== "free");
  const sections = clinched.map((members, index) => section(t("Panel.clinch", { number: index + 1 }), members));
  const shown = new Set(clinched.flat());
  for (const { title, members } of takings(fight)) {
    const rest = members.filter((fighter) => !shown.has(fighter));
    if (rest.length) sections.push(section(title, rest));
    for (const fighter of rest) shown.add(fighter);
  }
  const others = marked.filter((fighter) => !shown.has(fighter));
  return others.length ? [...sections, section(t("Panel.others"), others)] : sections;
}

/**
 * Each seizer or carrier, followed by those whom it has.
 * @param {Tussle.Fight} fight
 */
function takings({ links, fighters }) {
  return fighters.flatMap((taker) =>
    TAKINGS.flatMap((kind) => {
      const ids = links.filter((link) => link.from === taker.id && link.kind === kind).map(({ to }) => to);
      const taken = fighters.filter(({ id }) => ids.includes(id));
      const names = taken.map(({ name }) => name).join(", ");
      const title = t("Panel.taking", { name: taker.name, verb: entryIn(LINKS, kind)?.verb, names });
      return taken.length ? { title, members: [taker, ...taken] } : [];
    }),
  );
}

/** @param {Tussle.Fight} fight */
function heading({ round, paused }) {
  return h("p", { className: "tussle-round", role: "status" }, t(paused ? "Panel.paused" : "Panel.round", { round }));
}

/**
 * @param {Scene} scene
 * @param {Tussle.Fight | null} fight
 */
function tools(scene, fight) {
  const disabled = !fight?.fighters.length;
  return footer(
    button(t("Panel.resolve"), () => endRound(scene), { disabled, className: "bright" }),
    button(t("Macro.undo"), () => undo(scene), { disabled: !fight?.canUndo }),
    button(t("Macro.end-fight"), () => endFight(scene), { disabled }),
    button(t("Macro.clear-all"), () => clearAll(scene), { disabled }),
  );
}

/** @param {Scene} scene */
function otherTools(scene) {
  return h(
    "details",
    {},
    h("summary", {}, t("Panel.other_tools")),
    note(t("Panel.other_tools_hint")),
    h("p", {}, h("code", { className: "tussle-id" }, encounterOf(scene))),
    button(t("Panel.enlist"), () => enlist(scene)),
  );
}

/** @param {Scene} scene */
async function enlist(scene) {
  const read = canvas.tokens?.controlled.map((token) => idOf(token.document)) ?? [];
  if (!read.length) throw refusal("select_some");
  await relay({ kind: "act", scene: scene.id ?? "", ...SETUP, read });
  inform(t("Panel.enlisted"));
}
