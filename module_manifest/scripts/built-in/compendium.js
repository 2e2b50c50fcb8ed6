/**
 * Keeps the built-in engine's database in a hidden compendium of the world, as the pages of one journal entry.
 *
 * A page is either a chunk of the database or a tab's claim to be the only writer. Pages are numbered, and the number is
 * the page's id. Foundry's server refuses an embedded document whose id is taken, so of two tabs that write the next page
 * only one succeeds. That is not so for top-level documents, which it overwrites. A claim takes the very id that the
 * previous writer would use next, and is kept long after the chunks around it, so that writer can never write again.
 */
import { refusal } from "../refusal.js";
import { t, warn } from "../text.js";

const PACK = "tussle-fights";
const ENTRY = "tussleFights0001";
const FORMAT = 1;
const CLAIMS_KEPT = 30;
const DROPPED_TOGETHER = 10;
const HIDDEN = /** @type {const} */ ({ GAMEMASTER: "OWNER", ASSISTANT: "OWNER", TRUSTED: "NONE", PLAYER: "NONE" });

/** No other browser needs to hear of these writes, and no window shows them. */
const QUIETLY = /** @type {{}} */ ({ broadcast: false, render: false });

/** @typedef {{id: string} & Tussle.StoredPage} Page */

/** @returns {foundry.documents.collections.CompendiumCollection<"JournalEntry"> | undefined} */
function findPack() {
  return /** @type {any} */ (game.packs.get(`world.${PACK}`));
}

/**
 * Reads every page from the server, oldest first.
 * @returns {Promise<Page[]>}
 */
export async function readPages() {
  // This empties only the browser's cache, which may lack another tab's pages.
  findPack()?.delete(ENTRY);
  const entry = await findPack()?.getDocument(ENTRY);
  if ((entry?.getFlag("tussle", "format") ?? FORMAT) > FORMAT) throw refusal("fights_newer");
  const pages = (entry?.pages.contents ?? []).flatMap((page) => {
    const stored = page.getFlag("tussle", "page");
    return stored ? [{ ...stored, id: page.id ?? "" }] : [];
  });
  return pages.sort((a, b) => a.place - b.place);
}

/** @param {Page[]} pages */
export function latestClaim(pages) {
  return pages.findLast((page) => page.claim)?.claim;
}

async function prepareCompendium() {
  const metadata = /** @type {const} */ ({ type: "JournalEntry", name: PACK, label: t("Engine.compendium") });
  const pack = findPack() ?? (await foundry.documents.collections.CompendiumCollection.createCompendium(metadata));
  await hideAndUnlock(pack);
  if (await pack.getDocument(ENTRY)) return;
  if (game.settings.get("tussle", "builtInCursor") > 0) {
    warn(t("Engine.deleted"));
    await game.settings.set("tussle", "builtInCursor", 0);
  }
  const entry = { _id: ENTRY, name: t("Engine.entry"), flags: { tussle: { format: FORMAT } } };
  await getDocumentClass("JournalEntry").create(entry, { pack: pack.collection, keepId: true });
}

/** @param {ReturnType<typeof findPack>} pack */
async function hideAndUnlock(pack) {
  if (pack && (pack.locked || pack.ownership.PLAYER !== "NONE"))
    await pack.configure({ locked: false, ownership: HIDDEN });
}

/** Foundry forgets a compendium's documents after five idle minutes, so the entry is looked up for each write. */
async function findEntry() {
  const entry = await findPack()?.getDocument(ENTRY);
  if (!entry) throw new Error(t("Engine.deleted"));
  return entry;
}

/** The engine's storage, for the one tab whose claim is the latest. */
export class WorldStorage {
  /**
   * @param {Page[]} pages As they were just read.
   * @param {Tussle.Claim} claim
   * @param {() => void} onReplaced Called on finding that the latest claim is no longer this one.
   */
  constructor(pages, claim, onReplaced) {
    this.pages = pages;
    this.claim = claim;
    this.onReplaced = onReplaced;
  }

  /** Rejects if another tab has written since the pages were read. */
  async storeClaim() {
    await prepareCompendium();
    await this.#addPage({ claim: this.claim });
    const oldClaims = this.pages.filter((page) => page.claim).slice(0, -CLAIMS_KEPT);
    if (oldClaims.length) await this.#deletePages(oldClaims);
  }

  async read() {
    this.pages = await readPages();
    if (latestClaim(this.pages)?.tab !== this.claim.tab) this.onReplaced();
    return this.pages.flatMap((page) => page.chunk ?? []);
  }

  /**
   * After a rejection the engine calls `read`, which finds out whether another tab has taken over.
   * @param {Tussle.Chunk} chunk
   */
  async append(chunk) {
    if (this.pages.some((page) => page.chunk && page.chunk.number >= chunk.number)) return false;
    await this.#addPage({ chunk });
    return true;
  }

  /** @param {number} before */
  async drop(before) {
    const unwanted = this.pages.filter((page) => page.chunk && page.chunk.number < before);
    const large = unwanted.some((page) => (page.chunk?.text.length ?? 0) > 20_000);
    if (large || unwanted.length >= DROPPED_TOGETHER) await this.#deletePages(unwanted);
  }

  /** @param {Omit<Tussle.StoredPage, "place">} content */
  async #addPage(content) {
    const stored = { place: (this.pages.at(-1)?.place ?? 0) + 1, ...content };
    const id = `page${String(stored.place).padStart(12, "0")}`;
    const page = { _id: id, name: String(stored.place), flags: { tussle: { page: stored } } };
    await hideAndUnlock(findPack());
    const entry = await findEntry();
    const created = await entry.createEmbeddedDocuments("JournalEntryPage", [page], { keepId: true, ...QUIETLY });
    // Another module's hook can cancel the creation, which Foundry does not treat as an error.
    if (!created?.length) throw new Error(t("Engine.cancelled"));
    this.pages.push({ ...stored, id });
  }

  /** @param {Page[]} unwanted */
  async #deletePages(unwanted) {
    this.pages = this.pages.filter((page) => !unwanted.includes(page));
    const ids = unwanted.map((page) => page.id);
    await (await findEntry()).deleteEmbeddedDocuments("JournalEntryPage", ids, { ...QUIETLY });
  }
}
