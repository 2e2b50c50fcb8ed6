/** Lets the tests move time on, and know of short timers, so that they never have to sleep. */
import { busy } from "./wire.js";

/** Longer timers are time limits, which normally never matter. */
const SHORT_TIMER = 200;

/** How long the module waits for another referee's browser to take an order that one has turned down. */
const RESEND = 1500;

const { Worker: NativeWorker, setTimeout: nativeSetTimeout } = globalThis;
const workers = [];
const heartbeats = [];
const resends = [];
let skipped = 0;

export const realNow = Date.now;

export function watchClock() {
  Date.now = () => realNow() + skipped;
  globalThis.setTimeout = (callback, delay = 0) => {
    const timer = nativeSetTimeout(callback, delay);
    if (delay === RESEND) resends.push(callback);
    if (timer && delay <= SHORT_TIMER) busy(new Promise((resolve) => nativeSetTimeout(resolve, delay)));
    return timer;
  };
  globalThis.Worker = class extends NativeWorker {
    constructor(...given) {
      super(...given);
      workers.push(this);
      if (given.length === 1) heartbeats.push(this);
    }
  };
}

export function skipTime(milliseconds) {
  skipped += milliseconds;
}

/** Ends those waits now. Each one resolves a promise, so ending one that is over does nothing. */
export function skipResends() {
  for (const callback of resends.splice(0)) callback();
}

export function stopWorkers() {
  for (const worker of workers) worker.terminate();
}

/** Adds one beat to the module's heartbeat, whose own timer goes on running. */
export function beat() {
  for (const worker of heartbeats) worker.dispatchEvent(new MessageEvent("message"));
}
