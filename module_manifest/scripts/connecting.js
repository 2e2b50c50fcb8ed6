/** Connects a referee's tab to the world's host, when the page loads and when the world moves to the other host. */
import { joinReferees } from "./built-in/writer.js";
import { reconnect, startHeartbeat } from "./referee/heartbeat.js";
import { requestResync } from "./referee/job-queue.js";
import { leaveUnusedHost } from "./referee/lease.js";
import { reporting } from "./refusal.js";
import { hostInUse, settleHost } from "./service/host.js";
import { canCall } from "./service/http.js";
import { ConnectionWindow } from "./ui/connection.js";

let connected = false;

/** @param {() => void} whenBack Called when the host answers again after an outage, a pairing or a move. */
export async function connectToHost(whenBack) {
  joinReferees(requestResync);
  await reporting(settleHost);
  connected = true;
  startHeartbeat(whenBack);
  showHost();
}

export function onHostChange() {
  if (!connected) return;
  leaveUnusedHost();
  reconnect();
  showHost();
}

/** Names the host in the settings, and asks a browser that needs a pairing for one. */
function showHost() {
  const menu = game.settings.menus.get("tussle.connection");
  if (menu) menu.hint = `TUSSLE.Connection.using.${hostInUse()}`;
  if (!canCall()) new ConnectionWindow().render({ force: true });
}
