/** The intent chooser: what a wrestler's next hit will do, with its odds for those who may see them. */
import { refusal } from "../refusal.js";
import { t, translateName } from "../text.js";
import { fighterIn } from "../world/fight.js";
import { button, field, h, select } from "./elements.js";
import { labelOf } from "./labels.js";
import { maySeeOdds, oddsOf } from "./odds.js";
import { ask } from "./window.js";

const THROW_AWAY = 10;

/**
 * The declarations open to a wrestler. The service has said which intents those are, against his present foe.
 * @param {string} actor
 * @param {Tussle.Wrestler} wrestler
 * @returns {Tussle.Action[]}
 */
export function declarations(actor, { foe, intents }) {
  const declare = { type: "declare", actor, target: foe };
  return intents.flatMap((intent) =>
    intent === "throw" ? [0, THROW_AWAY].map((distance) => ({ ...declare, intent, distance })) : { ...declare, intent },
  );
}

/**
 * @param {Tussle.Action} declaration
 * @param {Tussle.Wrestler} wrestler
 */
export function isStanding({ intent, distance, on_pin }, wrestler) {
  if (!intent) return on_pin === wrestler.on_pin;
  return intent === wrestler.intent && (intent !== "throw" || Boolean(distance) === Boolean(wrestler.distance));
}

/**
 * @param {string} actor
 * @param {Tussle.Wrestler} wrestler
 * @returns {Tussle.Action[]}
 */
export function pinChoices(actor, { foe, can_cling }) {
  return can_cling ? ["trip", "cling"].map((on_pin) => ({ type: "declare", actor, target: foe, on_pin })) : [];
}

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
  const foes = wrestler.foes.map((id) => /** @type {[string, string]} */ ([id, fighterIn(fight, id)?.name ?? ""]));
  const foe = select("foe", foes, wrestler.foes.includes(targeted ?? "") ? targeted : wrestler.foe);
  const list = h("div", { className: "tussle-intents" });
  return ask(t("Intent.title", { name: fighter.name }), (/** @type {(action: Tussle.Action) => void} */ answer) => {
    const draw = () => {
      const against = { ...wrestler, foe: foe.value };
      const actions = [...declarations(actor, against), ...pinChoices(actor, against)];
      const standing = (/** @type {Tussle.Action} */ action) =>
        foe.value === wrestler.foe && isStanding(action, wrestler);
      list.replaceChildren(...actions.map((action) => choice(action, standing(action), answer)));
      if (maySeeOdds(fight)) showOdds(scene, actions, [...list.children]);
    };
    foe.addEventListener("change", draw);
    draw();
    return [field(t("Intent.foe"), foe), list];
  });
}

/**
 * @param {Tussle.Action} action
 * @param {boolean} standing
 * @param {(action: Tussle.Action) => void} answer
 */
function choice(action, standing, answer) {
  const help = translateName("IntentHelp", action.intent ?? action.on_pin);
  const label = [h("strong", {}, labelOf(action)), h("span", {}, help)];
  return button(label, () => answer(action), { ariaPressed: String(standing) });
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
