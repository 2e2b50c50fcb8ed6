/** Gives the page what the static site does differently. */
import { button, hint } from "../controls.js";
import { h } from "../dom.js";
import { host } from "../host.js";
import { pageAddress } from "../session.js";
import { state } from "../state.js";
import { showBackup } from "./backup.js";
import { askEngine, isSaving, start } from "./engine.js";
import { showInstalling, watchForInstallPrompt } from "./installing.js";
import { NEEDS_SERVICE, showNeedForService } from "./needs-service.js";
import { isUpdateReady, reloadUpdated } from "./offline.js";
import { starting } from "./starting.js";

host.site = { start, fetch: askEngine, starting, menu, standing, welcome };
watchForInstallPrompt();
if (/^#(.*&)?(key|view|open)=/.test(location.hash)) {
  history.replaceState(null, "", pageAddress());
  state.notice = "That link is for a Tussle service. This page has only the fights that were played in this browser.";
}

function menu() {
  return [
    button("Backup", showBackup),
    button("Install", showInstalling),
    Object.keys(NEEDS_SERVICE).map((name) => button(name, () => showNeedForService(name))),
  ];
}

function standing() {
  const warning = "Nothing is being saved. Make a backup before you close this tab.";
  const parts = [
    !isSaving() && button(warning, showBackup, { class: "hurt" }),
    isUpdateReady() &&
      h("p.wrapping", {}, h("span.chip.good", {}, "A new version is ready"), button("Update", reloadUpdated)),
  ];
  return parts.some(Boolean) && parts;
}

function welcome() {
  return [
    button("Restore a backup…", showBackup),
    isSaving() && hint("Your fights are kept in this browser, and are sent nowhere. Backup saves them to a file."),
  ];
}
