import type { LearnService } from '../learn/service.ts';
import type { Call, Progress } from '../protocol/call.ts';
import type { LearnMode, LearnProgress, LearnRequest } from '../protocol/learning.ts';
import type { Library, StoredApp } from '../protocol/library.ts';
import type { RouteService } from '../proving/service.ts';
import { parseWebUrl } from '../recipe/app.ts';
import { LIMITS } from '../result/limits.ts';
import { RoteError } from '../result/result.ts';
import type { ValidationService } from '../validate/service.ts';
import { parseAppName } from './app-name.ts';
import { addRoutes, secondsForRoutes } from './routes.ts';

export const MODE_MEANINGS: Record<LearnMode, string> = {
  fresh: 'explore from nothing; the old version stays until the new one is approved',
  extend: 'keep the tools and add new ones',
  repair: 'test each tool and mend its targets',
  separate: 'make a second, independent set of tools',
};

export interface LearnOrder extends Omit<LearnRequest, 'sourceTab' | 'resume'> {
  mode?: LearnMode;
  /** The stored app that is learned again, where the caller has one in mind. */
  app?: string;
  /** For a repair: the id of the one tool to mend. */
  only?: string;
  /** Go on from the checkpoint, if there is one. */
  resume?: boolean;
}

/** The browser that learns. */
export interface Learner {
  service: LearnService & RouteService & Pick<ValidationService, 'repairApp'>;
  profile: string;
  /** A person can sign in there. */
  visible: boolean;
  sourceTab?: string;
}

/** What the CLI, the MCP server and the side panel each bring to learning. */
export interface LearnSetting {
  library: Library;
  /** `known` is given where the app must be learned in the profile that it is bound to. */
  learnerFor(url: string, known?: StoredApp): Promise<Learner>;
}

export interface LearnOutcome {
  /** Absent where learning ended early with nothing to store. */
  stored?: StoredApp;
  mode: LearnMode;
  /** Why learning ended early. It can be resumed. */
  unfinished?: string;
  /** The time ran out with something worthwhile left to try. That can be resumed too. */
  isOutOfTime: boolean;
}

/** The app that learning this URL would learn again. A name that is given picks one, or asks for a new one. */
export async function findKnownApp(library: Library, url: string, name?: string): Promise<StoredApp | undefined> {
  const { href, origin } = parseWebUrl(url);
  if (!name) return library.findApp(href);
  const named = (await library.listApps()).apps.find(({ app }) => app.name === parseAppName(name));
  return named && new URL(named.app.url).origin === origin ? named : undefined;
}

/** Learns or re-learns an app, and stores the drafts. An app that has approved tools needs a mode. */
export async function learnApp(
  { library, learnerFor }: LearnSetting,
  order: LearnOrder,
  call: Call,
): Promise<LearnOutcome> {
  const url = parseWebUrl(order.url).href;
  const name = order.name === undefined ? undefined : parseAppName(order.name);
  const resume = order.resume && order.mode !== 'repair' ? await library.findCheckpoint(url) : undefined;
  // The drafts so far may have gone to a separate app, and the rest must follow them.
  const goesOn = resume?.storedAs === undefined || name ? undefined : await findKnownApp(library, url, resume.storedAs);
  const found = goesOn ?? (await (order.app ? library.getApp(order.app) : findKnownApp(library, url, name)));
  const resumedMode = resume && (resume.isSeparate ? 'separate' : modeToGoOn(found));
  const isStoredApart = goesOn && (!goesOn.version || order.mode === 'separate');
  const mode = chooseMode(isStoredApart ? modeToGoOn(goesOn) : (order.mode ?? resumedMode), found, url);
  const known = mode === 'separate' ? undefined : found;
  const destination = { storedAs: known?.app.name, isSeparate: mode === 'separate' };
  // Learning afresh is how an app moves to another profile.
  const { service, profile, visible, sourceTab } = await learnerFor(url, mode === 'fresh' ? undefined : known);
  let checkpointSaved: Promise<unknown> | undefined;
  const progress = (update: Progress): void => {
    const { checkpoint } = (update.data ?? {}) as Partial<LearnProgress>;
    // A checkpoint only saves time, so learning goes on without one.
    if (checkpoint) checkpointSaved = library.saveCheckpoint({ ...checkpoint, ...destination }).catch(() => undefined);
    call.progress(update);
  };
  const { budgetSeconds: seconds = LIMITS.learningSeconds, allow, waitForLogin = visible } = order;
  const continued = resume || mode === 'extend' ? known : undefined;
  const budgetSeconds = seconds - (mode === 'repair' ? 0 : secondsForRoutes(seconds, continued));
  const learned =
    known && mode === 'repair'
      ? await service.repairApp(
          {
            app: known.app,
            tools: known.tools.filter(({ recipe }) => (order.only ?? recipe.id) === recipe.id),
            unexplored: [],
            budgetSeconds,
            sourceTab,
          },
          call,
        )
      : await service.learn(
          { url: resume?.app.url ?? url, name, budgetSeconds, allow, resume, waitForLogin, sourceTab },
          { ...call, progress },
        );
  await checkpointSaved;
  const outcome = { mode, unfinished: learned.unfinished?.reason, isOutOfTime: learned.rest !== undefined };
  // Saving nothing would replace the drafts that are waiting.
  if (learned.unfinished && learned.drafts.length === 0) return outcome;
  const stored = await library.saveLearned(
    { ...learned, app: { ...learned.app, name: name ?? learned.app.name } },
    {
      mode: name && !known ? 'separate' : mode,
      // Repairing or extending in a sandbox keeps the app's profile, so that its other tools keep their account.
      profile: (mode !== 'fresh' && known?.profile) || profile,
      app: known?.app.name,
    },
  );
  if (learned.unfinished || mode === 'repair') return { ...outcome, stored };
  return {
    ...outcome,
    stored: await addRoutes(library, { service, sourceTab }, stored, seconds - learned.log.seconds, call),
  };
}

/** More learning joins the drafts that wait, and replaces tools only if those drafts were going to. */
export function modeToGoOn(stored: StoredApp | undefined): LearnMode {
  return !stored?.version || stored.pending?.mode === 'fresh' ? 'fresh' : 'extend';
}

function chooseMode(given: LearnMode | undefined, known: StoredApp | undefined, url: string): LearnMode {
  if (given === 'repair' && !known?.version) {
    throw new RoteError(
      'invalid_input',
      `No approved app serves ${url}, so there is none to repair.`,
      'Learn it first.',
    );
  }
  if (given || !known?.version) return given ?? 'fresh';
  const modes = Object.entries(MODE_MEANINGS).map(([mode, meaning]) => `${mode} (${meaning})`);
  throw new RoteError(
    'invalid_input',
    `${url} is already learned as ${known.app.name} ${known.version}.`,
    `Give a mode: ${modes.join(', ')}.`,
    { app: known.app.name, modes: MODE_MEANINGS },
  );
}
