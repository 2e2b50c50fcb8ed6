/** The Actions window: every move that the service says a token may make now, one click each. */
import { reporting } from "../refusal.js";
import { t } from "../text.js";
import { fighterIn, publicFight } from "../world/fight.js";
import { idOf, tokenOf } from "../world/ids.js";
import { button, footer, h, note } from "./elements.js";
import { labelOf } from "./labels.js";
import { openPanel } from "./panel.js";
import { editStats } from "./stats.js";
import { ask } from "./window.js";

/** @type {Record<string, string>} */
const GROUPS = { declare: "intent", maneuver: "maneuver", snare: "snare", use_ability: "ability" };

/**
 * @param {Scene} scene
 * @param {TokenDocument} token
 * @param {Tussle.Action[]} offers
 * @returns {Promise<Tussle.Action | null>}
 */
export function askOffer(scene, token, offers) {
  const groups = Map.groupBy(offers, (action) => heading(scene, action));
  const aimed = offers.some(({ actor, target }) => target && target !== actor);
  return ask(
    t("Offers.title", { name: token.name }),
    (/** @type {(action: Tussle.Action | null) => void} */ answer) => {
      const choice = (/** @type {Tussle.Action} */ action) => button(labelOf(action), () => answer(action));
      const instead = (/** @type {() => unknown} */ open) => () => {
        answer(null);
        reporting(open);
      };
      return [
        ...[...groups].map(([legend, actions]) =>
          h("fieldset", {}, h("legend", {}, legend), h("div", { className: "tussle-choices" }, actions.map(choice))),
        ),
        note(t(offers.length ? (aimed ? "Offers.shift" : "Offers.no_target") : "Offers.none")),
        footer(
          button(t("Macro.panel"), instead(openPanel)),
          game.user.isGM &&
            button(
              t("Stats.open"),
              instead(() => editStats(scene, idOf(token))),
            ),
        ),
      ];
    },
  );
}

/**
 * @param {Scene} scene
 * @param {Tussle.Action} action
 */
function heading(scene, { type, actor, target }) {
  const group = GROUPS[type] ?? (target && target !== actor ? "other" : "self");
  const known = game.user.isGM ? tokenOf(scene, target)?.name : undefined;
  return t(`Offers.${group}`, { name: known ?? fighterIn(publicFight(scene), target)?.name });
}
