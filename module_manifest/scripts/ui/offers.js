/** The Actions window: every move that the service says a token may make now, one click each. */
import { GROUPS } from "../catalogue.js";
import { labelIn } from "../lookup.js";
import { t } from "../text.js";
import { foeName, publicFight } from "../world/fight.js";
import { idOf, tokenOf } from "../world/ids.js";
import { answerButtons, button, footer, h, note } from "./elements.js";
import { openPanel } from "./panel.js";
import { editStats } from "./stats.js";
import { ask } from "./window.js";

/**
 * @param {Scene} scene
 * @param {TokenDocument[]} actors The offers are those of the first.
 * @param {TokenDocument[]} targets
 * @param {Tussle.PublicOffer[]} offers
 * @returns {Promise<Tussle.Action | null>}
 */
export function askOffer(scene, actors, targets, offers) {
  const [token] = actors;
  const groups = Map.groupBy(offers, (offer) => heading(scene, offer));
  const aimed = offers.some(isAimed);
  const title = t("Offers.title", { name: token.name });
  return ask(title, (/** @type {(action: Tussle.Action | null) => void} */ answer) => {
    const instead = (/** @type {string} */ label, /** @type {() => unknown} */ open) =>
      button(label, () => {
        answer(null);
        return open();
      });
    const sections = [...groups].map(([legend, members]) => {
      /** @type {[Tussle.Action, string][]} */
      const answers = members.map(({ action, label }) => [action, label]);
      return h("fieldset", {}, h("legend", {}, legend), answerButtons(answers, answer));
    });
    const stats = game.user.isGM && instead(t("Stats.open"), () => editStats(scene, idOf(token)));
    const hint = note(t(offers.length ? (aimed ? "Offers.shift" : "Offers.no_target") : "Offers.none"));
    const counts = { actors: actors.length, targets: targets.length };
    const together = [
      actors.length > 1 && note(t("Offers.all_selected", counts)),
      targets.length > 1 && note(t(actors.length > 1 ? "Offers.nearest_target" : "Offers.all_targets", counts)),
    ];
    return [...together, ...sections, hint, footer(instead(t("Macro.panel"), openPanel), stats)];
  });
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
  return t("Offers.aimed", { group, name: known ?? foeName(publicFight(scene), target) });
}
