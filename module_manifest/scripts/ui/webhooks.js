/** Manage Webhooks, which opens the service's own page at its webhooks dialog. */
import { reporting } from "../refusal.js";
import { call, pairing, pairingText } from "../service/http.js";

/** Foundry accepts only an application as a settings menu, so this is one that never draws a window. */
export class WebhooksLink extends foundry.applications.api.ApplicationV2 {
  async render() {
    await reporting(openPage);
    return this;
  }
}

/** Checks the connection first, so that a failure is explained in Foundry and not by a browser's error page. */
async function openPage() {
  const to = pairing();
  await call("GET", "/v1/me");
  if (to) window.open(`${pairingText(to)}&open=webhooks`, "_blank", "noopener");
}
