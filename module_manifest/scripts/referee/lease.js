/** The service's lease. Of all the referees' tabs, only the one that holds it sends actions and shows results. */
import { call } from "../service/http.js";

let holder = "";
let held = false;

/** Takes or renews the lease. Rejects when the service cannot be used. */
export async function claimLease() {
  holder ||= foundry.utils.randomID(24);
  held = Boolean((await call("POST", "/v1/lease", { holder }, { timeout: 5000 })).held);
  return held;
}

/** Whether this tab had the lease when the service last answered. */
export function hadLease() {
  return held;
}

/** Lets another tab, or this one after its reload, take over at once. */
export function releaseLease() {
  if (held) call("DELETE", `/v1/lease/${holder}`, undefined, { keepalive: true }).catch(() => null);
  held = false;
}
