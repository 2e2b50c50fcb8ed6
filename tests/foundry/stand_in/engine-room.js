/**
 * Keeps one real engine running for all the tests that use this browser, since a start costs seconds. Each tab that
 * borrows it makes it forget everything and load that tab's storage, as a new engine would.
 */
import { startEngine } from "/modules/tussle/engine/engine.js?real";

const room = new BroadcastChannel("engine-room");
const storageCalls = new Map();
let borrower = null;
let lastCall = 0;

function useStorage(method, given) {
  if (!borrower) return method === "read" ? Promise.resolve([]) : Promise.reject(new Error("No tab has the engine"));
  return new Promise((resolve, reject) => {
    storageCalls.set(++lastCall, ({ value, error }) => (error ? reject(new Error(error)) : resolve(value)));
    room.postMessage({ to: borrower, id: lastCall, method, given });
  });
}

const methods = ["read", "append", "drop"].map((method) => [method, (given) => useStorage(method, given)]);
const underWay = new Set();
let engine;

async function answer(path, init) {
  const reply = engine.fetch(path, init);
  underWay.add(reply);
  const response = await reply.finally(() => underWay.delete(reply));
  return { status: response.status, text: await response.text() };
}

function detach() {
  borrower = null;
  for (const settle of storageCalls.values()) settle({ error: "The tab has gone" });
  storageCalls.clear();
}

/** The last borrower's requests end first, so that none of them can write to the new one's world. */
async function attach(tab) {
  detach();
  engine ??= startEngine({ storage: Object.fromEntries(methods) });
  await Promise.all([engine.ready, ...underWay]);
  borrower = tab;
  await engine.refresh();
}

let attached = Promise.resolve();

room.onmessage = async ({ data }) => {
  const reply = (content) => room.postMessage({ to: data.borrower, id: data.id, ...content });
  if (data.storageCall) return storageCalls.get(data.storageCall)?.(data);
  if (data.attach) {
    detach();
    attached = attached
      .then(() => attach(data.borrower))
      .then(
        () => reply({}),
        ({ code, message }) => reply({ error: { code, message } }),
      );
    return;
  }
  await attached;
  if (data.detach && data.borrower === borrower) detach();
  if (!data.path) return;
  reply(
    data.borrower === borrower ? await answer(data.path, data.init) : { status: 503, text: '{"code":"engine_closed"}' },
  );
};

/** Lets a test look at the fights after the last referee has left. */
globalThis.look = (path) => answer(path, {});
