/**
 * Who took each icon off, which decides whether its status ends. It is noted on the actor, because no referee may be
 * online at the time.
 */

/**
 * The removals that this tab has seen, by actor and status. A player's note arrives a moment after the removal itself.
 * @type {Map<string, User>}
 */
const seen = new Map();

/**
 * @param {Actor} actor
 * @param {string} status
 * @param {User} user
 */
export async function noteRemover(actor, status, user) {
  seen.set(`${actor.uuid} ${status}`, user);
  const player = user.isGM ? "" : (user.id ?? "");
  const noted = actor.getFlag("tussle", "removers")?.[status] ?? "";
  if (user.isSelf && noted !== player) await actor.setFlag("tussle", "removers", { [status]: player });
}

/**
 * With no note, as when the module was disabled, the removal counts as the referee's.
 * @param {Actor | undefined} actor
 * @param {string} status
 * @returns {User}
 */
export function removerOf(actor, status) {
  const noted = game.users.get(actor?.getFlag("tussle", "removers")?.[status] ?? "");
  return seen.get(`${actor?.uuid} ${status}`) ?? noted ?? game.user;
}
