import { z } from 'zod';
import { type AppSummary, awaitsReview, type Library } from '../../shared/protocol/library.ts';
import { messageOf } from '../../shared/result/result.ts';
import { cachedByFile, readStored } from '../files/json-file.ts';
import { appNames, appPaths } from '../files/layout.ts';
import { stateOutlineSchema } from '../files/schemas.ts';
import { inFolder } from './app-files.ts';
import { Health } from './health.ts';

/** An open panel asks after every change, so only the files that have changed are parsed. */
const readOutline = cachedByFile((path) => readStored(path, stateOutlineSchema));
const readTicks = cachedByFile((path) =>
  readStored(path, z.object({ drafts: z.array(z.object({ ticked: z.boolean() })) })),
);

export async function summariseApps(home: string): ReturnType<Library['summariseApps']> {
  const apps: AppSummary[] = [];
  const unreadable: { name: string; error: string }[] = [];
  for (const name of await appNames(home)) {
    await summaryOf(home, name).then(
      (summary) => summary && apps.push(summary),
      (error: unknown) => unreadable.push({ name, error: messageOf(error) }),
    );
  }
  return { apps, unreadable };
}

async function summaryOf(home: string, name: string): Promise<AppSummary | undefined> {
  const paths = appPaths(home, name);
  const stored = await readOutline(paths.state);
  if (!stored) return undefined;
  const state = inFolder(stored, name);
  const { app, version, tools, validation } = state;
  const [{ drafts = [] } = {}, health] = await Promise.all([
    readTicks(paths.drafts).catch(() => undefined),
    Health.read(home, state),
  ]);
  return {
    app,
    tools: tools.length,
    toReview: awaitsReview({ drafts, version }) ? drafts.length : 0,
    failing: tools.filter(({ recipe }) => health.of(recipe)).length,
    isValidated: validation !== undefined,
  };
}
