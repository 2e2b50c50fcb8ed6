/** Rule sets: the defaults that they give, and whether to offer the choice of one. */
import { named } from "./format.js";
import { call } from "./http.js";
import { state, update } from "./state.js";
import { recall, remember } from "./storage.js";

export const RECOMMENDED = "dungeon";

/**
 * @param {Tussle.Option} option
 * @param {unknown} ruleSet
 */
export function defaultUnder(option, ruleSet) {
  return named(state.catalogue.rule_sets, String(ruleSet))?.changes[option.name] ?? option.default;
}

/**
 * The offer opens when this browser finds a campaign in which nothing has been played or set, and stays until it is answered.
 * @param {Tussle.Campaign} campaign
 * @param {Tussle.Summary[]} encounters
 */
export async function isOfferOpen({ epoch, cursor, settings }, encounters) {
  const offer = recall("ruleSetOffer", { epoch: "", isOpen: false });
  const isKnown = offer.epoch === epoch;
  if (isKnown ? !offer.isOpen : cursor > 0 || encounters.length > 0) return false;
  if (isKnown && state.offersRuleSet && settings === state.campaign?.settings) return true;
  const { stated } = await call("GET", "options");
  const isOpen = isKnown ? !stated.rule_set : Object.keys(stated).length === 0;
  remember("ruleSetOffer", { epoch, isOpen });
  return isOpen;
}

export function closeOffer() {
  remember("ruleSetOffer", { epoch: state.campaign?.epoch, isOpen: false });
  update({ offersRuleSet: false });
}
