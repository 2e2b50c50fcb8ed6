/** Ways in which a real Foundry might differ from the stand-in, for the self-test to find. Each returns its own repair. */
import { ApplicationV2 } from "./application.js";
import { JournalEntry } from "./compendia.js";
import { Hooks } from "./core.js";
import { classes } from "./document.js";
import { ALLOWED } from "./sanitiser.js";

/** Replaces a property, or shadows an inherited one. */
function define(holder, name, descriptor) {
  const own = Object.getOwnPropertyDescriptor(holder, name);
  Object.defineProperty(holder, name, { configurable: true, ...descriptor });
  return () => (own ? Object.defineProperty(holder, name, own) : delete holder[name]);
}

/** `change` is given the original method, bound, before the call's own arguments. */
function wrap(holder, name, change) {
  const original = holder[name];
  return define(holder, name, {
    value(...given) {
      return change.call(this, original.bind(this), ...given);
    },
  });
}

function hook(name, callback) {
  const id = Hooks.on(name, callback);
  return () => Hooks.off(name, id);
}

const silence = (silent) => wrap(Hooks, "callAll", (call, name, ...given) => name === silent || call(name, ...given));

/**
 * For a breakage that a check can find only by waiting in vain. Time passes quickly while `isWaiting` holds, which must
 * be only after every wait that should succeed.
 */
function hurried(repair, isWaiting) {
  const timer = setInterval(() => isWaiting() && standIn.skipTime(20_000), 100);
  return () => {
    clearInterval(timer);
    repair();
  };
}

const scratch = () => game.scenes.get("TussleSelfTest00");
const always = () => true;

export const BREAKAGES = {
  newerFoundry: () => define(game.release, "generation", { value: 15 }),
  keyTaken() {
    game.keybindings.bindings.set("other.ping", [{ key: "KeyG", modifiers: [] }]);
    return () => game.keybindings.bindings.delete("other.ping");
  },
  fileMissing: () =>
    wrap(globalThis, "fetch", (send, url, init) => send(String(url).replace("macros/grab", "macros/gone"), init)),
  actorUnreadable: () => define(game.actors.contents.at(-1), "getFlag", { value: () => ({ size: ["vast"] }) }),
  noScenes: () => hook("preCreateScene", () => false),
  diceIgnored: () =>
    wrap(globalThis, "fetch", (send, url, init) =>
      send(url, { ...init, body: init?.body?.replace('"faces":[2]', '"faces":[1]') }),
    ),
  effectsRefused: () => hook("preCreateActiveEffect", () => false),
  iconsUndrawn: () => hurried(define(classes.ActiveEffect.prototype, "drawn", { value: false }), always),
  iconsLinger() {
    const keep = (replace, ...icons) => (icons.length ? replace(...icons) : undefined);
    return hurried(wrap(HTMLSpanElement.prototype, "replaceChildren", keep), always);
  },
  effectsBlankHitPoints: () =>
    wrap(classes.Actor.prototype, "onEmbeddedChange", function () {
      this.system.hp.value = 0;
    }),
  iconsStick: () =>
    hurried(
      hook("preDeleteActiveEffect", (_, options) => "tussle" in options),
      always,
    ),
  buttonsStripped() {
    ALLOWED.tags.delete("button");
    return () => ALLOWED.tags.add("button");
  },
  renderHookSilent: () => hurried(silence("renderChatMessageHTML"), always),
  rollModeNull: () =>
    wrap(game.settings, "get", (get, scope, key) =>
      scope === "core" && get(scope, key) !== "public" ? null : get(scope, key),
    ),
  whispersPublic: () => hook("preCreateChatMessage", (message) => message.updateSource({ whisper: [] })),
  damageDoubled: () => wrap(classes.Actor.prototype, "applyDamage", (apply, amount) => apply(amount, 2)),
  damageAnnounced: () =>
    wrap(classes.Actor.prototype, "applyDamage", async function (apply, amount) {
      await classes.ChatMessage.create({ content: "Ouch.", speaker: { actor: this.id } });
      return apply(amount);
    }),
  deathScars() {
    const scar = (actor, changes) => void (changes.system?.hp?.value === 0 && actor.update({ "system.scar": "deep" }));
    return hurried(hook("updateActor", scar), always);
  },
  skullSticks() {
    const isDown = (entry) => entry.actor?.system.hp.value === 0;
    const mark = () => game.combats.get("TussleSelfTest01")?.combatants.find(isDown)?.update({ defeated: true });
    const repairs = [hook("updateActor", mark), hook("preUpdateCombatant", (_, { defeated }) => defeated)];
    return hurried(() => repairs.map((repair) => repair()), always);
  },
  tokensFixed: () => hook("preMoveToken", () => false),
  wallsRenamed: () => hook("preCreateWall", (wall) => wall.updateSource({ move: 0 })),
  oneWayReversed: () => wrap(foundry.utils, "orient2dFast", (orient, ...points) => -orient(...points)),
  creaturesBlock: () =>
    define(classes.Token.prototype, "isOccupied", {
      value: ({ x, y }) => scratch().tokens.some((other) => other.x === x && other.y === y),
    }),
  vetoIgnored: () => wrap(Hooks, "call", (call, name, ...given) => name === "preMoveToken" || call(name, ...given)),
  moveHookSilent: () => hurried(silence("moveToken"), always),
  combatHookSilent: () => hurried(silence("updateCombat"), always),
  rewindAdvances: () =>
    wrap(classes.Combat.prototype, "previousRound", function () {
      return this.nextRound();
    }),
  windowsEmpty: () =>
    wrap(ApplicationV2.prototype, "render", function (render, options) {
      this._replaceHTML = () => {};
      return render(options);
    }),
  hudRenamed: () => hurried(silence("renderTokenHUD"), () => canvas.tokens.hud.element),
  everyoneOwns: () => define(classes.Actor.prototype, "testUserPermission", { value: always }),
  socketDead: () => hurried(define(game.socket, "emit", { value() {} }), always),
  sceneFlagsDropped: () => hook("preUpdateScene", () => false),
  pagesForgotten: () =>
    wrap(JournalEntry.prototype, "createEmbeddedDocuments", (create, type, pages, options) =>
      pages[0].flags.tussle.page.chunk ? pages : create(type, pages, options),
    ),
};
