/** Says whether the page works offline yet, and installs it or says how. */
import { button, hint } from "../controls.js";
import { openDialog } from "../dialogs/dialog.js";
import { h } from "../dom.js";
import { update } from "../state.js";
import { offlineStatus } from "./offline.js";

const OFFLINE = {
  ready: "Tussle is stored on this device, and opens with no connection.",
  copying: "Tussle is being stored on this device. Stay online until that is done.",
  failed: "Tussle could not be stored on this device, so it needs a connection to open. It tries again next time.",
  unavailable:
    "Tussle needs a connection to open. Working offline and installing need an https address, " +
    "and a browser that allows them.",
};

/** @type {(Event & {prompt: () => Promise<unknown>}) | null} Only some browsers offer this. */
let installPrompt = null;

export function watchForInstallPrompt() {
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    installPrompt = /** @type {typeof installPrompt} */ (event);
    update();
  });
}

export function showInstalling() {
  return openDialog({
    title: "Install Tussle",
    live: true,
    body: () => [h("p", { role: "status" }, OFFLINE[offlineStatus()]), offlineStatus() !== "unavailable" && steps()],
  });
}

function steps() {
  if (matchMedia("(display-mode: standalone)").matches) return h("p", {}, "You are using the installed app.");
  if (installPrompt) return button("Install on this device", install, { class: "primary" });
  return [
    h("p", {}, "To give it an icon, choose Install or Add to Home Screen in your browser’s menu, if it has that."),
    hint("On an iPhone or iPad, that is under Safari’s Share button. The app starts empty, so bring a backup."),
  ];
}

function install() {
  installPrompt?.prompt();
  installPrompt = null;
  update();
}
