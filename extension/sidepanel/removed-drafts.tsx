import type { JSX } from 'preact';
import { modeToGoOn } from '../../shared/lifecycle/learn.ts';
import type { StoredApp } from '../../shared/protocol/library.ts';
import { Button, FailureNotice, Section } from '../ui/kit.tsx';
import { useAction } from '../ui/use-action.ts';
import { commands } from '../ui/worker.ts';

/** Learning leaves removed drafts out for good, so this is the way back. */
export function RemovedDrafts({ stored, busy }: { stored: StoredApp; busy: boolean }): JSX.Element | null {
  const action = useAction();
  const { app, removed } = stored;
  if (removed.length === 0) return null;
  async function findAgain(): Promise<void> {
    await commands.forgetRemovals(app.name);
    await commands.learn({ url: app.url, app: app.name, mode: modeToGoOn(stored) });
  }
  return (
    <Section title="Removed drafts">
      <p class="muted">
        Learning no longer offers <code>{removed.join(', ')}</code>.
      </p>
      <div class="row">
        <Button busy={action.busy} disabled={busy} onClick={() => action.run(findAgain)}>
          Learn them again
        </Button>
      </div>
      <FailureNotice failure={action.failure} />
    </Section>
  );
}
