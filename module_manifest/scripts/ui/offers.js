/** The Actions window: every move that the service says a token may make now, one click each. */
import { GROUPS } from "../catalogue.js";
import { labelIn } from "../lookup.js";
import { reporting } from "../refusal.js";
import { t } from "../text.js";
import { fighterIn, publicFight } from "../world/fight.js";
import { idOf, tokenOf } from "../world/ids.js";
import { button, footer, h, note } from "./elements.js";
import { openPanel } from "./panel.js";
import { editStats } from "./stats.js";
import { ask } from "./window.js";

/**
 * @param {Scene} scene
 * @param {TokenDocument} token
 * @param {Tussle.PublicOffer[]} offers
 * @returns {Promise<Tussle.Action | null>}
 */
export function askOffer(scene, token, offers) {
  const groups = Map.groupBy(offers, (offer) => heading(scene, offer));
  const aimed = offers.some(isAimed);
  return ask(
    t("Offers.title", { name: token.name }),
    (/** @type {(action: Tussle.Action | null) => void} */ answer) => {
      const choice = (/** @type {Tussle.PublicOffer} */ { label, action }) => button(label, () => answer(action));
      const instead = (/** @type {() => unknown} */ open) => () => {
        answer(null);
        reporting(open);
      };
      return [
        ...[...groups].map(([legend, members]) =>
          h("fieldset", {}, h("legend", {}, legend), h("div", { className: "tussle-choices" }, members.map(choice))),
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

/** @param {Tussle.PublicOffer} offer */
function isAimed({ action: { actor, target } }) {
  return Boolean(target) && target !== actor;
}

/**
 * @param {Scene} scene
 * @param {Tussle.PublicOffer} offer
 */
function heading(scene, offer) {
  const [group, { target }] = [labelIn(GROUPS, offer.group), offer.action];
  if (!isAimed(offer)) return group;
  const known = game.user.isGM ? tokenOf(scene, target)?.name : undefined;
  return t("Offers.aimed", { group, name: known ?? fighterIn(publicFight(scene), target)?.name });
}
