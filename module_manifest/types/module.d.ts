/** The module's own types. */
declare namespace Tussle {
  type Visibility = Reply["visibility"];
  /** A problem that the service sent, or one that the module raised. */
  type Refusal = Omit<Problem, "type" | "title" | "status">;

  /** One combatant in a fight's summary. Numbers and intents are null where the reader may not know them. */
  interface Fighter {
    id: string;
    name: string;
    statuses: string[];
    notes: string[];
    meter: string;
    stuck: string | null;
    /** Missing from a summary that the first release stored. */
    follows?: string | null;
    dying: boolean;
    binding: number | null;
    strength: number | null;
    wrestler: Wrestler | null;
  }

  interface Fight {
    revision: number;
    round: number;
    paused: boolean;
    canUndo: boolean;
    publicOdds: boolean;
    clinches: string[][];
    links: Link[];
    fighters: Fighter[];
  }

  /** What any browser asks of the referee's. */
  interface Order {
    kind: "act" | "damage" | "offers" | "odds" | "snares";
    scene: string;
    action?: Action;
    visibility?: Visibility;
    /** Combatants to read afresh, besides those whom the action names. */
    read?: string[];
    /** The combat round that an end of round belongs to. */
    once?: string;
    /** The action to undo, or whose damage to apply. */
    revision?: number;
    actor?: string;
    target?: string;
    /** Continues an order that stopped for physical dice. With no faces, the service rolls. */
    resume?: { ticket: string; faces: number[] | null };
  }

  interface PublicOffer {
    action: Action;
    label: string;
    group: string;
  }

  interface Answer {
    problem?: { code: string; detail: string };
    needed?: NeededRoll;
    ticket?: string;
    offers?: PublicOffer[];
    summary?: string;
    snares?: { preset: string; name: string; binding: string }[];
  }

  interface CardFlag {
    action: string;
    card: string;
    scene: string;
    revision: number;
    undone: boolean;
  }

  interface Wound {
    id: string;
    losses: { path: string; before: number; lost: number }[];
    /** Where the hit points are, and the marks of defeat that were there already. The first release stored neither. */
    path?: string;
    marks?: string[];
  }

  interface Push {
    id: string;
    from: { x: number; y: number };
    to: { x: number; y: number };
  }

  interface OfflineAction {
    action: Action;
    once: string;
    at: number;
  }
}
