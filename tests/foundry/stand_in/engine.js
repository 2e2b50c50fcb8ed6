/**
 * The test's server gives this in place of engine/engine.js. It counts the engine's work as the page's activity, and
 * loads the dice of the module's next action. The engine behind it is the real one: in this tab, or already warm in
 * the browser's engine-room.html.
 */
import { randomID } from "/stand_in/core.js";
import { busy, withLoadedDice } from "/stand_in/wire.js";

const { startEngine: startReal } = globalThis.hasWarmEngine
  ? { startEngine: borrowWarmEngine }
  : await import("/modules/tussle/engine/engine.js?real");

export function startEngine(options) {
  const engine = startReal(options);
  standIn.enginesStarted++;
  return {
    ready: busy(engine.ready),
    close: () => engine.close(),
    fetch(path, init) {
      const isModules = init.headers["Idempotency-Key"];
      return busy(isModules ? withLoadedDice(path, init, engine.fetch) : engine.fetch(path, init));
    },
  };
}

function borrowWarmEngine({ storage }) {
  const [room, borrower, waiting] = [new BroadcastChannel("engine-room"), randomID(), new Map()];
  const closed = { status: 503, text: JSON.stringify({ code: "engine_closed", detail: "Closed." }) };
  let open = true;
  const ask = (question) =>
    new Promise((resolve) => {
      if (!open) return resolve(closed);
      const id = randomID();
      waiting.set(id, resolve);
      room.postMessage({ borrower, id, ...question });
    });
  room.onmessage = async ({ data }) => {
    if (data.to !== borrower) return;
    if (!data.method) return waiting.get(data.id)(data);
    const outcome = await storage[data.method](data.given).then(
      (value) => ({ value }),
      (error) => ({ error: error.message }),
    );
    if (open) room.postMessage({ borrower, storageCall: data.id, ...outcome });
  };
  return {
    ready: ask({ attach: true }).then(({ error }) => error && Promise.reject(Object.assign(new Error(), error))),
    async fetch(path, init) {
      const { status, text } = await ask({ path, init });
      return new Response(text || null, { status });
    },
    close() {
      open = false;
      room.postMessage({ borrower, detach: true });
      room.close();
      for (const resolve of waiting.values()) resolve(closed);
    },
  };
}
