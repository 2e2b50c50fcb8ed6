/** Lets the tests move time on, and know of short timers, so that they never have to sleep. */
import { busy } from "./wire.js";

/** Longer timers are time limits, which normally never matter. */
const SHORT_TIMER = 200;

const { Worker: NativeWorker, setTimeout: nativeSetTimeout } = globalThis;
const workers = [];
const heartbeats = [];
let skipped = 0;

export const realNow = Date.now;

export function watchClock() {
  Date.now = () => realNow() + skipped;
  globalThis.setTimeout = (callback, delay = 0) => {
    const timer = nativeSetTimeout(callback, delay);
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

export function stopWorkers() {
  for (const worker of workers) worker.terminate();
}

/** Adds one beat to the module's heartbeat, whose own timer goes on running. */
export function beat() {
  for (const worker of heartbeats) worker.dispatchEvent(new MessageEvent("message"));
}
