/**
 * Of all the referees' tabs, only the one that holds the lease sends actions and shows results. The service grants its
 * own lease. With the built-in engine, the tab that runs the engine holds it.
 */
import { claimEngine, runsEngine, stopEngine } from "../built-in/writer.js";
import { hostInUse, hostKnown } from "../service/host.js";
import { call, requireEngine } from "../service/http.js";
import { pairing } from "../service/pairing.js";

let holder = "";
let held = false;

/** Takes or renews the lease. Rejects when the host cannot be used. */
export async function claimLease() {
  await hostKnown;
  if (hostInUse() === "built-in") {
    requireEngine();
    return claimEngine();
  }
  holder ||= foundry.utils.randomID(24);
  held = Boolean((await call("POST", "/v1/lease", { holder }, { timeout: 5000 })).held);
  return held;
}

/** Whether this tab had the lease when the host last answered. */
export function hadLease() {
  return hostInUse() === "built-in" ? runsEngine() : held;
}

/** Lets another tab, or this one after its reload, take over the service's lease at once. */
export function releaseServiceLease() {
  const to = pairing();
  if (held && to) call("DELETE", `/v1/lease/${holder}`, undefined, { keepalive: true, to }).catch(() => null);
  held = false;
}

/** Gives up what this tab holds at the host that the world does not use. */
export function leaveUnusedHost() {
  if (hostInUse() === "built-in") releaseServiceLease();
  else stopEngine();
}
