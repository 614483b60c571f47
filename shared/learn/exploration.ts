import type { Control } from '../page/scan/page-map.ts';
import type { ExplorationLog } from '../protocol/learning.ts';
import type { App } from '../recipe/app.ts';
import { hashData } from '../recipe/hash.ts';
import type { Step } from '../recipe/step.ts';
import type { List } from '../recipe/target.ts';
import type { Flow, Observation, Place } from './observation.ts';
import { newRoutes, type Routes } from './routes.ts';

interface JobBase {
  place: Place;
  /** Best first. */
  priority: number;
  label: string;
  /** It was cut off, so what it met the first time does not count as seen. */
  isResumed?: boolean;
}

export interface ViewJob extends JobBase {
  kind: 'view';
}

export interface ControlJob extends JobBase {
  kind: 'control';
  /** Leads to where the control shows. */
  flow: Flow;
  step: Step;
  control?: Control;
  /** The list whose rows may change, and the control's like beside it, should it turn out to be a filter. */
  watched?: List;
  group?: { list: List; labels: string[] };
  /** By which the person can allow it. */
  id?: string;
  /** Why it is dangerous, where the person has allowed it. */
  danger?: string;
}

export interface FormJob extends JobBase {
  kind: 'form' | 'search';
  flow: Flow;
  /** Which of the place's forms. */
  signature: string;
}

export type Job = ViewJob | ControlJob | FormJob;

/** All that learning knows so far. It is JSON, so that a checkpoint can hold it. */
export interface Exploration {
  format: 2;
  app: App;
  routes: Routes;
  language?: string;
  jobs: Job[];
  /** Taken and not finished. */
  started: Job[];
  /** How often each view or control has been met. */
  seen: Record<string, number>;
  observations: Observation[];
  /** How many controls each page shows once it has drawn itself. */
  controlCounts: Record<string, number>;
  /** Writes that the app sends with no one asking. */
  background: string[];
  /** By `replayKey`. */
  replays: Record<string, { error?: string }>;
  log: ExplorationLog;
}

/** A checkpoint in another format only costs starting again. */
export function resumable(state: unknown): Exploration | undefined {
  if ((state as Exploration | undefined)?.format !== 2) return undefined;
  const exploration = structuredClone(state as Exploration);
  for (const job of exploration.started.splice(0)) exploration.jobs.push({ ...job, isResumed: true });
  return exploration;
}

/** The app gets its name once its first page has been seen. */
export function newExploration(url: string): Exploration {
  const app: App = { name: 'app', displayName: new URL(url).host, url, basePath: '/', frameOrigins: [] };
  const log = { views: [], probes: [], operations: [], skipped: [], unexplored: [], seconds: 0 };
  return {
    format: 2,
    app,
    routes: newRoutes(app.url),
    jobs: [],
    started: [],
    seen: {},
    observations: [],
    controlCounts: {},
    background: [],
    replays: {},
    log,
  };
}

/** Counts a meeting, and gives how many there were before it. */
export function meet({ seen }: Exploration, key: string): number {
  const before = seen[key] ?? 0;
  seen[key] = before + 1;
  return before;
}

export function controlId(key: string): string {
  return hashData(key).slice(0, 10);
}

/** Staying on a page that is already loaded saves a load. */
const SAME_PAGE_BONUS = 12;

/** Each probe of a page makes its next one less urgent, so that one rich page does not take the whole budget. */
const FATIGUE = 0.97;
/** What promises less than this costs time and gives tools that no one wants. */
const LEAST_PRIORITY = 18;

export function hasJobs({ jobs }: Exploration): boolean {
  return jobs.some(({ priority }) => priority >= LEAST_PRIORITY);
}

export function takeJob(exploration: Exploration, loadedUrl: string | undefined): Job | undefined {
  const { jobs, seen } = exploration;
  const worth = ({ priority, place }: Job): number =>
    priority * Math.max(0.7, FATIGUE ** (seen[`probe ${place.url}`] ?? 0)) +
    (place.url === loadedUrl ? SAME_PAGE_BONUS : 0);
  const [best] = jobs
    .filter(({ priority }) => priority >= LEAST_PRIORITY)
    .sort((first, second) => worth(second) - worth(first));
  if (!best) return undefined;
  meet(exploration, `probe ${best.place.url}`);
  exploration.started.push(...jobs.splice(jobs.indexOf(best), 1));
  return best;
}
