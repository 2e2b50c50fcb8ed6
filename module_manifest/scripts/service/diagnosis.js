/** Why the service cannot be used. A page sees every network failure as one TypeError, so the causes are probed. */
import { refused } from "../refusal.js";
import { t } from "../text.js";
import { API_VERSION, call } from "./http.js";

/** Long enough to read and answer the browser's question about the local network. */
const HEALTH_TIMEOUT = 45_000;

/**
 * @param {import("./pairing.js").Pairing} to
 * @returns {Promise<{finding: string, works: boolean, text: string}>}
 */
export async function diagnose(to) {
  const health = await call("GET", "/health", undefined, { to, timeout: HEALTH_TIMEOUT }).catch((error) => error);
  const finding = refused(health, "unreachable") ? await whyUnreachable(new URL(to.url)) : await examine(to, health);
  const versions = { service: health.version, module: game.modules.get("tussle").version };
  const text = t(`Diagnosis.${finding}`, { url: to.url, origin: location.origin, ...versions });
  return { finding, works: finding === "connected" || finding === "other_release", text };
}

/**
 * @param {import("./pairing.js").Pairing} to
 * @param {{service?: string, api?: number, version?: string}} health
 */
async function examine(to, health) {
  if (health.service !== "tussle") return "not_tussle";
  if (health.api !== API_VERSION) return "other_api";
  const me = await call("GET", "/v1/me", undefined, { to }).catch((error) => error);
  if (me instanceof Error) return refused(me, "wrong_key") ? "wrong_key" : "down";
  if (me.role !== "referee") return "not_referee";
  return health.version === game.modules.get("tussle").version ? "connected" : "other_release";
}

/** @param {URL} service */
async function whyUnreachable(service) {
  const withoutCors = await fetch(service, { mode: "no-cors", signal: AbortSignal.timeout(5000) }).catch(() => null);
  if (withoutCors) return "origin";
  const reach = addressSpace(service.hostname);
  const mixed = location.protocol === "https:" && service.protocol === "http:";
  if (mixed && (reach === "public" || (reach === "local" && !allowsLocalHttp()))) return "mixed_content";
  if (reach === "public" || addressSpace(location.hostname) === "loopback") return "down";
  if (!isSecureContext) return "insecure_page";
  if (await permissionDenied(reach)) return "permission";
  return mixed && navigator.vendor.startsWith("Apple") ? "safari" : "down";
}

/** Browsers that ask before a page uses the local network, as Chrome does, do not block its addresses as mixed content. */
function allowsLocalHttp() {
  return "targetAddressSpace" in Request.prototype;
}

/** @param {string} host */
function addressSpace(host) {
  if (/^(localhost|.+\.localhost|127\.[\d.]+|\[::1\])$/.test(host)) return "loopback";
  return /^(10|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))\.[\d.]+$|^\[f([cd]..|e[89ab].):|\.local$/.test(host)
    ? "local"
    : "public";
}

/**
 * Chrome has had two sets of names for this permission; other browsers know neither.
 * @param {"loopback" | "local"} reach
 */
async function permissionDenied(reach) {
  for (const name of [`${reach}-network`, "local-network-access"]) {
    const status = await navigator.permissions.query({ name: /** @type {PermissionName} */ (name) }).catch(() => null);
    if (status) return status.state === "denied";
  }
  return false;
}
