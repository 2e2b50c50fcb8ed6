/**
 * Signs in. A referee's link is `#key=KEY`: the key is removed from the address bar and stored in the browser.
 * A player's link is `#view=KEY`: it stays in the address, and neither reads nor changes the referee's key.
 */
import { host } from "./host.js";
import { call, hasCode, wait } from "./http.js";
import { isReferee, state, update } from "./state.js";
import { recall, remember } from "./storage.js";

const WRONG_KEY = "That key is wrong, or has been revoked.";
const DEAD_LINK = "This link no longer works. Ask your referee for a new one.";
const REFEREES_KEY = "This link holds a referee’s key, which would show secrets. Make a link for players under Share.";

/** @returns {Promise<boolean>} Whether somebody is now signed in. */
export async function signIn() {
  const link = new URLSearchParams(location.hash.slice(1));
  const [given, viewing] = [link.get("key"), link.get("view")];
  if (given !== null) history.replaceState(null, "", pageAddress());
  if (viewing !== null) return signInToView(viewing, link);
  if (given && (await tryKey(given))) return isReferee() ? signInAsReferee() : becomeViewer(given);
  if (await tryKey(recall("key", "")))
    return signInAsReferee(given ? `${WRONG_KEY} The last one is still in use.` : "");
  return showSignIn(given || recall("key", "") ? WRONG_KEY : "");
}

function signInAsReferee(notice = "") {
  remember("key", state.key);
  update({ wanted: recall("encounter", null), notice });
  return true;
}

/** @param {string} key */
function becomeViewer(key) {
  history.replaceState(null, "", linkTo({ view: key }));
  return signInToView(key, new URLSearchParams());
}

/**
 * @param {string} key
 * @param {URLSearchParams} link
 */
async function signInToView(key, link) {
  const wanted = link.get("encounter");
  update({ isPlayersLink: true, overlay: link.has("overlay"), wanted, following: wanted === null });
  if (!(await tryKey(key))) return showSignIn(DEAD_LINK);
  return isReferee() ? showSignIn(REFEREES_KEY) : true;
}

/**
 * Returns whether the service accepts the key. Keeps trying while the service is unreachable.
 * @param {string} key
 * @returns {Promise<boolean>}
 */
async function tryKey(key) {
  if (!/^[ -~]+$/.test(key)) return false;
  try {
    state.key = key;
    update({ ...(await fetchIdentity()), offline: "" });
    return true;
  } catch (error) {
    if (hasCode(error, "unauthorized")) return false;
    update({ offline: /** @type {Error} */ (error).message });
    return wait(2000).then(() => tryKey(key));
  }
}

/** Who the key belongs to, and the lists that every view reads. */
export async function fetchIdentity() {
  const [me, catalogue] = [await call("GET", "me"), await call("GET", "catalogue")];
  const optionKinds = me.role === "referee" ? (await call("GET", "options")).catalogue : [];
  return { me, catalogue, optionKinds };
}

/** A referee's tabs share one key and one choice to roll in secret. */
export function followOtherTabs() {
  addEventListener("storage", () => {
    if (!isReferee()) return;
    if (!host.site && recall("key", null) === null) showSignIn("");
    else update({ blind: recall("blind", false) });
  });
}

/** @param {string} why */
function showSignIn(why) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  update({ key: "", me: null, fight: null, log: [], encounters: null, webhooks: [], offline: "", signedOut: why });
  return false;
}

export function keyRevoked() {
  showSignIn(isReferee() ? WRONG_KEY : DEAD_LINK);
}

export function signOut() {
  remember("key", null);
  showSignIn("");
}

/** @param {string} typed A whole link, or a bare key. */
export function signInWith(typed) {
  const fragment = /#((?:key|view)=.*)$/.exec(typed)?.[1] ?? new URLSearchParams({ key: typed });
  history.replaceState(null, "", `#${fragment}`);
  location.reload();
}

export function pageAddress() {
  return location.origin + location.pathname;
}

/** @param {Record<string, string>} parts */
export function linkTo(parts) {
  const pairs = Object.entries(parts).map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
  return `${pageAddress()}#${pairs.join("&")}`;
}
