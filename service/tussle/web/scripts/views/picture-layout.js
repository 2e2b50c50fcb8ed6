/** Positions the figures in the picture. Each group of linked combatants is laid out separately. */

/** @typedef {{x: number, y: number}} Point */

const APART = 170;
const FLATTENING = 0.72;

/**
 * @param {Tussle.Encounter} fight
 * @returns {string[][]} The groups of linked combatants, then a group of one for each of the others.
 */
export function linkedGroups({ tokens, links }) {
  const everyone = Object.keys(tokens);
  const groups = new Map(everyone.map((who) => [who, new Set([who])]));
  for (const { from, to } of links) {
    const joined = new Set([...(groups.get(from) ?? []), ...(groups.get(to) ?? [])]);
    for (const who of joined) groups.set(who, joined);
  }
  const ordered = [...new Set(groups.values())].map((group) => everyone.filter((who) => group.has(who)));
  return [...ordered.filter((group) => group.length > 1), ...ordered.filter((group) => group.length === 1)];
}

/**
 * @param {Tussle.Encounter} fight
 * @param {string[]} group
 */
export function isBystander({ tokens }, [first, ...others]) {
  return others.length === 0 && tokens[first].statuses.length === 0;
}

/**
 * Two stand side by side. If all links involve one combatant, that one is in the middle. Other groups form a ring.
 * @param {string[]} group
 * @param {Tussle.Link[]} links
 * @returns {Map<string, Point>}
 */
export function places(group, links) {
  if (group.length < 3) return new Map(group.map((who, place) => [who, { x: place * APART, y: 0 }]));
  const hub = group.find((who) => links.every(({ from, to }) => from === who || to === who));
  if (hub === undefined) return ring(inChainOrder(group, links), APART * 0.65);
  const others = group.filter((who) => who !== hub);
  return (others.length <= 4 ? flanks(others) : ring(others, APART * 1.1)).set(hub, { x: 0, y: 0 });
}

/**
 * Places up to four figures to the left and right, which leaves room for the name under the one in the middle.
 * @param {string[]} others
 */
function flanks(others) {
  const heights = { 2: [0, 0], 3: [-1, 0, 1], 4: [-1, -1, 1, 1] }[others.length] ?? [];
  return new Map(others.map((who, place) => [who, { x: place % 2 ? APART : -APART, y: 54 * heights[place] }]));
}

/**
 * @param {string[]} members
 * @param {number} least
 */
function ring(members, least) {
  const radius = Math.max(least, members.length * 36);
  return new Map(
    members.map((who, place) => {
      const angle = Math.PI * (1 + (2 * place + 1) / members.length);
      return [who, { x: radius * Math.cos(angle), y: radius * FLATTENING * Math.sin(angle) }];
    }),
  );
}

/**
 * Orders a group so that linked combatants are next to each other where possible.
 * @param {string[]} group
 * @param {Tussle.Link[]} links
 */
function inChainOrder(group, links) {
  const seen = new Set();
  const visit = (/** @type {string} */ who) => {
    if (seen.has(who)) return;
    seen.add(who);
    for (const { from, to } of links) if (from === who || to === who) visit(from === who ? to : from);
  };
  visit(group[0]);
  return [...seen];
}
