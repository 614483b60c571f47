import type { Replays } from '../draft/drafts.ts';
import type { AppModel } from '../model/model.ts';
import { newRoutes, type Routes } from '../model/routes.ts';
import type { Control } from '../page/scan/page-map.ts';
import type { HeldRequest } from '../protocol/held.ts';
import type { ExplorationLog } from '../protocol/learning.ts';
import { type App, appAt } from '../recipe/app.ts';
import { picksRow, type Step } from '../recipe/step.ts';
import type { List } from '../recipe/target.ts';
import type { Listing } from '../rehearse/tripwire.ts';
import type { Place, Trace, TraceStep } from '../trace/trace.ts';
import { isMoreMenu, opensSections } from './plan/priorities.ts';
import { urgencyOf } from './steering.ts';

/** A page that exploring has reached, or means to. */
export interface Stop extends Place {
  /** The list that would show a change made from here: its own, else the one that led here. */
  listing?: Listing;
  /** The link that leads here, where the evidence that it only shows something is weak. */
  doubt?: HeldRequest;
  /** It is the start page, whatever its weight. */
  isStart?: boolean;
  /** The state that its record is in, where it is opened because that differs from the first record's. */
  state?: string;
}

/** The steps taken from a page so far, and the row that they are tried on. */
export interface Flow extends Pick<Trace, 'steps' | 'values'> {
  /** The frame that the last step loaded, where the next ones go. */
  frames?: Place['frames'];
  row?: { list: List; key: string } & NonNullable<TraceStep['row']>;
}

export const EMPTY_FLOW: Flow = { steps: [], values: {} };
/** The placeholder for a flow's row. */
export const ROW = '#row';

export function isPicked({ steps }: Flow): boolean {
  return steps.some(({ step }) => picksRow(step));
}

interface JobBase {
  place: Stop;
  /** Best first. */
  priority: number;
  label: string;
  /** The job was cut off earlier, so what it met then does not count as seen. */
  isResumed?: boolean;
  /** Its form came to nothing when filled in whole, so only texts and what is required are filled now. */
  isPlain?: boolean;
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
  /** The list whose rows may change. `group` holds the similar controls beside this one, in case they are a filter. */
  watched?: List;
  group?: TraceStep['group'];
  /** The id by which the person can allow the control. */
  id?: string;
  /** Why it is dangerous, where the person has allowed it. */
  danger?: string;
  /** It is known to act, so whatever it sends is held. */
  isHeld?: boolean;
  /** Its items were tried as the values of one choice, and proved to be separate actions. */
  isMenu?: boolean;
  /** It has been tried on another row, whose state it depends on. */
  isOtherRow?: boolean;
}

export interface FormJob extends JobBase {
  kind: 'form' | 'search';
  flow: Flow;
  /** Which of the place's forms. */
  signature: string;
}

export type Job = ViewJob | ControlJob | FormJob;

const FORMAT = 3;

/** All that learning knows so far. It is JSON, so that a checkpoint can hold it. */
export interface Exploration {
  format: typeof FORMAT;
  app: App;
  /** What the traces so far show of the app's addresses. */
  routes: Routes;
  jobs: Job[];
  /** Taken and not finished. */
  started: Job[];
  /** How often each view or control has been met. */
  seen: Record<string, number>;
  traces: Trace[];
  replays: Replays;
  log: ExplorationLog;
}

/** Restores a checkpoint. One in another format is ignored, and learning starts again. */
export function resumable(state: unknown): Exploration | undefined {
  if ((state as Exploration | undefined)?.format !== FORMAT) return undefined;
  const exploration = structuredClone(state as Exploration);
  for (const job of exploration.started.splice(0)) exploration.jobs.push({ ...job, isResumed: true });
  return exploration;
}

/** The app gets its name once its first page has been seen. */
export function newExploration(url: string): Exploration {
  const log = { views: [], probes: [], operations: [], skipped: [], unexplored: [], seconds: 0 };
  return {
    format: FORMAT,
    app: appAt(url),
    routes: newRoutes(url),
    jobs: [],
    started: [],
    seen: {},
    traces: [],
    replays: {},
    log,
  };
}

/** Counts one more sighting of a key, and returns how many came before. */
export function meet({ seen }: Exploration, key: string): number {
  const before = seen[key] ?? 0;
  seen[key] = before + 1;
  return before;
}

const TURN = {
  /** Staying on a page that is already loaded saves a load. */
  samePage: 12,
  /** A job that only looks leaves the loaded page usable, so it goes before one that forces a reload. */
  looksAtSamePage: 45,
  /** Each probe of a page makes its next one less urgent, up to a point, so that one rich page does not take the whole budget. */
  fatigue: 0.97,
  mostFatigue: 0.7,
  /** A job of lower priority is never taken: it costs time and gives tools that no one wants. */
  leastPriority: 18,
};

export function hasJobs({ jobs }: Exploration): boolean {
  return jobs.some(({ priority }) => priority >= TURN.leastPriority);
}

function onlyLooks(job: Job): boolean {
  if (job.kind !== 'control' || job.flow.steps.length > 0) return false;
  const { step, control, flow, label } = job;
  const isRowMenu = flow.row !== undefined && (control?.kind === 'opener' || isMoreMenu(label));
  return control ? isRowMenu || opensSections(control) : step.do === 'hover' || step.do === 'right_click';
}

export function takeJob(exploration: Exploration, model: AppModel, showing: string | undefined): Job | undefined {
  const { jobs, seen, routes } = exploration;
  const worthOf = (job: Job): number => {
    const { url } = job.place;
    const fatigue = Math.max(TURN.mostFatigue, TURN.fatigue ** (seen[`probe ${url}`] ?? 0));
    const saving = url !== showing ? 0 : onlyLooks(job) ? TURN.looksAtSamePage * job.place.weight : TURN.samePage;
    return job.priority * urgencyOf(job, model, routes) * fatigue + saving;
  };
  const [best] = jobs
    .filter(({ priority }) => priority >= TURN.leastPriority)
    .map((job) => ({ job, worth: worthOf(job) }))
    .sort((first, second) => second.worth - first.worth)
    .map(({ job }) => job);
  if (!best) return undefined;
  meet(exploration, `probe ${best.place.url}`);
  exploration.started.push(...jobs.splice(jobs.indexOf(best), 1));
  return best;
}
