/** The intent chooser: what a wrestler's next hit will do, with its odds for those who may see them. */
import { refusal } from "../refusal.js";
import { t } from "../text.js";
import { fighterIn, foeName } from "../world/fight.js";
import { button, div, field, h, select } from "./elements.js";
import { maySeeOdds, oddsOf } from "./odds.js";
import { ask } from "./window.js";

/**
 * @param {Scene} scene
 * @param {Tussle.Fight | null} fight
 * @param {string} actor
 * @param {string | undefined} targeted
 * @returns {Promise<Tussle.Action | null>}
 */
export function askIntent(scene, fight, actor, targeted) {
  const fighter = fighterIn(fight, actor);
  const wrestler = fighter?.wrestler;
  if (!wrestler)
    throw refusal(fighter?.statuses.includes("grappling") && game.user.isGM ? "no_intent" : "not_wrestling");
  const foes = wrestler.foes.map((id) => /** @type {[string, string]} */ ([id, foeName(fight, id)]));
  const foe = select("foe", foes, wrestler.foes.includes(targeted ?? "") ? targeted : wrestler.foe);
  const list = div("tussle-intents");
  return ask(t("Intent.title", { name: fighter.name }), (/** @type {(action: Tussle.Action) => void} */ answer) => {
    const draw = () => {
      const choices = [...wrestler.choices, ...wrestler.pin_choices].map((choice) => ({
        ...choice,
        action: { ...choice.action, target: foe.value },
        standing: choice.standing && foe.value === wrestler.foe,
      }));
      const actions = choices.map(({ action }) => action);
      list.replaceChildren(...choices.map((choice) => choiceButton(choice, answer)));
      if (maySeeOdds(fight)) showOdds(scene, actions, [...list.children]);
    };
    foe.addEventListener("change", draw);
    draw();
    return [field(t("Intent.foe"), foe), list];
  });
}

/**
 * @param {Tussle.Choice} choice
 * @param {(action: Tussle.Action) => void} answer
 */
function choiceButton({ action, label, help, standing }, answer) {
  const content = [h("strong", {}, label), h("span", {}, help)];
  return button(content, () => answer(action), { ariaPressed: String(standing) });
}

/**
 * One at a time, and only while the chooser is open. An intent whose odds cannot be had is shown without them.
 * @param {Scene} scene
 * @param {Tussle.Action[]} actions
 * @param {Element[]} buttons
 */
async function showOdds(scene, actions, buttons) {
  for (const [index, action] of actions.entries()) {
    const summary = action.intent && (await oddsOf(scene, action).catch(() => ""));
    if (summary) buttons[index].append(h("small", { className: "tussle-odds" }, summary));
    if (index && !buttons[index].isConnected) return;
  }
}
