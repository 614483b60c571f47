import type { DirectRoute } from '../recipe/direct-route.ts';
import type { Repair } from '../recipe/recipe.ts';
import type { Account } from './account.ts';
import type { Activity } from './activity.ts';
import type { Question } from './call.ts';
import type { HeldRequest } from './held.ts';

export const POLICIES = ['allow', 'ask', 'off'] as const;
export type Policy = (typeof POLICIES)[number];

export interface Grant {
  /** `hashRecipe` of what the person approved. */
  hash: string;
  /** The origin that it was approved for. */
  origin: string;
  policy: Policy;
  repairs: Repair[];
}

/** A learned tool's call, with what it shows of the tool. */
export interface CallRecord extends Activity {
  /** It failed because the app has changed. */
  blamesApp?: boolean;
  /** Targets that this call found again, confirmed by its outcome check. */
  repairs?: Repair[];
}

/** A direct route that has been proven for the recipe with this id and this `routeKeyOf`. */
export interface FoundRoute {
  id: string;
  key: string;
  direct: DirectRoute;
}

/** What the code beside a driver needs from the store. */
export interface Authority {
  grant(app: string, tool: string): Promise<Grant | undefined>;
  allowedOrigins(): Promise<string[]>;
  allowOrigin(origin: string): Promise<void>;
  heldRequests(origin: string): Promise<HeldRequest[]>;
  /** Adds what the guard has found. It never marks a request as a read. */
  noteHeld(origin: string, entries: HeldRequest[]): Promise<void>;
  /** The account that the origin was learned with, and any that the person has accepted since. */
  accounts(origin: string): Promise<Account[]>;
  setAccounts(origin: string, accounts: Account[]): Promise<void>;
  recordCall(app: string, record: CallRecord): Promise<void>;
  /** Gives each route to its draft. For an approved tool that makes a draft, which a person must approve. */
  offerRoutes(app: string, routes: FoundRoute[]): Promise<void>;
  /** Saves a file under a free name in a folder for its site, and gives its path. `folder` replaces the usual one. */
  saveDownload(file: { site: string; name: string; base64: string }, folder?: string): Promise<string>;
  /** Notes that the call with this key is about to write. The note outlives any process. */
  markWrite(app: string, key: string): Promise<void>;
  /** The call's outcome is known. */
  clearWrite(app: string, key: string): Promise<void>;
  /** When the call was marked, in epoch milliseconds, if that was never cleared. */
  unsettledWrite(app: string, key: string): Promise<number | undefined>;
}

/** Asks the person in the side panel. Resolves false when `signal` ends the wait. */
export type AskPerson = (question: Question, signal: AbortSignal) => Promise<boolean>;
