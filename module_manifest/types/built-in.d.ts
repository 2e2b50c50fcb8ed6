/** The built-in engine, and what the module stores for it. */
declare namespace Tussle {
  interface Engine {
    ready: Promise<unknown>;
    fetch(path: string, init: RequestInit): Promise<Response>;
    close(): void;
  }

  /** A piece of the engine's database. */
  interface Chunk {
    number: number;
    text: string;
  }

  /** The tab that runs the engine. */
  interface Claim {
    tab: string;
    user: string;
  }

  /** The flag of a page in the compendium. It has either a claim or a chunk. */
  interface StoredPage {
    place: number;
    claim?: Claim;
    chunk?: Chunk;
  }
}
