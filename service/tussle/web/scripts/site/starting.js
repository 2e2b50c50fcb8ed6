/** The page while the engine starts, and when it cannot. */
import { withNotice } from "../acting.js";
import { button, hint } from "../controls.js";
import { confirmed } from "../dialogs/dialog.js";
import { h } from "../dom.js";
import { hasCode } from "../http.js";
import { showBackup } from "./backup.js";
import { restore, startFailure, startWithoutSaving } from "./engine.js";
import { reloadUpdated } from "./offline.js";

export function starting() {
  const failure = startFailure();
  if (!failure) {
    return h(
      "main.narrow",
      {},
      h("h2", { role: "status" }, "Starting Tussle…"),
      h("progress", { "aria-label": "Starting" }),
      hint("The rules run in this browser. The first visit downloads them, which is slow on a poor connection."),
    );
  }
  const isDamaged = hasCode(failure, "storage_damaged");
  const isNewer = hasCode(failure, "storage_newer");
  const isStorage = failure.document.code.startsWith("storage_");
  return h(
    "main.narrow",
    {},
    h("h2", {}, isStorage ? "Your fights cannot be opened" : "Tussle could not start"),
    h("p.notice", { role: "alert" }, failure.message),
    isNewer && hint("Go online and try again, which updates this page. Your fights have not been changed."),
    !isStorage && hint("Check your connection. The page needs a browser from mid-2024 or later, with WebAssembly on."),
    h(
      "div.row",
      {},
      button("Try again", reloadUpdated, { class: "primary" }),
      isDamaged && [button("Restore a backup…", showBackup), button("Start afresh…", () => withNotice(startAfresh()))],
      isStorage && button("Play without saving", startWithoutSaving),
    ),
  );
}

async function startAfresh() {
  const consequence = "The damaged fights go for good, with your options, tables and bestiary.";
  if (await confirmed("Start afresh?", "Delete everything", consequence)) await restore(null);
}
