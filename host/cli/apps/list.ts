import type { Command } from 'commander';
import { parseAppName } from '../../../shared/lifecycle/app-name.ts';
import type { StoredApp } from '../../../shared/protocol/library.ts';
import type { Store } from '../../store/store.ts';
import { withContext } from '../command.ts';
import { report, say, table } from './terminal.ts';
import { draftLines, summaryOf, toolLines } from './views.ts';

export function listCommand(program: Command): void {
  program
    .command('list')
    .description("List the learned apps, or one app's tools and drafts")
    .argument('[app]', 'the app')
    .option('--json', 'print the result as JSON')
    .action((app: string | undefined, { json }: { json?: boolean }) =>
      withContext(({ store }) => (app === undefined ? listApps(store, json) : listApp(store, parseAppName(app), json))),
    );
}

async function listApps(store: Store, json?: boolean): Promise<void> {
  const { apps, unreadable } = await store.listApps();
  const rows = apps.map((stored) => {
    const { app, version = '-', tools, drafts } = stored;
    return [app.name, version, `${tools.length}`, `${drafts.length}`, healthOf(stored), app.url];
  });
  const lines = table([['App', 'Version', 'Tools', 'Drafts', 'Validation', 'URL'], ...rows]);
  report(
    json,
    { apps: apps.map(summaryOf), unreadable },
    rows.length > 0 ? lines : ['No apps yet. Run `rote learn URL`.'],
  );
  for (const { name, error } of unreadable) say(`${name} cannot be read: ${error}`);
}

async function listApp(store: Store, name: string, json?: boolean): Promise<void> {
  const stored = await store.getApp(name);
  const drafts = stored.drafts.length > 0 ? ['', ...draftLines(stored)] : [];
  report(json, summaryOf(stored), [...toolLines(stored), ...drafts, ...stored.notices]);
}

function healthOf({ validation }: StoredApp): string {
  if (!validation) return '-';
  return validation.passing ? 'passing' : 'failing';
}
