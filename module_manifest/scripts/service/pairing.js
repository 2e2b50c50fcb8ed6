/** The service's address and key. They stay in the referee's browser, and never enter the world. */

/** @typedef {{url: string, key: string}} Pairing */

/**
 * Finds the address and key in pasted text, which may hold more of the terminal than the pairing line.
 * @param {string} text
 * @returns {Pairing | null}
 */
export function parsePairing(text) {
  const [, address, key] = text.match(/(https?:\/\/[^\s#]+)#key=([^\s"'<>]+)/i) ?? [];
  try {
    const { origin, pathname } = new URL(address);
    return { url: origin + pathname.replace(/\/+$/, ""), key: decodeURIComponent(key) };
  } catch {
    return null;
  }
}

/** @param {Pairing} to */
export function pairingText({ url, key }) {
  return `${url}/#key=${encodeURIComponent(key)}`;
}

/** This browser's pairing. A player who joins from the referee's browser does not use it. */
export function pairing() {
  return game.user.isGM ? parsePairing(game.settings.get("tussle", "pairing")) : null;
}
