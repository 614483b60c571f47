import { approvalOf } from '../../host/lifecycle/approve.ts';
import type { App } from '../../shared/recipe/app.ts';
import type { Draft } from '../../shared/recipe/recipe.ts';
import type { Session } from './session.ts';

/** Stores another run's drafts as the approved tools of this session's app. */
export async function adopt({ app, store, rote }: Session, learned: { app: App; drafts: Draft[] }): Promise<string> {
  const moved = { ...learned.app, url: learned.app.url.replace(/^\w+:\/\/[^/]+/, app.origin) };
  const { app: stored, drafts } = await store.saveImported(moved, learned.drafts, { separate: false });
  await store.approve(
    stored.name,
    drafts.map((draft) => ({ ...approvalOf(draft), policy: 'allow' })),
  );
  await store.setProfile(stored.name, rote.profile);
  await store.allowOrigin(app.origin);
  return stored.name;
}
