/** An action in a word or two. */
import { t, translateName } from "../text.js";

/** @param {Tussle.Action} action */
export function labelOf(action) {
  switch (action.type) {
    case "maneuver":
      return translateName("Maneuver", action.maneuver);
    case "declare":
      return labelOfDeclaration(action);
    case "recover":
      return translateName("Recover", action.condition);
    case "use_ability":
      return translateName("Ability", action.ability);
    case "snare":
      return action.preset ? translateName("Snare", action.preset) : t("Macro.snare");
    default:
      return translateName("Action", action.type);
  }
}

/** @param {Tussle.Action} declaration */
function labelOfDeclaration({ intent, distance, on_pin }) {
  if (!intent) return translateName("OnPin", on_pin);
  return intent === "throw" && distance ? t("Intent.throw_away", { distance }) : translateName("Intent", intent);
}
