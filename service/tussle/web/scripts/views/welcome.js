/** The page before there is a key, and before there is any encounter. */

import { withNotice } from "../acting.js";
import { button, field, hint, input } from "../controls.js";
import { showBestiary } from "../dialogs/bestiary.js";
import { loadSample, newEncounter, sampleButtons } from "../dialogs/encounters.js";
import { showFoundry } from "../dialogs/foundry.js";
import { showPasteBox } from "../dialogs/paste.js";
import { h } from "../dom.js";
import { host } from "../host.js";
import { signInWith } from "../session.js";
import { isReferee, state } from "../state.js";

export function welcome() {
  if (!isReferee()) {
    return h("main.narrow", {}, h("h2", {}, "No fight yet"), hint("It appears here as soon as your referee shows it."));
  }
  return h(
    "main.narrow",
    {},
    h("h2", {}, "Start a fight"),
    h("p", {}, "Pick two combatants and press what one does to the other. Tussle rolls, and remembers who holds whom."),
    h("h3", {}, "Try a sample scene"),
    sampleButtons((sample) => withNotice(loadSample(sample))),
    h("h3", {}, "Or bring your own"),
    h(
      "div.row",
      {},
      button("Paste stat blocks", () => showPasteBox()),
      button("Bestiary", showBestiary),
      button("New encounter", newEncounter),
      host.site?.welcome() ?? button("Connect Foundry VTT", showFoundry),
    ),
  );
}

/** @param {string} why */
export function signInHelp(why) {
  if (state.isPlayersLink)
    return h("main.narrow", {}, h("h2", {}, "This link cannot be used"), h("p.notice", { role: "alert" }, why));
  const key = input("key", "", { type: "password", required: true });
  return h(
    "main.narrow",
    {},
    h("h2", {}, "Sign in"),
    why && h("p.notice", { role: "alert" }, why),
    h("p", {}, "Are you a player? Ask your referee for your link, and open it."),
    h("p", {}, "If you are the referee, go to the computer that runs Tussle. This command prints your pairing link:"),
    h("pre", {}, h("code", {}, "tussle pair")),
    h("p", {}, "Open that link, or paste it here. ", h("code", {}, "tussle serve --open"), " does both for you."),
    h("form.row", { onsubmit }, field("Pairing link or key", key), h("button.primary", {}, "Sign in")),
  );
}

/** @param {SubmitEvent & {target: HTMLFormElement}} event */
function onsubmit(event) {
  event.preventDefault();
  signInWith(String(new FormData(event.target).get("key")).trim());
}
