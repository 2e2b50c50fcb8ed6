/**
 * A strict stand-in for the parts of Foundry's client API that the module uses, written from Foundry's documentation.
 * It is not Foundry, and proves only that reading of it.
 */
import { ActiveEffect } from "./actors.js";
import { ApplicationV2, element, instances, notifications } from "./application.js";
import { canvas, draw, view } from "./board.js";
import { beat, realNow, skipResends, skipTime, stopWorkers, watchClock } from "./clock.js";
import { applyPackChange, CompendiumCollection, dumpPacks, JournalEntry, loadPacks, packs } from "./compendia.js";
import * as core from "./core.js";
import { applyChange, classes } from "./document.js";
import { bindCoreKeys, keybindings, watchKeys } from "./keyboard.js";
import { MODULES } from "./modules.js";
import { cleanHTML } from "./sanitiser.js";
import { i18n, settings } from "./settings.js";
import { detachChat, drawMacros, drawMessage, drawTools, eraseMessage } from "./sidebar.js";
import { SYSTEMS, statusList } from "./systems.js";
import { TokenDocument } from "./tokens.js";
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
bindCoreKeys();
system.init?.();
for (const id of world.modules ?? []) MODULES[id]();
await loadModule();
for (const hook of ["init", "i18nInit", "setup"]) Hooks.callAll(hook);
drawInterface();
Hooks.once("tussle.ready", () => Object.assign(standIn, { ready: true }));
Hooks.callAll("ready");

function defineGlobals() {
  const { getProperty, setProperty, randomID, escapeHTML, lineSegmentIntersects, orient2dFast } = core;
  const utils = { getProperty, setProperty, randomID, escapeHTML, cleanHTML, lineSegmentIntersects, orient2dFast };
  Object.assign(utils, {
    saveDataToFile: core.saveDataToFile,
    flattenObject: core.flatten,
    hasProperty: (object, path) => getProperty(object, path) !== undefined,
  });
  Object.assign(classes, { ActiveEffect, Actor: system.actor, ChatMessage, Combat, Combatant, Folder, Macro });
  Object.assign(classes, { JournalEntry, Scene, Setting, Token: system.token ?? TokenDocument, User, Wall });
  if (world.generation >= 14) {
    ActiveEffect.fields.showIcon = 1;
    TokenDocument.fields.level = "defaultLevel0000";
    Wall.fields.levels = [];
  }
  Object.assign(globalThis, { Hooks, Roll, canvas, Actor: system.actor, ui: { notifications }, game: newGame() });
  Object.assign(globalThis, {
    foundry: {
      utils,
      applications: { instances, api: { ApplicationV2 } },
      documents: { collections: { CompendiumCollection } },
    },
    getDocumentClass: (name) => classes[name],
    CONFIG: {
      ...{ statusEffects: statusList(), specialStatusEffects: { DEFEATED: "dead" }, sounds: { dice: "dice.wav" } },
      Token: { movement: { actions: { walk: { walls: "move" }, displace: { walls: null, teleport: true } } } },
    },
    CONST: {
      DOCUMENT_OWNERSHIP_LEVELS: { NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 },
      GRID_TYPES: { GRIDLESS: 0, SQUARE: 1 },
      WALL_DIRECTIONS: { BOTH: 0, LEFT: 1, RIGHT: 2 },
      WALL_DOOR_STATES: { OPEN: 1 },
      TOKEN_DISPLAY_MODES: { ALWAYS: 50 },
    },
    standIn: { clicks: 0, dice: [], notices: [], requests: [], animated: [], damageCalls: [], keyed: [] },
  });
  Object.assign(standIn, { atRest, backUp, beat, detachChat, enginesStarted: 0, halt, skipResends, skipTime, view });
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
  const modules = [manifest, ...(world.modules ?? []).map((id) => ({ id, version: "1.0" }))];
  return {
    ...{ i18n, keybindings, packs, settings, socket, collections: new Map(), keyboard: { downKeys: new Set() } },
    version: `${world.generation}.1`,
    release: { generation: world.generation },
    world: { id: world.id },
    system: { id: world.system, title: world.title, version: "1.0" },
    documentTypes: { Actor: ["base", ...new Set(world.Actor.map((actor) => actor.type))] },
    modules: new Collection(modules.map((module) => [module.id, { ...module, active: true }])),
    time: {
      worldTime: 0,
      get serverTime() {
        return realNow();
      },
    },
  };
}

/** The world as it now stands, in the form that a table starts from. */
function backUp() {
  const documents = Object.entries(COLLECTIONS).map(([type, name]) => [
    type,
    game[name].map((each) => each.toObject()),
  ]);
  return { ...world, ...Object.fromEntries(documents), User: world.User, packs: dumpPacks() };
}

function loadDocuments() {
  loadPacks(world.packs);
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
  if (change.pack) return applyPackChange(change);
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
  if (verb === "delete") return eraseMessage(message);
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
  watchKeys();
}
