/** An action in a word or two. */
import { t, word } from "../text.js";

/** @param {Tussle.Action} action */
export function labelOf(action) {
  switch (action.type) {
    case "maneuver":
      return word("Maneuver", action.maneuver);
    case "declare":
      return labelOfDeclaration(action);
    case "recover":
      return word("Recover", action.condition);
    case "use_ability":
      return word("Ability", action.ability);
    case "snare":
      return action.preset ? word("Snare", action.preset) : t("Macro.snare");
    default:
      return word("Action", action.type);
  }
}

/** @param {Tussle.Action} declaration */
function labelOfDeclaration({ intent, distance, on_pin }) {
  if (!intent) return word("OnPin", on_pin);
  return intent === "throw" && distance ? t("Intent.throw_away", { distance }) : word("Intent", intent);
}
