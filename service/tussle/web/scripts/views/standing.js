/** The strip under the header: whom a player plays, or what players see and anything unusual that is in force. */

import { withNotice } from "../acting.js";
import { button } from "../controls.js";
import { showRulings } from "../dialogs/rulings.js";
import { showWebhooks, trouble } from "../dialogs/webhooks.js";
import { h } from "../dom.js";
import { encounterName, listed, named, optionValue } from "../format.js";
import { host } from "../host.js";
import { showToPlayers } from "../showing.js";
import { isReferee, nameOf, ownCombatants, state } from "../state.js";

export function standing() {
  const { fight } = state;
  const parts = isReferee()
    ? [host.site?.standing() ?? (fight && audience(fight)), fight && ownRules(fight), ...webhooks()]
    : [fight && role()];
  return parts.some(Boolean) && h("section.standing.wrapping", { id: "standing", "aria-label": "In force" }, parts);
}

function role() {
  if (state.me?.role === "viewer") return h("p", {}, "You are watching.");
  const names = ownCombatants().map(nameOf);
  if (!names.length) return h("p", {}, "Your character is not in this encounter, so you are watching.");
  return h("p", {}, "You play ", h("strong", {}, listed(names)), ".");
}

/** @param {Tussle.Encounter} fight */
function audience({ encounter }) {
  const { players_see: seen, follows_play: isFollowing } = state.campaign ?? {};
  const show = (/** @type {string} */ label, /** @type {string | null} */ id) =>
    button(label, () => withNotice(showToPlayers(id)), { key: "show" });
  if (seen !== encounter) {
    const what = seen ? `Players see “${encounterName(seen)}”` : "Players see no encounter";
    return h("p.wrapping", {}, h("span.chip", { class: seen && "hurt" }, what), show("Show this one", encounter));
  }
  const change = isFollowing ? show("Keep them here", encounter) : show("Hide it", null);
  return h("p.wrapping", {}, h("span.chip.good", {}, "Players see this encounter"), change);
}

/** @param {Tussle.Encounter} fight */
function ownRules(fight) {
  const rules = Object.entries(fight.rulings ?? {}).map(
    ([name, value]) => `${named(state.optionKinds, name)?.label} (${optionValue(value)})`,
  );
  return rules.length > 0 && button(`Here only: ${rules.join(", ")}`, () => showRulings(fight));
}

function webhooks() {
  return state.webhooks.filter(trouble).map((webhook) => {
    const text = `Webhook “${webhook.name || webhook.host}” is ${trouble(webhook)}`;
    return button(text, showWebhooks, { key: webhook.id, class: "hurt" });
  });
}
