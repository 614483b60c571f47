import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type App, originOf } from '../../shared/recipe/app.ts';
import type { Overview } from '../background/panel/api.ts';
import { Button, FailureNotice, Notice } from '../ui/kit.tsx';
import { useAction } from '../ui/use-action.ts';
import { commands } from '../ui/worker.ts';
import { ConfirmButton } from './confirm-button.tsx';

/** Removing an app leaves its site open to agents, so the person is asked about that too. */
export function RemoveApp({ app, overview }: { app: App; overview: Overview }): JSX.Element {
  const action = useAction();
  const [isAsking, setAsking] = useState(false);
  const origin = originOf(app);
  const others = overview.apps.filter((other) => other.app.name !== app.name && originOf(other.app) === origin);

  function remove(revokes: boolean): void {
    void action.run(async () => {
      if (revokes) await commands.revokeOrigin(origin);
      await commands.removeApp(app.name);
    });
  }

  return (
    <>
      {isAsking ? (
        <Notice tone="warn" title={`Also stop agents from using ${origin}?`}>
          <p>
            Otherwise they can still open its pages, signed in as you.
            {others.length > 0 && ` It also serves ${others.map((other) => other.app.name).join(', ')}.`}
          </p>
          <div class="row wrap">
            <Button kind="primary" onClick={() => remove(true)}>
              Remove and revoke
            </Button>
            <Button onClick={() => remove(false)}>Only remove</Button>
            <Button kind="quiet" onClick={() => setAsking(false)}>
              Cancel
            </Button>
          </div>
        </Notice>
      ) : (
        <div class="row actions">
          <ConfirmButton
            label="Remove this app"
            onConfirm={() => (overview.origins.includes(origin) ? setAsking(true) : remove(false))}
          />
        </div>
      )}
      <FailureNotice failure={action.failure} />
    </>
  );
}
