import { approvalOf } from '../../host/lifecycle/approve.ts';
import type { StoredApp } from '../../shared/protocol/library.ts';
import type { App } from '../../shared/recipe/app.ts';
import type { Draft } from '../../shared/recipe/recipe.ts';
import type { Session } from './session.ts';

/** Stores another run's drafts as the approved tools of this session's app. */
export async function adopt(session: Session, learned: { app: App; drafts: Draft[] }): Promise<string> {
  const moved = { ...learned.app, url: learned.app.url.replace(/^\w+:\/\/[^/]+/, session.app.origin) };
  return allowImported(session, await session.store.saveImported(moved, learned.drafts, { separate: false }));
}

/** Approves every draft of an imported app at Allow, for this session's browser and origin. Gives the app's name. */
export async function allowImported(
  { app, store, rote }: Session,
  { app: stored, drafts }: StoredApp,
): Promise<string> {
  await store.approve(
    stored.name,
    drafts.map((draft) => ({ ...approvalOf(draft), policy: 'allow' })),
  );
  await store.setProfile(stored.name, rote.profile);
  await store.allowOrigin(app.origin);
  return stored.name;
}
