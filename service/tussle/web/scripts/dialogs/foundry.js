/** How to connect Foundry VTT. */
import { hint } from "../controls.js";
import { h } from "../dom.js";
import { linkTo, pageAddress } from "../session.js";
import { state } from "../state.js";
import { openDialog } from "./dialog.js";
import { secretView } from "./secret.js";

export function showFoundry() {
  const pairing = secretView("Pairing text", linkTo({ key: state.key }));
  const zip = h("a", { href: `${pageAddress()}foundry/tussle.zip` }, "the module as a zip");
  const command = h("code", {}, "tussle module install");
  return openDialog({
    title: "Connect Foundry VTT",
    body: (dialog) => [
      h(
        "ol.steps",
        {},
        h("li", {}, "Run ", command, ". If Foundry is hosted elsewhere, upload ", zip, "."),
        h("li", {}, "Restart Foundry, and enable Tussle in your world under Manage Modules."),
        h("li", {}, "Paste this pairing text where it asks."),
      ),
      pairing(dialog),
      hint("It holds your referee’s key, so keep it from players. It also signs this page in on another browser."),
    ],
  });
}
