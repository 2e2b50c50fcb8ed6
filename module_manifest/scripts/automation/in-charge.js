/** Foundry's hooks fire in every referee's tab. This makes only one of those tabs act on them. */
import { takeCharge } from "../referee/job-queue.js";
import { hadLease } from "../referee/lease.js";
import { reporting } from "../refusal.js";
import { canCall, isOutage } from "../service/http.js";

/**
 * @param {() => unknown} work Done if this tab holds the lease.
 * @param {() => unknown} [inOutage] Done instead while the service is down, by the tab most likely to be in charge.
 */
export function whenInCharge(work, inOutage) {
  if (!canCall()) return;
  reporting(async () => {
    try {
      if (await takeCharge()) await work();
    } catch (error) {
      if (!isOutage(error)) throw error;
      if (hadLease() || game.users.activeGM?.isSelf) await inOutage?.();
    }
  });
}
