/** How Foundry's scenes and tokens are known to the service. */

/**
 * The world is part of the id because two worlds that import one adventure share its scene ids.
 * @param {Scene} scene
 */
export function encounterOf(scene) {
  return `${game.world.id}.${scene.id}`;
}

/** @param {string} encounter */
export function sceneOf(encounter) {
  return game.scenes.find((scene) => encounterOf(scene) === encounter);
}

/**
 * Linked tokens share their actor's statuses, so they share its id; an unlinked token is a creature of its own.
 * @param {TokenDocument} token
 * @returns {string}
 */
export function idOf(token) {
  return token.actorLink && token.actor ? token.actor.uuid : token.uuid;
}

/**
 * A linked character can have several tokens on a scene. This gives the one that wrestled, or else a visible one.
 * @param {Scene} scene
 * @param {string | null | undefined} id
 * @returns {TokenDocument | undefined}
 */
export function tokenOf(scene, id) {
  const tokens = tokensOf(scene, id);
  if (tokens.length < 2) return tokens[0];
  const wrestled = scene.getFlag("tussle", "wrestled") ?? [];
  return tokens.find((token) => wrestled.includes(token.id ?? "")) ?? tokens.find(({ hidden }) => !hidden) ?? tokens[0];
}

/**
 * @param {Scene} scene
 * @param {string | null | undefined} id
 * @returns {TokenDocument[]}
 */
export function tokensOf(scene, id) {
  return scene.tokens.filter((token) => idOf(token) === id);
}

/**
 * Makes this the token that `tokenOf` gives for its character.
 * @param {Scene} scene
 * @param {TokenDocument} token
 */
export async function preferToken(scene, token) {
  if (tokensOf(scene, idOf(token)).length < 2) return;
  const others = (scene.getFlag("tussle", "wrestled") ?? []).flatMap((id) => scene.tokens.get(id) ?? []);
  const wrestled = [...others.filter((other) => idOf(other) !== idOf(token)), token];
  await scene.setFlag(
    "tussle",
    "wrestled",
    wrestled.flatMap(({ id }) => id ?? []),
  );
}

/**
 * @param {Scene} scene
 * @param {string | undefined} id
 * @returns {Actor | undefined}
 */
export function actorOf(scene, id) {
  return tokenOf(scene, id)?.actor ?? game.actors.find((actor) => actor.uuid === id);
}

/** @param {Actor} actor */
export function idOfActor(actor) {
  return actor.token?.uuid ?? actor.uuid;
}

/**
 * @param {User} user
 * @param {Scene} scene
 * @param {string | undefined} id
 */
export function owns(user, scene, id) {
  return user.isGM || Boolean(actorOf(scene, id)?.testUserPermission(user, "OWNER"));
}

/**
 * A document id derived from text, so that a second attempt to create the same document fails, in any browser.
 * @param {string} text
 */
export function stableId(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16).padStart(16, "0");
}

/** Update options that mark a change as the module's own, so that its hooks ignore it. */
export function ownChange() {
  return /** @type {{}} */ ({ tussle: true });
}

/** @param {object} options A hook's options. */
export function isOwnChange(options) {
  return "tussle" in options;
}
