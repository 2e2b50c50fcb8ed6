/** Every referee's tab sees the same hooks. This picks the one that acts on them. */
import { takeCharge } from "../referee/job-queue.js";
import { wasHeld } from "../referee/lease.js";
import { reporting } from "../refusal.js";
import { isOutage, pairing } from "../service/http.js";

/**
 * @param {() => unknown} work Done if this tab holds the lease.
 * @param {() => unknown} [inOutage] Done instead while the service is down, by the tab most likely to be in charge.
 */
export function whenInCharge(work, inOutage) {
  if (!pairing()) return;
  reporting(async () => {
    try {
      if (await takeCharge()) await work();
    } catch (error) {
      if (!isOutage(error)) throw error;
      if (wasHeld() || game.users.activeGM?.isSelf) await inOutage?.();
    }
  });
}
