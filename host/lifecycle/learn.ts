import type { Call, Progress } from '../../shared/protocol/call.ts';
import type { Learned, LearnMode, LearnProgress, LearnRequest } from '../../shared/protocol/learning.ts';
import type { StoredApp } from '../../shared/protocol/library.ts';
import { parseWebUrl } from '../../shared/recipe/app.ts';
import { RoteError } from '../../shared/result/result.ts';
import type { Store } from '../store/store.ts';
import { parseAppName } from './app-name.ts';
import type { RoteContext } from './context.ts';

export const MODE_MEANINGS: Record<LearnMode, string> = {
  fresh: 'explore from nothing; the old version stays until the new one is approved',
  extend: 'keep the tools and add new ones',
  repair: 'test each tool and mend its targets',
  separate: 'make a second, independent set of tools',
};

export interface LearnOptions extends Omit<LearnRequest, 'sourceTab'> {
  mode?: LearnMode;
}

export interface LearnOutcome {
  stored: StoredApp;
  mode: LearnMode;
  /** Why learning ended early. It can be resumed. */
  unfinished?: string;
}

/** The app that learning this URL would learn again. A name that is given picks one, or asks for a new one. */
export async function findKnownApp(store: Store, url: string, name?: string): Promise<StoredApp | undefined> {
  const { href, origin } = parseWebUrl(url);
  if (!name) return store.findApp(href);
  const named = (await store.listApps()).apps.find(({ app }) => app.name === parseAppName(name));
  return named && new URL(named.app.url).origin === origin ? named : undefined;
}

/** Learns or re-learns an app, and stores the drafts. An app that has approved tools needs a mode. */
export async function learnApp(
  { store, browsers }: RoteContext,
  options: LearnOptions,
  call: Call,
): Promise<LearnOutcome> {
  const url = parseWebUrl(options.url).href;
  const name = options.name === undefined ? undefined : parseAppName(options.name);
  const found = await findKnownApp(store, url, name);
  const mode = chooseMode(options.mode, found, url);
  const known = mode === 'separate' ? undefined : found;
  // Learning afresh is how an app moves to another profile.
  const { service, profile, visible } = await (known && mode !== 'fresh'
    ? browsers.forApp(known)
    : browsers.forUrl(url));
  const progress = (update: Progress): void => {
    const { checkpoint } = (update.data ?? {}) as Partial<LearnProgress>;
    // A checkpoint only saves time, so learning goes on without one.
    if (checkpoint) store.saveCheckpoint(checkpoint).catch(() => undefined);
    call.progress(update);
  };
  const { budgetSeconds, allow, resume, waitForLogin = visible } = options;
  const learned: Learned =
    known && mode === 'repair'
      ? await service.repairApp({ app: known.app, tools: known.tools, unexplored: [], budgetSeconds }, call)
      : await service.learn({ url, name, budgetSeconds, allow, resume, waitForLogin }, { ...call, progress });
  const stored = await store.saveLearned(
    { ...learned, app: { ...learned.app, name: name ?? learned.app.name } },
    {
      mode: name && !known ? 'separate' : mode,
      // Mending or adding tools in a sandbox must not cut the others loose from their account.
      profile: (mode !== 'fresh' && known?.profile) || profile,
      app: known?.app.name,
    },
  );
  return { stored, mode, unfinished: learned.unfinished?.reason };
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
