/** The page before there is any encounter. */
import { withNotice } from "../acting.js";
import { button, hint } from "../controls.js";
import { loadSample, newEncounter, sampleButtons } from "../dialogs/encounters.js";
import { showFoundry } from "../dialogs/foundry.js";
import { h } from "../dom.js";
import { isReferee } from "../state.js";

export function welcome() {
  if (!isReferee()) {
    return h("main.narrow", {}, h("h2", {}, "No fight yet"), hint("It shows here as soon as it starts."));
  }
  return h(
    "main.narrow",
    {},
    h("h2", {}, "Start a fight"),
    h("p", {}, "Pick two combatants and press what one does to the other. Tussle rolls, and remembers who holds whom."),
    h("h3", {}, "Try a sample scene"),
    sampleButtons((sample) => withNotice(loadSample(sample))),
    h("h3", {}, "Or bring your own"),
    h("div.row", {}, button("New encounter", newEncounter), button("Connect Foundry VTT", showFoundry)),
  );
}
