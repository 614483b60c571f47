import type { App } from '../recipe/app.ts';
import type { Draft, Effect } from '../recipe/recipe.ts';
import type { HeldRequest } from './held.ts';

export const LEARN_MODES = ['fresh', 'extend', 'repair', 'separate'] as const;
export type LearnMode = (typeof LEARN_MODES)[number];

/** Shown before learning starts. */
export const LEARNING_CAVEAT =
  'While it learns, Rote sends only what it has reason to take for a read. It cannot stop an app that changes data when a page is merely opened, such as marking a message read.';

export const OUT_OF_TIME = 'The time ran out before all of the app was explored.';

export interface SkippedControl {
  /** Stable across runs. Pass it in `allow` to have the control rehearsed. */
  id: string;
  label: string;
  url: string;
  reason: string;
  dangerous: boolean;
}

export interface ExplorationLog {
  views: {
    url: string;
    template: string;
    title: string;
    regions: string[];
    controls: Record<string, number>;
    obfuscatedClasses: boolean;
  }[];
  probes: { view: string; action: string; risk: string; found: string; ms: number }[];
  /** The app model's record types, the most wanted first. */
  types?: { name: string; fields: object; id?: string; key?: string; views: string[]; gaps: Effect[] }[];
  operations: { name: string; evidence: string[] }[];
  skipped: SkippedControl[];
  /** Requests that were held though they may be reads, and those that the tripwire caught. */
  held?: HeldRequest[];
  /** Views and controls that the budget did not reach. */
  unexplored: string[];
  seconds: number;
}

/** Enough to go on after a crash, a closed tab, Stop or the end of the time. `state` is JSON that only the learner reads. */
export interface Checkpoint {
  app: App;
  drafts: Draft[];
  state: unknown;
  /** The stored app that got the drafts so far. */
  storedAs?: string;
  /** The drafts are for a second app at this address, which is not stored yet. */
  isSeparate?: boolean;
}

export interface LearnRequest {
  url: string;
  name?: string;
  /** The person's tab, for its `sessionStorage` and for signing in. It is never acted on. */
  sourceTab?: string;
  budgetSeconds?: number;
  /** Ids of dangerous controls that the person has said yes to. */
  allow?: string[];
  resume?: Checkpoint;
  /** At a login page, wait for the person to sign in instead of failing with `auth_required`. */
  waitForLogin?: boolean;
}

/** The `data` of learning's progress. */
export interface LearnProgress {
  phase: 'preparing' | 'signing_in' | 'exploring' | 'validating';
  /** Sent whenever the drafts have changed. */
  checkpoint?: Checkpoint;
  gaps?: string[];
}

/** What drafts were made from. It is JSON that only the app model reads, and quotes the person's data. */
export interface Evidence {
  traces: { source: string; place: { url: string } }[];
  replays?: Record<string, unknown>;
}

export interface Learned {
  app: App;
  /** Best first. */
  drafts: Draft[];
  evidence?: Evidence;
  log: ExplorationLog;
  /** Base64 JPEG by file name. */
  screenshots: Record<string, string>;
  /** Present when learning was stopped or cut off. */
  unfinished?: { reason: string; checkpoint: Checkpoint };
  /** Present when the time ran out with something worthwhile left to try. */
  rest?: Checkpoint;
}

/** Each gap as its effect and its record type, such as `delete ticket`. */
export function gapsIn(types: { name: string; gaps: string[] }[] = []): string[] {
  return types.flatMap(({ name, gaps }) => gaps.map((effect) => `${effect} ${name}`));
}

/** The name that is offered for the tool that fills a gap. */
export function toolNameFor(gap: string): string {
  return gap.replace(' ', '_');
}
