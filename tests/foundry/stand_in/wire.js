/** The line to the test's server, which puts all changes in one order and carries the module's socket. */
import { randomID } from "./core.js";

const TAB = randomID();
const nativeFetch = fetch.bind(globalThis);
const awaiting = new Map();
const socketListeners = [];

let events;
let pending = 0;
let seen = 0;
let onProgress = () => {};

export function busy(promise) {
  pending++;
  return promise.finally(() => {
    pending--;
    onProgress();
  });
}

/** Resolves when this page has read that many messages, and has no request or short timer outstanding. */
export function atRest(messages, patience) {
  const resting = () => !pending && seen >= messages;
  return new Promise((resolve, reject) => {
    AbortSignal.timeout(patience).onabort = () => reject(new Error("The page never came to rest"));
    // Checked in a later task, by which time whatever awaited the last request has started its next one.
    onProgress = () => resting() && scheduler.postTask(() => resting() && resolve());
    onProgress();
  });
}

let outgoing = Promise.resolve();

/** One at a time, since a socket keeps its messages in order. */
function post(message) {
  const body = JSON.stringify({ ...message, tab: TAB });
  outgoing = outgoing.then(() => nativeFetch(`/send${location.search}`, { method: "POST", body }));
  return outgoing;
}

/** Resolves to what applying the change gave, once the server has sent it back. */
export function commit(change) {
  const ticket = randomID();
  const applied = new Promise((resolve, reject) => awaiting.set(ticket, { resolve, reject }));
  post({ change, ticket });
  return busy(applied);
}

export const socket = {
  on: (channel, callback) => socketListeners.push({ channel, callback }),
  emit(channel, data, { recipients } = {}) {
    if (channel !== "module.tussle" || !game.modules.get("tussle").socket) throw new Error(`No channel ${channel}`);
    busy(post({ channel, data, recipients }));
  },
};

/** Resolves when the world's history has been applied. Later changes are applied with their hooks. */
export function connect(apply) {
  let live = false;
  return new Promise((resolve) => {
    events = new EventSource(`/events${location.search}`);
    events.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.live) {
        live = true;
        return resolve();
      }
      seen++;
      if (message.change) receiveChange(message, () => apply(message.change, message.user, live));
      else if (live && isForThisTab(message)) receiveSocket(message);
      onProgress();
    };
  });
}

/** A message goes to every other tab, or to every tab of its recipients, which may include the sender's. */
function isForThisTab({ tab, recipients }) {
  return !standIn.deaf && (recipients ? recipients.includes(game.user.id) : tab !== TAB);
}

/** After this the page hears nothing, and no request or message of the module's leaves it. */
export function disconnect() {
  events.close();
  outgoing = new Promise(() => {});
  globalThis.fetch = () => new Promise(() => {});
}

function receiveChange({ ticket }, apply) {
  const sender = awaiting.get(ticket);
  const outcome = apply();
  if (outcome instanceof Error) sender?.reject(outcome);
  else sender?.resolve(outcome);
}

function receiveSocket({ channel, data, user }) {
  for (const listener of socketListeners) if (listener.channel === channel) listener.callback(data, user);
}

/**
 * Counts the module's requests as activity, and loads the dice of its next action with `standIn.dice`.
 * Nothing else about a request changes, so the browser's own CORS checks apply.
 */
export function watchRequests(standIn) {
  globalThis.fetch = (url, options = {}) => busy(loaded(standIn, url, options));
  for (const method of ["json", "text"]) {
    const read = Response.prototype[method];
    Response.prototype[method] = function () {
      return busy(read.call(this));
    };
  }
}

async function loaded(standIn, url, options) {
  standIn.requests.push(`${options.method ?? "GET"} ${url}`);
  if (String(url).endsWith("/lease")) standIn.holder = JSON.parse(options.body).holder;
  // An import cannot be watched, so the module's look for its engine counts as lasting until the import is done.
  if (options.method === "HEAD") await import(url).catch(() => null);
  return withLoadedDice(url, options, nativeFetch);
}

export async function withLoadedDice(url, options, send) {
  const request = String(url).endsWith("/actions") && JSON.parse(options.body);
  if (!request || request.action.type === "setup" || !standIn.dice.length) return send(url, options);
  const body = JSON.stringify({ ...request, dice: [...(request.dice ?? []), ...standIn.dice] });
  const response = await send(url, { ...options, body });
  if (response.ok) standIn.dice = [];
  return response;
}
