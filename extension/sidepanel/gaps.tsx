import type { JSX } from 'preact';
import { withArticle } from '../../shared/model/nouns.ts';
import { toolNameFor } from '../../shared/protocol/learning.ts';
import type { OpenedApp } from '../background/panel/api.ts';
import { Button, FailureNotice, Section } from '../ui/kit.tsx';
import { useAction } from '../ui/use-action.ts';
import { commands } from '../ui/worker.ts';

/** Gaps of the main record types come first, and later ones are seldom wanted. */
const MOST_GAPS = 12;

/** What learning has not found, and the way on where it had more to try. */
export function Gaps({ stored, busy }: { stored: OpenedApp; busy: boolean }): JSX.Element | null {
  const { app, gaps, canGoOn } = stored;
  const action = useAction();
  if (gaps.length === 0 && !canGoOn) return null;
  const order = { url: app.url, app: app.name, resume: true };
  return (
    <Section title="Not found">
      {gaps.length > 0 && (
        <ul class="list compact">
          {gaps.slice(0, MOST_GAPS).map((gap) => (
            <li key={gap}>
              <Button
                kind="quiet"
                disabled={busy}
                onClick={() => action.run(() => commands.record(app.url, toolNameFor(gap)))}
              >
                Show me how you {inWords(gap)}
              </Button>
            </li>
          ))}
        </ul>
      )}
      {canGoOn && (
        <div class="row">
          <p class="muted grow">Learning ended with more to try.</p>
          <Button busy={action.busy} disabled={busy} onClick={() => action.run(() => commands.learn(order))}>
            Keep learning
          </Button>
        </div>
      )}
      <FailureNotice failure={action.failure} />
    </Section>
  );
}

function inWords(gap: string): string {
  const [verb = '', type = ''] = gap.split(' ');
  return `${{ get: 'read', search: 'search for' }[verb] ?? verb} ${withArticle(type)}`;
}
