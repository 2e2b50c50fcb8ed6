/**
 * A strict stand-in for the parts of Foundry's client API that the module uses, written from Foundry's documentation.
 * It is not Foundry, and proves only that reading of it.
 */
import { ActiveEffect, TokenDocument } from "./actors.js";
import { ApplicationV2, element, notifications } from "./application.js";
import { canvas, draw, onKey, view } from "./board.js";
import { beat, realNow, skipTime, stopWorkers, watchClock } from "./clock.js";
import * as core from "./core.js";
import { applyChange, classes } from "./document.js";
import { i18n, keybindings, settings } from "./settings.js";
import { drawMacros, drawMessage, drawTools } from "./sidebar.js";
import { SYSTEMS, statusList } from "./systems.js";
import { atRest, connect, disconnect, socket, watchRequests } from "./wire.js";
import { ChatMessage, Combat, Combatant, Folder, Macro, Roll, Scene, Setting, User, Wall } from "./world.js";

const { Collection, Hooks } = core;
const COLLECTIONS = {
  Actor: "actors",
  Scene: "scenes",
  User: "users",
  Combat: "combats",
  ChatMessage: "messages",
  Macro: "macros",
  Folder: "folders",
  Setting: "storedSettings",
};
const MODULE = "/modules/tussle/";
const json = async (url) => (await fetch(url)).json();

const world = await json(`/world.json${location.search}`);
const manifest = await json(`${MODULE}module.json`);
const system = SYSTEMS[world.system] ?? SYSTEMS.bare;

defineGlobals();
loadDocuments();
await connect(onChange);
await loadModule();
system.init?.();
for (const hook of ["init", "i18nInit", "setup"]) Hooks.callAll(hook);
drawInterface();
Hooks.once("tussle.ready", () => Object.assign(standIn, { ready: true }));
Hooks.callAll("ready");

function defineGlobals() {
  const { getProperty, setProperty, randomID, escapeHTML, cleanHTML, lineSegmentIntersects } = core;
  const utils = { getProperty, setProperty, randomID, escapeHTML, cleanHTML, lineSegmentIntersects };
  Object.assign(utils, {
    flattenObject: core.flatten,
    hasProperty: (object, path) => getProperty(object, path) !== undefined,
  });
  Object.assign(classes, { ActiveEffect, Actor: system.actor, ChatMessage, Combat, Combatant, Folder, Macro });
  Object.assign(classes, { Scene, Setting, Token: TokenDocument, User, Wall });
  if (world.generation >= 14) ActiveEffect.fields.showIcon = 1;
  Object.assign(globalThis, { Hooks, Roll, canvas, Actor: system.actor, ui: { notifications }, game: newGame() });
  Object.assign(globalThis, {
    foundry: { utils, applications: { api: { ApplicationV2 } } },
    getDocumentClass: (name) => classes[name],
    CONFIG: { statusEffects: statusList(), specialStatusEffects: { DEFEATED: "dead" }, sounds: { dice: "dice.wav" } },
    CONST: {
      DOCUMENT_OWNERSHIP_LEVELS: { NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 },
      WALL_DOOR_STATES: { OPEN: 1 },
      TOKEN_DISPLAY_MODES: { ALWAYS: 50 },
    },
    standIn: { clicks: 0, dice: [], notices: [], requests: [], animated: [], damageCalls: [] },
  });
  Object.assign(standIn, { atRest, beat, halt, skipTime, view });
  watchRequests(standIn);
  watchClock();
  // In v14 the old setting is still there, and has been seen to give null.
  settings.register("core", "rollMode", { scope: "client", default: world.generation < 14 ? "publicroll" : null });
  if (world.generation >= 14) settings.register("core", "messageMode", { scope: "client", default: "public" });
}

/** Silences the page until the next test loads another in its tab, which is cheaper than leaving it. */
function halt() {
  stopWorkers();
  disconnect();
}

function newGame() {
  return {
    ...{ i18n, keybindings, settings, socket, collections: new Map(), keyboard: { downKeys: new Set() } },
    release: { generation: world.generation },
    world: { id: world.id },
    system: { id: world.system, title: world.title },
    documentTypes: { Actor: ["base", ...new Set(world.Actor.map((actor) => actor.type))] },
    modules: new Map([[manifest.id, { ...manifest, active: true }]]),
    time: {
      get serverTime() {
        return realNow();
      },
    },
  };
}

function loadDocuments() {
  for (const [type, name] of Object.entries(COLLECTIONS)) {
    game[name] = new Collection((world[type] ?? []).map((data) => [data._id, new classes[type](data)]));
    game.collections.set(type, game[name]);
  }
  game.user = Object.assign(game.users.get(new URLSearchParams(location.search).get("user")), { targets: new Set() });
  Object.defineProperty(game.users, "activeGM", {
    get: () => game.users.find((user) => user.isGM && user.active) ?? null,
  });
}

async function loadModule() {
  i18n.translations = await json(MODULE + manifest.languages[0].path);
  for (const path of manifest.styles) document.head.append(element("link", { rel: "stylesheet", href: MODULE + path }));
  for (const path of manifest.esmodules) await import(MODULE + path);
}

function onChange(change, userId, live) {
  const document = applyChange(change, userId, live && Boolean(canvas.scene));
  if (!canvas.scene || document instanceof Error) return document;
  if (document instanceof ChatMessage) onMessage(document, change.verb);
  if (document instanceof Macro) drawMacros();
  if (document instanceof Setting) settings.changed(document.key);
  draw();
  return document;
}

/** Notes the dice that Dice So Nice would show: those of each new message whose content this user may see. */
function onMessage(message, verb) {
  drawMessage(message);
  if (verb !== "create" || !message.isContentVisible) return;
  const dice = message.rolls.flatMap((roll) => roll.terms.filter((term) => term.class === "Die"));
  standIn.animated.push(...dice.map(({ faces, results }) => [faces, ...results.map(({ result }) => result)]));
}

function drawInterface() {
  view(game.scenes.contents[0]);
  game.messages.forEach(drawMessage);
  drawMacros();
  drawTools();
  addEventListener("pointerdown", () => standIn.clicks++, { capture: true });
  addEventListener("keyup", ({ code }) => game.keyboard.downKeys.delete(code));
  addEventListener("keydown", onKeyDown);
}

/** A key that does something counts as a click. */
function onKeyDown({ code, key, target }) {
  game.keyboard.downKeys.add(code);
  if (target.matches("input") || key === "Shift") return;
  standIn.clicks++;
  onKey(code);
  const bound = keybindings.actions.filter(({ editable }) => editable.some((binding) => binding.key === code));
  for (const { restricted, onDown } of bound) if (game.user.isGM || !restricted) onDown();
}
