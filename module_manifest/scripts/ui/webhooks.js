/** Manage Webhooks, which opens the service's own page at its webhooks dialog. */
import { refusal, reporting } from "../refusal.js";
import { hostInUse } from "../service/host.js";
import { call } from "../service/http.js";
import { pairing, pairingText } from "../service/pairing.js";

/** Foundry accepts only an application as a settings menu, so this is one that never draws a window. */
export class WebhooksLink extends foundry.applications.api.ApplicationV2 {
  async render() {
    await reporting(openPage);
    return this;
  }
}

/** Checks the connection first, so that a failure is explained in Foundry and not by a browser's error page. */
async function openPage() {
  if (hostInUse() === "built-in") throw refusal("webhooks_need_service");
  const to = pairing();
  await call("GET", "/v1/me");
  if (to) window.open(`${pairingText(to)}&open=webhooks`, "_blank", "noopener");
}
