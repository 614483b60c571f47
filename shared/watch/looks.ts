import { draftsOf, type Proposal, proposalsOf } from '../draft/drafts.ts';
import { actionOf } from '../language/actions.ts';
import { type Exploration, type Job, newExploration } from '../learn/exploration.ts';
import { explore } from '../learn/explorer.ts';
import { PRIORITY } from '../learn/plan/priorities.ts';
import { type AppModel, modelOf } from '../model/model.ts';
import { plainAddress, viewKey } from '../model/routes.ts';
import type { App } from '../recipe/app.ts';
import type { Draft } from '../recipe/recipe.ts';
import { ROW_NAME } from '../recipe/row-name.ts';
import { isSameView } from '../recipe/url-template.ts';
import { Rehearser } from '../rehearse/rehearser.ts';
import { classifyRequest } from '../requests/request-kind.ts';
import { isVerb } from '../risk/words.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { DESKTOP } from '../tab/width.ts';
import type { Act } from '../teach/act.ts';
import { isSearching } from '../teach/tidy.ts';
import { bounded, type Trace } from '../trace/trace.ts';

/** A page that the person has looked at, and what they did to read it. */
export interface Look {
  url: string;
  how: 'opened' | 'searched' | 'opened a row' | `pressed ${string}`;
  /** The name of the row that led to it. */
  record?: string;
}

const LOOKING = {
  /** Just under the start page's weight. That page has rules of its own, meant for a list that the person chose. */
  weight: 0.95,
  budgetMs: 30_000,
  mostViews: 60,
};

/**
 * Drafts reading tools. A person's gestures do not show what they read, so the explorer opens the same pages under the
 * guard and drafts only their reads.
 */
export class Looks {
  private readonly exploration: Exploration;
  private readonly done = new Set<string>();
  /** Jobs that the explorer found on the pages. Each waits until the person has done the same kind of thing. */
  private readonly offered: Job[] = [];

  constructor(
    private readonly runtime: Runtime,
    private readonly app: App,
  ) {
    this.exploration = { ...newExploration(app.url), app };
  }

  /** Gives all reading drafts so far, or none where the look adds nothing. */
  async follow(
    { url: address, how, record }: Look,
    sourceTab: string | undefined,
    signal: AbortSignal,
  ): Promise<Draft[]> {
    const { exploration, app, done, offered } = this;
    const { routes, replays, traces, jobs } = exploration;
    const url = plainAddress(routes, address);
    const key = viewKey(routes, url);
    const isOffered = (job: Job): boolean => howOf(job) === how && viewKey(routes, job.place.url) === key;
    if (how.startsWith('pressed') && !offered.some(isOffered)) return [];
    if (done.has(`${how} ${key}`) || exploration.log.views.length >= LOOKING.mostViews) return [];
    done.add(`${how} ${key}`);
    const place = { url, weight: LOOKING.weight, via: '', record };
    const opening: Job = { kind: 'view', place, priority: PRIORITY.start, label: 'a page' };
    const admits = (job: Job): boolean => {
      const isHere = viewKey(routes, job.place.url) === key;
      const isWanted =
        job === opening || (isHere && (job.kind === 'view' ? job.place.frames !== undefined : howOf(job) === how));
      if (!isWanted && howOf(job)) offered.push(job);
      return isWanted;
    };
    jobs.push(opening, ...offered.splice(0));
    // The explorer guesses how much a page matters. The person has shown it.
    const asLookedAt = (trace: Trace): Trace => ({ ...trace, place: { ...trace.place, weight: LOOKING.weight } });
    const model = (): AppModel => modelOf(app, bounded(traces).map(asLookedAt));
    const proposals = (): Proposal[] =>
      proposalsOf(model(), replays).filter(
        ({ operation, isWanted }) => isWanted && (operation.changes.length === 0 || operation.verb === 'open'),
      );
    await Rehearser.use(this.runtime, { url, app, sourceTab, width: DESKTOP.width }, (first) => {
      const timing = { startedAt: Date.now(), budgetMs: LOOKING.budgetMs };
      return explore({
        exploration,
        first,
        allowed: [],
        ...timing,
        signal,
        admits,
        model,
        proposals,
        report: () => undefined,
      });
    });
    return draftsOf(proposals());
  }
}

function howOf(job: Job): Look['how'] | undefined {
  if (job.kind === 'search') return 'searched';
  if (job.kind !== 'control' || job.step.do !== 'click') return undefined;
  const { row, locators, description } = job.step.target;
  const isOnName =
    locators.length === 0 || locators.some((locator) => locator.by === 'role' && locator.name === ROW_NAME);
  if (row) return isOnName ? 'opened a row' : undefined;
  // A search field may come up only when its button is pressed.
  return /\bsearch\b/i.test(description) ? 'searched' : `pressed ${description}`;
}

/**
 * The pages that the gestures after `looked` were on or led to. One that a button or an acting link led to is left out,
 * since opening it might act again.
 */
export function looksIn(gestures: Act[], looked: number, present: string): Look[] {
  const looks = gestures.flatMap((act, index): Look[] => {
    const { id, url, step, seen, writes } = act;
    const to = gestures[index + 1]?.url ?? present;
    const label = seen?.control.label ?? '';
    const row = seen?.row?.isRecord && seen.row.target.locators.length === 0 ? seen.row : undefined;
    if (id <= looked) return [];
    if (isSearching(act)) return [{ url, how: 'searched' }];
    if (step.do === 'open') return [{ url, how: 'opened' }];
    const here: Look[] = seen?.row?.isRecord ? [{ url, how: 'opened' }] : [];
    if (isSameView(url, to) && step.do !== 'click') return here;
    if (isSameView(url, to) && row) return [...here, { url, how: 'opened a row' }];
    if (isSameView(url, to))
      return seen && !seen.field && !seen.row?.isRecord ? [{ url, how: `pressed ${seen.target.description}` }] : here;
    const onlyShows =
      row || (seen?.control.href && !isVerb(label) && !actionOf(label) && !writes.some(({ navigation }) => navigation));
    return onlyShows ? [...here, { url: to, how: 'opened', record: row?.key }] : here;
  });
  const all: Look[] = looked === 0 ? [{ url: gestures[0]?.url ?? present, how: 'opened' }, ...looks] : looks;
  const distinct = [...new Map(all.map((look) => [`${look.how} ${look.url}`, look])).values()];
  return distinct.filter(
    ({ url }) => url.startsWith('http') && classifyRequest({ method: 'GET', url, body: '' }) === 'read',
  );
}
