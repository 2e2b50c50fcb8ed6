/**
 * The page's side of the service worker, which keeps one whole version of the site for use offline.
 * A newer version waits until the user presses Update or opens the page again, so a fight is never interrupted.
 */
import { wait } from "../http.js";
import { state, update } from "../state.js";
import { SITE } from "./address.js";

const QUIET_MS = 1500;
const SWITCH_MS = 10_000; // The page reloads before this, unless the browser is slow to switch.
const SCRIPT = new URL("tussle-service-worker.js", SITE).href;
/** It is missing on plain http, and where the browser refuses it. */
const workers = serviceWorkers();

/** @type {ServiceWorkerRegistration | undefined} */
let registration;
/** @type {"unavailable" | "copying" | "ready" | "failed"} */
let offlineCopy = workers ? "copying" : "unavailable";
let isOutdated = false;

export const offlineStatus = () => offlineCopy;
export const isUpdateReady = () => isOutdated || Boolean(registration?.waiting && registration.active);

function serviceWorkers() {
  try {
    return /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
  } catch {
    return undefined;
  }
}

/** Switches to a version that is waiting. Await it before starting the engine, whose downloads would hold that up. */
export async function watchForUpdates() {
  if (!workers) return;
  let wasControlled = workers.controller?.scriptURL === SCRIPT;
  workers.addEventListener("controllerchange", () => {
    // A page that is still starting could otherwise load files of both versions.
    if (wasControlled && !state.me) location.reload();
    isOutdated = wasControlled;
    wasControlled = true;
    update();
  });
  document.addEventListener("visibilitychange", () => document.hidden || registration?.update().catch(() => {}));
  if (!wasControlled) return;
  registration = await workers.getRegistration(SITE).catch(() => undefined);
  if (!registration?.waiting) return;
  // Chromium puts the switch off while the old version has requests to answer, so let the page's own finish first.
  if (document.readyState !== "complete") await new Promise((loaded) => addEventListener("load", loaded));
  await wait(QUIET_MS);
  registration.waiting?.postMessage("activate");
  await wait(SWITCH_MS);
}

export async function keepOffline() {
  if (!workers) return;
  try {
    registration = await workers.register(SCRIPT, { updateViaCache: "none" });
    registration.onupdatefound = followInstalling;
    followInstalling();
    registration.update().catch(() => {}); // It fails offline.
  } catch {
    offlineCopy = registration?.active ? "ready" : "failed";
    update();
  }
}

function followInstalling() {
  const { installing, waiting, active } = registration ?? {};
  if (installing) installing.onstatechange = followInstalling;
  offlineCopy = active || waiting ? "ready" : installing && installing.state !== "redundant" ? "copying" : "failed";
  update();
}

/** Reloads the page, in the newer version if one is waiting. */
export function reloadUpdated() {
  if (!registration?.waiting) return location.reload();
  registration.waiting.postMessage("activate");
  registration.waiting.addEventListener("statechange", ({ target }) => {
    if (/** @type {ServiceWorker} */ (target).state === "activated") location.reload();
  });
}
