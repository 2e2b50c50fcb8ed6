/** A new world's one offer of the rule sets. It is a whisper in chat, so that it blocks nothing and can wait. */
import { RULE_SETS } from "../catalogue.js";
import { labelIn } from "../lookup.js";
import { t } from "../text.js";
import { stableId } from "../world/ids.js";
import { hasAnyMacro } from "../world/macros.js";
import { button, div, h } from "./elements.js";
import { saveOptions } from "./options.js";

const RECOMMENDED = "dungeon";

/** Call it before the macros are made: a world that has them, or has followed the service, is not new. */
export async function offerRuleSets() {
  const usedBefore = hasAnyMacro() || game.settings.get("tussle", "cursor") >= 0;
  if (usedBefore || game.settings.get("tussle", "ruleSetsOffered")) return;
  await game.settings.set("tussle", "ruleSetsOffered", true);
  const message = {
    _id: stableId("tussle:rule-sets"),
    content: h("p", {}, t("RuleSets.where")).outerHTML,
    whisper: game.users.filter((user) => user.isGM).map((user) => user.id ?? ""),
    speaker: { alias: t("Name") },
    flags: { tussle: { ruleSets: { chosen: "" } } },
  };
  await getDocumentClass("ChatMessage").create(message, { keepId: true });
}

/**
 * @param {ChatMessage} message
 * @param {HTMLElement} html
 */
export function showRuleSetOffer(message, html) {
  const offer = message.getFlag("tussle", "ruleSets");
  if (!offer || !game.user.isGM) return;
  const choose = async (/** @type {string} */ chosen) => {
    await saveOptions({ rule_set: chosen });
    await message.setFlag("tussle", "ruleSets", { chosen });
  };
  const choices = RULE_SETS.map(({ name, label, help }) => {
    const title = name === RECOMMENDED ? t("RuleSets.recommended", { label }) : label;
    return button([h("strong", {}, title), h("span", {}, help)], () => choose(name));
  });
  const shown = offer.chosen
    ? h("p", {}, t("RuleSets.chosen", { label: labelIn(RULE_SETS, offer.chosen) }))
    : [h("p", {}, t("RuleSets.ask")), div("tussle-intents", choices)];
  const where = h("p", {}, t("RuleSets.where"));
  html.querySelector(".message-content")?.replaceChildren(div("tussle tussle-rule-sets", shown, where));
}
