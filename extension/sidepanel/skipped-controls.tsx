import type { JSX } from 'preact';
import { modeToGoOn } from '../../shared/lifecycle/learn.ts';
import type { StoredApp } from '../../shared/protocol/library.ts';
import { Button, FailureNotice } from '../ui/kit.tsx';
import { useAction } from '../ui/use-action.ts';
import { count } from '../ui/words.ts';
import { commands } from '../ui/worker.ts';

interface SkippedControlsProps {
  stored: StoredApp;
  busy: boolean;
  /** What the person allowed for the last learning, which allowing one more must not take back. */
  allowed: string[];
}

export function SkippedControls({ stored, busy, allowed }: SkippedControlsProps): JSX.Element | null {
  const { app } = stored;
  const action = useAction();
  const controls = stored.skipped.filter(({ dangerous }) => dangerous);
  if (controls.length === 0) return null;

  function allow(id: string): void {
    const order = { url: app.url, app: app.name, mode: modeToGoOn(stored), allow: [...allowed, id] };
    void action.run(() => commands.learn(order));
  }

  return (
    <details>
      <summary>{count(controls.length, 'control')} skipped as dangerous</summary>
      <div class="stack">
        <p class="muted">
          These may change data. Allow one, and Rote learns again and activates it, with all that it sends held back.
        </p>
        <ul class="list compact">
          {controls.map(({ id, label, reason, url }) => (
            <li key={id} class="row">
              <div class="grow">
                <strong>{label}</strong>
                <p class="muted small">{reason}</p>
                <p class="muted small truncate">{url.replace(/^https?:\/\/[^/]+/, '')}</p>
              </div>
              <Button aria-label={`Allow ${label}`} disabled={busy} onClick={() => allow(id)}>
                Allow
              </Button>
            </li>
          ))}
        </ul>
        <FailureNotice failure={action.failure} />
      </div>
    </details>
  );
}
