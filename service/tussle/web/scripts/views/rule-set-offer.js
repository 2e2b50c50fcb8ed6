/** A new campaign's choice of rules. It is a strip under the header, so play can begin without an answer. */
import { withNotice } from "../acting.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { call } from "../http.js";
import { closeOffer, RECOMMENDED } from "../rule-sets.js";
import { isReferee, state } from "../state.js";
import { refresh } from "../sync.js";

export function ruleSetOffer() {
  if (!state.offersRuleSet || !isReferee()) return null;
  const question = h("strong", {}, "Which rules will you play? ");
  const until = "They are as written until you choose, here or in Options. ";
  return h(
    "section.rule-set-offer",
    { id: "rule-set-offer", "aria-label": "Choice of rules" },
    h("p", {}, question, until, button("Not now", closeOffer, { class: "quiet" })),
    h("div", {}, state.catalogue.rule_sets.map(choice)),
  );
}

/** @param {Tussle.RuleSet} ruleSet */
function choice({ name, label, help }) {
  const choose = () => withNotice(call("PATCH", "options", { rule_set: name }).then(refresh));
  const words = [h("strong", {}, label, name === RECOMMENDED && " (recommended)"), " ", h("small", {}, help)];
  return button(words, choose, { class: name === RECOMMENDED && "primary" });
}
