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
    hidden: boolean;
    defeated: boolean;
    /** The statuses whose icons were on the actor when this was stored. */
    shown: string[];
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
    /** Where an actor keeps its hit points, while anyone is defeated. */
    hitPointsPath?: string;
  }

  /** Which rounds of a combat have resolved a scene's wrestling. A `fight` is named by the revision that ended the one before it. */
  interface RoundRecord {
    combat: string;
    /** The combat rounds in which wrestling began. The last one counts, and an undo uncovers the one before. */
    starts: { round: number; fight: number; revision: number }[];
    /** Each combat round that was sent to be resolved, with the round of the fight that it ends. */
    ends: { round: number; fight: number; fightRound: number; revision: number }[];
  }

  /** Damage that would leave its target with no hit points, and waits for a referee's word. */
  interface Blow {
    target: string;
    amount: number;
    revision: number;
  }

  /** What any browser asks of the referee's. */
  interface Order {
    kind: "act" | "damage" | "offers" | "odds" | "snares";
    scene: string;
    action?: Action;
    visibility?: Visibility;
    /** Combatants to read afresh, besides those whom the action names. */
    read?: string[];
    /** The ids of the sender's selected and targeted tokens, which tell two tokens of one character apart. */
    tokens?: string[];
    /** The combat that an end of round belongs to. With no round, it is the next one that has not been resolved. */
    combat?: { id: string; round?: number };
    /** Turns the grab of a creature with a seizing attack into that attack. */
    preferSeizing?: boolean;
    /** The action to undo, or whose damage to apply. */
    revision?: number;
    actor?: string;
    target?: string;
    /** Continues an order that stopped for physical dice. With no faces, the service rolls. */
    resume?: { ticket: string; faces: number[] | null };
  }

  interface SnareKind {
    preset: string;
    name: string;
    binding: string;
  }

  interface PublicOffer {
    action: Action;
    label: string;
    group: string;
  }

  interface Answer {
    problem?: { code: string; detail: string };
    /** The id of the action that was taken. */
    result?: string;
    /** Whether only referees get the action's card. */
    blind?: boolean;
    blows?: Blow[];
    needed?: NeededRoll;
    ticket?: string;
    offers?: PublicOffer[];
    summary?: string;
    snares?: SnareKind[];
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
