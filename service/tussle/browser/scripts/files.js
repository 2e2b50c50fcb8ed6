/**
 * Downloads the engine's files. The page does that, and hands them to its workers, because a worker cannot be started
 * from another origin, and a host may give any file the wrong type.
 */
import { reasonOf, within } from "./errors.js";

/** @typedef {Record<"worker" | "loader" | "runtime" | "wasm" | "library" | "app", Promise<Blob>>} Files */

/**
 * @param {number} timeLimit For each part of a file, so that a slow connection is not given up.
 * @param {AbortSignal} signal
 * @returns {Files}
 */
export function downloadFiles(timeLimit, signal) {
  const get = (/** @type {string} */ name) => {
    const file = download(name, timeLimit, signal).catch((error) => {
      throw new Error(`Its file ${name} could not be loaded. ${reasonOf(error)}`);
    });
    file.catch(() => {}); // Only the first failure is reported.
    return file;
  };
  return {
    worker: get("worker.js"),
    wasm: get("pyodide.asm.wasm"),
    library: get("library.bin"),
    loader: get("pyodide.js"),
    runtime: get("pyodide.asm.js"),
    app: get("app.bin"),
  };
}

/**
 * @param {string} name
 * @param {number} timeLimit
 * @param {AbortSignal} signal
 */
async function download(name, timeLimit, signal) {
  // The cache is checked with the server, so that an upgrade never mixes the files of two releases.
  const request = fetch(new URL(name, import.meta.url), { cache: "no-cache", signal });
  const response = await within(request, timeLimit, "The server");
  if (!response.ok || !response.body) throw new Error(`The server answered ${response.status}.`);
  const reader = response.body.getReader();
  const parts = [];
  for (;;) {
    const { value } = await within(reader.read(), timeLimit, "The server");
    if (!value) return new Blob(parts, { type: name.endsWith(".js") ? "text/javascript" : "" });
    parts.push(value);
  }
}
