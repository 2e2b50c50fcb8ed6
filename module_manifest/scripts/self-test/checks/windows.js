/** The check that each of the module's windows opens, is translated and fits, and that the token HUD has its button. */
import { relay } from "../../relay.js";
import { askAbility, askDetails, askSnare } from "../../ui/details.js";
import { askIntent } from "../../ui/intent.js";
import { askOffer } from "../../ui/offers.js";
import { openPanel } from "../../ui/panel.js";
import { askDice, askEndFight, askFate, confirmKill } from "../../ui/questions.js";
import { editStats } from "../../ui/stats.js";
import { TussleWindow } from "../../ui/window.js";
import { visibleFight } from "../../world/fight.js";
import { idOf } from "../../world/ids.js";
import { ensure } from "../findings.js";
import { openWindows } from "../stage.js";

/** @typedef {import("../stage.js").Stage} Stage */

/** @param {Stage} stage */
export async function windows(stage) {
  await stage.view();
  await stage.hold();
  for (const [name, open] of Object.entries({ ...menus(), ...(await questions(stage)) })) {
    stage.signal.throwIfAborted();
    await inspect(stage, name, open);
  }
  // The type definitions lack the HUD's methods.
  const hud = /** @type {any} */ (canvas.tokens?.hud);
  await hud?.bind(stage.hero.object);
  const button = await stage.waitFor(() => hud?.element?.querySelector(".tussle-hud"));
  await hud?.close();
  ensure(button, "no_hud_button");
}

/** The windows behind the buttons in the module's settings. Those already open may hold unsaved changes. */
function menus() {
  const types = [...game.settings.menus].flatMap(([key, { type }]) =>
    type.prototype instanceof TussleWindow &&
    !openWindows().some((app) => app instanceof type) &&
    key !== "tussle.selftest"
      ? [/** @type {[string, typeof TussleWindow]} */ ([key, type])]
      : [],
  );
  return Object.fromEntries(types.map(([key, type]) => [key, () => new type().render({ force: true })]));
}

/**
 * @param {Stage} stage
 * @returns {Promise<Record<string, () => Promise<unknown>>>}
 */
async function questions({ scene, hero, brute }) {
  const parties = { actor: idOf(hero), target: idOf(brute) };
  const fight = await visibleFight(scene);
  const { offers = [] } = await relay({ kind: "offers", scene: scene.id ?? "", ...parties });
  const { snares = [] } = await relay({ kind: "snares", scene: scene.id ?? "" });
  const needed = /** @type {Tussle.NeededRoll} */ ({ by: parties.actor, for: "attack", dice: "1d20", sides: [20] });
  return {
    ...(openWindows().some(({ id }) => id === "tussle-panel") ? {} : { panel: openPanel }),
    actions: () => askOffer(scene, [hero], [], offers),
    intent: () => askIntent(scene, fight, parties.actor, parties.target),
    stats: () => editStats(scene, parties.target),
    details: () => askDetails({ type: "attack", ...parties }),
    snare: () => askSnare(snares),
    ability: askAbility,
    dice: () => askDice(hero.name, needed),
    kill: () => confirmKill(brute.name, 1),
    suffocation: () => askFate(brute.name),
    endFight: () => askEndFight(fight),
  };
}

/**
 * @param {Stage} stage
 * @param {string} name
 * @param {() => Promise<unknown>} open A question's promise is settled only when its window closes.
 */
async function inspect(stage, name, open) {
  const opening = open();
  const appearing = stage.waitFor(() => stage.newWindows()[0]);
  const app = await Promise.race([appearing, opening.then(() => appearing)]);
  const content = app?.element.querySelector(".window-content");
  ensure(content, "window_broken", { name });
  ensure(content.querySelector("button") && !content.querySelector("[role=alert]"), "window_broken", { name });
  ensure(!app.element.textContent?.includes("TUSSLE."), "window_untranslated", { name });
  ensure(content.scrollWidth <= content.clientWidth + 1, "window_overflows", { name });
  await stage.closeWindows();
}
