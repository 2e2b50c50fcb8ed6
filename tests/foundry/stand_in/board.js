/** The canvas: tokens to select, target with T, drag, delete and right-click. */
import { element } from "./application.js";
import { Hooks } from "./core.js";

const board = document.getElementById("board");
const placeables = new Map();

const tokenHud = {
  get element() {
    return document.getElementById("hud");
  },
  bind: async (placeable) => openHud(placeable),
  close: async () => tokenHud.element?.remove(),
};

export const canvas = { scene: null, tokens: { controlled: [], hover: null, hud: tokenHud } };

export function placeableOf(token) {
  return placeables.get(token) ?? null;
}

export function view(scene) {
  Object.assign(canvas, { scene, tokens: { controlled: [], hover: null, hud: tokenHud } });
  game.user.targets.clear();
  placeables.clear();
  board.replaceChildren();
  draw();
  Hooks.callAll("canvasReady", canvas);
}

export function draw() {
  const tokens = canvas.scene?.tokens.filter((token) => game.user.isGM || !token.hidden) ?? [];
  for (const [token, placeable] of placeables) if (!tokens.includes(token)) erase(placeable);
  for (const token of tokens) refresh(placeables.get(token) ?? place(token));
}

function erase(placeable) {
  placeable.element.remove();
  placeables.delete(placeable.document);
  game.user.targets.delete(placeable);
  canvas.tokens.controlled = canvas.tokens.controlled.filter((other) => other !== placeable);
}

function place(token) {
  const shown = element(
    "div",
    { className: "token", id: `token-${token.id}` },
    element("span", { className: "icons" }),
    token.name,
  );
  const placeable = { id: token.id, document: token, actor: token.actor, element: shown };
  Object.assign(placeable, { effects: shown.firstChild, drawEffects: async () => refresh(placeable) });
  shown.onpointerenter = () => {
    canvas.tokens.hover = placeable;
  };
  shown.onpointerleave = () => {
    canvas.tokens.hover = null;
  };
  shown.onpointerdown = (event) => event.button === 0 && press(placeable, event);
  shown.oncontextmenu = (event) => {
    event.preventDefault();
    if (token.isOwner) openHud(placeable);
  };
  placeables.set(token, placeable);
  board.append(shown);
  return placeable;
}

function refresh(placeable) {
  const { document: token, element: shown } = placeable;
  const { width, height } = token.getSize();
  shown.style.cssText = `left: ${token.x}px; top: ${token.y}px; width: ${width}px; height: ${height}px`;
  shown.classList.toggle("friendly", token.disposition === 1);
  shown.classList.toggle("controlled", canvas.tokens.controlled.includes(placeable));
  shown.classList.toggle("targeted", game.user.targets.has(placeable));
  const effects = token.actor?.effects.filter((effect) => effect.drawn) ?? [];
  const drawn = effects.map(({ id }) => id).join();
  if (drawn === placeable.drawn) return;
  placeable.drawn = drawn;
  shown.firstChild.replaceChildren(
    ...effects.map(({ img, statuses }) => element("img", { src: img, alt: [...statuses][0] })),
  );
}

function press(placeable, down) {
  document.getElementById("hud")?.remove();
  if (!placeable.document.isOwner) return;
  const { controlled } = canvas.tokens;
  const wasControlled = controlled.includes(placeable);
  if (!wasControlled) canvas.tokens.controlled = down.shiftKey ? [...controlled, placeable] : [placeable];
  const drop = (up) => {
    const [dx, dy] = [up.clientX - down.clientX, up.clientY - down.clientY];
    if (dx || dy) for (const { document } of canvas.tokens.controlled) drag(document, dx, dy);
    else if (!down.shiftKey) canvas.tokens.controlled = [placeable];
    draw();
  };
  addEventListener("pointerup", drop, { once: true });
}

function drag(token, dx, dy) {
  token.move(token.getSnappedPosition({ x: token.x + dx, y: token.y + dy }), { method: "dragging" });
}

function openHud(placeable) {
  const token = placeable.document;
  canvas.tokens.controlled = [placeable];
  Hooks.callAll("controlToken", placeable, true);
  const toggle = ({ id }) => element("button", { onclick: () => token.actor.toggleStatusEffect(id) }, id);
  const statuses = element("div", { className: "col right" }, ...Object.values(CONFIG.statusEffects).map(toggle));
  const hud = element(
    "form",
    { id: "hud", onsubmit: () => false },
    element("div", { className: "col left" }),
    statuses,
  );
  hud.style.cssText = `left: ${token.x}px; top: 400px`;
  document.getElementById("hud")?.remove();
  board.append(hud);
  Hooks.callAll("renderTokenHUD", { object: placeable }, hud);
  draw();
}

export function onKey({ code, shiftKey }) {
  if (code === "KeyT" && canvas.tokens.hover) {
    if (!shiftKey) game.user.targets.clear();
    game.user.targets.add(canvas.tokens.hover);
  }
  if (code === "Delete") for (const { document } of canvas.tokens.controlled) deleteToken(document);
  draw();
}

async function deleteToken(token) {
  await token.delete();
  for (const combat of game.combats) await combat.combatants.find(({ tokenId }) => tokenId === token.id)?.delete();
}
