/** Saves everything to a file, and restores from one. */
import { button, field, hint } from "../controls.js";
import { confirmed, openDialog } from "../dialogs/dialog.js";
import { h } from "../dom.js";
import { Problem } from "../http.js";
import { state } from "../state.js";
import { refresh } from "../sync.js";
import { backUp, isSaving, restore } from "./engine.js";

const MOST_MEGABYTES = 100;
const KEPT =
  "Your fights are kept only in this browser. Clearing its site data deletes them, and so does closing a private " +
  "window. Safari may delete them after a week without a visit, unless you install Tussle.";

/** @type {Blob | null} What the last restore replaced. It is kept until the tab closes. */
let replaced = null;

export function showBackup() {
  let status = "";
  /**
   * @param {Dialog} dialog
   * @param {string} meanwhile
   * @param {() => Promise<string>} work Gives what to say afterwards.
   */
  const run = (dialog, meanwhile, work) =>
    dialog.attempt(async () => {
      status = meanwhile;
      dialog.redraw();
      status = await work().finally(() => (status = ""));
    });

  /**
   * @param {Dialog} dialog
   * @param {HTMLInputElement} chooser
   */
  async function restoreChosen(dialog, chooser) {
    const [file] = chooser.files ?? [];
    chooser.value = ""; // So that choosing the same file again is noticed.
    if (!file) return;
    const consequence = "It replaces all the encounters, options, tables and the bestiary in this browser.";
    if (state.me && !(await confirmed(`Restore “${file.name}”?`, "Restore", consequence))) return;
    await run(dialog, "Restoring…", () => replaceWith(file).then(() => `Restored “${file.name}”.`));
  }

  return openDialog({
    title: "Backup",
    body: (dialog) => [
      state.me && [
        h("p", {}, isSaving() ? KEPT : "This tab saves nothing, so a backup is the only way to keep its fights."),
        button("Download a backup", () => run(dialog, "", download), { class: "primary" }),
        hint("The file has every encounter, with your options, tables and bestiary."),
      ],
      field(
        "Restore a backup",
        h("input", { type: "file", onchange: (/** @type {any} */ event) => restoreChosen(dialog, event.target) }),
        "It can come from this page on any device, or from the Tussle service.",
      ),
      h("p", { role: "status" }, status),
      replaced && button("Go back to before the restore", () => run(dialog, "Restoring…", goBack)),
    ],
  });
}

async function download() {
  const name = `tussle-${new Date().toLocaleDateString("sv")}.sqlite3`; // Swedish writes a date as 2026-12-31.
  const href = URL.createObjectURL(await backUp());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 600_000); // The browser may first ask where to save it.
  return `Look for “${name}” in your downloads.`;
}

async function goBack() {
  if (replaced) await restore(replaced);
  replaced = null;
  await refresh();
  return "The fights from before the restore are back.";
}

/** @param {Blob} backup */
async function replaceWith(backup) {
  if (backup.size > MOST_MEGABYTES * 1e6) {
    const detail = `That file is over ${MOST_MEGABYTES} MB, which is too large to restore here. Nothing was changed.`;
    throw new Problem({ code: "too_large", detail });
  }
  const before = await backUp().catch(() => null); // Damaged fights cannot be read.
  await restore(backup);
  replaced = before;
  await refresh();
}
