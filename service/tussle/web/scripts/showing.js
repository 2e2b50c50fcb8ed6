/** Changes which encounter the players' links and the overlay show. */
import { call } from "./http.js";
import { refresh } from "./sync.js";

/** @param {string | null} encounter With `null`, players see none. */
export async function showToPlayers(encounter) {
  await call("PUT", "showing", { encounter });
  await refresh();
}

export async function followPlay() {
  await call("DELETE", "showing");
  await refresh();
}
