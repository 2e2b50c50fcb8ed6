/** Who holds whom: a figure for each combatant, with a ring for their Binding, and an arrow for each link. */
import { hint, iconAddress, panel } from "../controls.js";
import { h } from "../dom.js";
import { bindingText, meterFraction, named } from "../format.js";
import { isReferee, nameOf, ownCombatants, pair, state } from "../state.js";
import { pick } from "../sync.js";
import { isBystander, linkedGroups, places } from "./picture-layout.js";
import { mayPick, pickedAs, statusLabel } from "./roster.js";

/** @typedef {import("./picture-layout.js").Point} Point */

const RADIUS = 27;
const MARGIN = { side: 52, top: 40, bottom: 68 };
const MOST_BYSTANDERS = 8;
const LONGEST_NAME = 13;
const UNITS_TO_THE_EM = 15;
const SHOWN_BY_ARROWS = ["grappling", "held"];

/** @param {Tussle.Encounter} fight */
export function picture(fight) {
  const groups = linkedGroups(fight);
  const bystanders = groups.filter((group) => isBystander(fight, group) && !pickedAs(group[0]));
  const leftOut = bystanders.length > MOST_BYSTANDERS ? bystanders : [];
  const shown = groups.filter((group) => !leftOut.includes(group));
  const empty = hint(isReferee() ? "Add two combatants to begin, or paste their stat blocks." : "Nobody is here yet.");
  const rest = leftOut.length > 0 && hint(`${leftOut.length} who stand free are only in the list.`);
  const tip = groups.length > 1 && mayPick() && hint(advice());
  return panel("picture", "Who holds whom", tip, groups.length ? drawings(fight, shown) : empty, rest);
}

/** @param {string | undefined} kind */
function linkKind(kind) {
  return named(state.catalogue.links, kind);
}

function advice() {
  const { actor, target } = pair();
  if (ownCombatants().length) return "Pick your target";
  return actor && !target ? "Now pick the target" : "Pick who acts, then the target";
}

/**
 * @param {Tussle.Encounter} fight
 * @param {string[][]} groups
 */
export function drawings(fight, groups) {
  return h(
    "div.drawings.wrapping",
    {},
    groups.map((group) => drawing(fight, group)),
  );
}

/**
 * @param {Tussle.Encounter} fight
 * @param {string[]} group
 */
function drawing(fight, group) {
  const links = fight.links.filter(({ from, to }) => group.includes(from) && group.includes(to));
  const at = places(group, links);
  const sentences = links.map(({ from, to, kind }) => `${nameOf(from)} ${linkKind(kind)?.verb} ${nameOf(to)}.`);
  const props = {
    key: group[0],
    role: "img",
    "aria-label": sentences.join(" ") || nameOf(group[0]),
    ...frame([...at.values()]),
  };
  return h(
    "svg",
    props,
    arrows(links, at),
    [...at].map(([who, point]) => figure(who, fight.tokens[who], point)),
  );
}

/** @param {Point[]} points */
function frame(points) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs) - MARGIN.side, Math.min(...ys) - MARGIN.top];
  const [width, height] = [Math.max(...xs) + MARGIN.side - left, Math.max(...ys) + MARGIN.bottom - top];
  return { viewBox: `${left} ${top} ${width} ${height}`, style: { width: `${width / UNITS_TO_THE_EM}em` } };
}

/**
 * @param {string} who
 * @param {Tussle.Token} token
 * @param {Point} point
 */
function figure(who, token, { x, y }) {
  const props = { key: who, class: pickedAs(who), transform: `translate(${x} ${y})`, "data-meter": token.meter };
  const filled = {
    r: RADIUS,
    pathLength: 1,
    "stroke-dasharray": `${meterFraction(token)} 1`,
    transform: "rotate(-90)",
  };
  return h(
    "g.figure",
    { ...props, "data-pickable": mayPick(), onclick: () => mayPick() && pick(who) },
    h("title", {}, [nameOf(who), ...token.statuses.map(statusLabel)].join(", ")),
    h("circle.halo", { r: RADIUS + 7 }),
    h("circle.body", { r: RADIUS }),
    h("circle.binding", filled),
    h("text.initials", { y: 6 }, initials(nameOf(who))),
    h("text.figure-name", { y: RADIUS + 22 }, shortened(nameOf(who))),
    token.meter !== "free" && h("text.binding-text", { y: RADIUS + 37 }, bindingText(token)),
    token.statuses
      .filter((status) => !SHOWN_BY_ARROWS.includes(status))
      .slice(-4)
      .map(badge),
  );
}

/**
 * @param {string} status
 * @param {number} place
 * @param {string[]} all
 */
function badge(status, place, all) {
  const x = (place - all.length / 2) * 23 + 0.5;
  return h("image", { key: status, href: iconAddress(status), x, y: -RADIUS - 13, width: 22, height: 22 });
}

/** @param {string} name */
function initials(name) {
  const words = name.match(/[\p{L}\p{N}]+/gu) ?? [name];
  const [first, last] = [[...words[0]], [...words[words.length - 1]]];
  if (words.length === 1) return first.slice(0, 2).join("");
  return first[0] + (/\d\d?$/.exec(name)?.[0] ?? last[0]);
}

/** @param {string} name */
function shortened(name) {
  const letters = [...name];
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
}

/**
 * One arrow for each direction between two figures, however many links run that way.
 * @param {Tussle.Link[]} links
 * @param {Map<string, Point>} at
 */
function arrows(links, at) {
  const kinds = (/** @type {string} */ from, /** @type {string} */ to) => [
    ...new Set(links.filter((link) => link.from === from && link.to === to).map(({ kind }) => kind)),
  ];
  const ways = new Map(links.map((link) => [JSON.stringify([link.from, link.to]), link]));
  return [...ways.values()].map(({ from, to }) => {
    const [start, end] = /** @type {Point[]} */ ([at.get(from), at.get(to)]);
    return arrow(start, end, kinds(from, to), kinds(to, from).length > 0);
  });
}

/**
 * Draws along the x axis, then rotates into place. Two opposite arrows are moved apart.
 * @param {Point} start
 * @param {Point} end
 * @param {string[]} kinds
 * @param {boolean} isMutual
 */
function arrow(start, end, kinds, isMutual) {
  const [length, angle] = [Math.hypot(end.x - start.x, end.y - start.y), Math.atan2(end.y - start.y, end.x - start.x)];
  const [tail, tip, y] = [RADIUS + 9, length - RADIUS - 9, isMutual ? -8 : 0];
  const isUpsideDown = Math.cos(angle) < -0.001;
  const labelY = isUpsideDown && !isMutual ? 12 : y - 12;
  const words = kinds.map((kind) => linkKind(kind)?.short_verb).join(", ");
  return h(
    "g.arrow",
    {
      "data-kind": linkKind(kinds.at(-1))?.restraint ? "restraint" : kinds.at(-1),
      transform: `translate(${start.x} ${start.y}) rotate(${(angle * 180) / Math.PI})`,
    },
    h("line", { x1: tail, x2: tip - 9, y1: y, y2: y }),
    h("path", { d: `M${tip} ${y}l-12 -6v12z` }),
    h("text", { y: 4, transform: `translate(${length / 2} ${labelY}) rotate(${isUpsideDown ? 180 : 0})` }, words),
  );
}
