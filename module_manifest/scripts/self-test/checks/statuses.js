/** The checks of status icons, on a linked and an unlinked token. */
import { STATUSES } from "../../catalogue.js";
import { encounterOf, idOf, ownChange } from "../../world/ids.js";
import { createEffect, hasStatusEffect, registerStatuses, statusId, statusOf } from "../../world/statuses.js";
import { ensure, ensureEqual, skipUnless } from "../findings.js";

/** @typedef {import("../stage.js").Stage} Stage */

/** @param {Stage} stage */
export async function statuses(stage) {
  skipUnless(game.settings.get("tussle", "icons"), "icons");
  await stage.view();
  registerStatuses();
  for (const token of [stage.hero, stage.brute]) {
    const { actor, name } = token;
    const [points, bare] = [stage.hitPoints(token), await iconsDrawn(token)];
    for (const { name: status, label } of STATUSES) {
      const before = await iconsDrawn(token);
      await createEffect(actor, encounterOf(stage.scene), status, { name: label, description: "" });
      ensure(hasStatusEffect(actor, status), "status_not_made", { label, name });
      ensure(await stage.waitFor(async () => (await iconsDrawn(token)) > before), "status_not_drawn", { label, name });
    }
    ensure(token.actorLink || !token.baseActor?.effects.some((effect) => Boolean(statusOf(effect))), "status_shared");
    const ids = actor.effects.filter((effect) => Boolean(statusOf(effect)));
    await actor.deleteEmbeddedDocuments(
      "ActiveEffect",
      ids.map(({ id }) => id ?? ""),
      ownChange(),
    );
    ensure(await stage.waitFor(async () => (await iconsDrawn(token)) <= bare), "status_not_removed", { name });
    ensureEqual(stage.hitPoints(token), points, "status_changed_hit_points", { name });
  }
}

/**
 * The number of things on the token's layer of icons, once it is up to date.
 * @param {TokenDocument} token
 */
async function iconsDrawn({ object }) {
  await object?.drawEffects();
  return /** @type {{effects?: PIXI.Container} | null} */ (object)?.effects?.children.length ?? 0;
}

/** @param {Stage} stage */
export async function icons(stage) {
  skipUnless(game.settings.get("tussle", "icons"), "icons");
  const { actor, name } = stage.brute;
  await stage.hold();
  ensure(hasStatusEffect(actor, "held") && hasStatusEffect(stage.hero.actor, "grappling"), "hold_not_shown", { name });
  skipUnless(game.settings.get("tussle", "iconRemoval"), "iconRemoval");
  await actor.toggleStatusEffect(statusId("held"), { active: false });
  const isFree = async () => !(await stage.encounter())?.tokens[idOf(stage.brute)].statuses.includes("held");
  ensure(await stage.waitFor(isFree), "icon_removal_unheard");
}
