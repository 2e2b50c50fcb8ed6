/** The report that a referee can send to the project. It names software, and nothing of the world or its people. */
import { hostInUse } from "../service/host.js";
import { pairing } from "../service/pairing.js";
import { t } from "../text.js";

/**
 * The words of an error, which may have come from anywhere, without keys, addresses and the world's own names.
 * @param {unknown} error
 */
export function describeError(error) {
  const frames = (error instanceof Error ? error.stack : "")?.match(/(modules|systems|scripts)\/[\w./-]+:\d+/g) ?? [];
  const message = error instanceof Error ? error.message : String(error);
  let text = message.replace(/\b[a-z]+:\/\/\S+/gi, "…");
  for (const secret of secrets()) text = text.replaceAll(secret, "…");
  return frames.length ? `${text} (${frames.slice(0, 3).join(" < ")})` : text;
}

/** The longest come first, so that no part of one is left. Names of a letter or two would only garble the text. */
function secrets() {
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  const names = [...game.users, ...game.actors, ...game.scenes, ...tokens].map(({ name }) => name);
  const paired = pairing();
  const hosts = [location.hostname, paired && new URL(paired.url).hostname];
  const all = [paired?.key, ...hosts, game.world.id, game.world.title, ...names];
  return all.flatMap((text) => (text && text.length > 2 ? [text] : [])).sort((a, b) => b.length - a.length);
}

function environment() {
  const modules = game.modules.filter(({ active }) => active).map(({ id, version }) => `${id} ${version}`);
  return {
    Foundry: game.version,
    "Game system": `${game.system.id} ${game.system.version}`,
    Modules: modules.join(", "),
    Host: hostInUse(),
    Browser: navigator.userAgent,
    Page: `${location.protocol.replace(":", "")}, ${isSecureContext ? "secure" : "not secure"}`,
    Language: game.i18n.lang,
  };
}

/** @param {import("./run.js").Result[]} results */
export function summaryOf(results) {
  const count = (/** @type {string} */ status) => [status, results.filter((each) => each.status === status).length];
  return t("SelfTest.summary", Object.fromEntries(["passed", "warning", "failed", "skipped"].map(count)));
}

/** @param {import("./run.js").Result[]} results */
export function reportOf(results) {
  const facts = Object.entries(environment()).map(([name, value]) => `${name}: ${value}`);
  const lines = results.flatMap(({ name, status, details }) => [
    `[${status}] ${name}: ${t(`SelfTest.Check.${name}`)}`,
    ...details.map((detail) => `    ${detail}`),
  ]);
  return [t("SelfTest.name"), new Date().toISOString(), "", ...facts, "", summaryOf(results), ...lines, ""].join("\n");
}
