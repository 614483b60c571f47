import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { exportApp, importApp } from '../../host/lifecycle/transfer.ts';
import { allowImported } from '../eval/adopt.ts';
import { seekAllRoutes } from '../eval/all-routes.ts';
import { learnAndApprove } from '../eval/learn.ts';
import type { Session } from '../eval/session.ts';

/** Learns the app from the popup and gives its name. With a folder, an earlier run's tools are imported instead. */
export async function provideTools(session: Session, folder?: string): Promise<string> {
  const { app, store, rote } = session;
  const file = folder && join(folder, `${app.name}.json`);
  if (file && existsSync(file)) return allowImported(session, await importApp(store, file, { origin: app.origin }));
  const { name } = (await learnAndApprove(session)).drafted.app;
  await (await rote.sidePanel()).close();
  await seekAllRoutes(session, name);
  if (file) await exportApp(store, name, file);
  return name;
}
