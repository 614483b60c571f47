import type { JSX } from 'preact';
import type { StoredApp } from '../../shared/protocol/library.ts';
import { Badge, Empty, Section } from '../ui/kit.tsx';
import { when } from '../ui/words.ts';

const SHOWN_CALLS = 10;

export function RecentCalls({ apps }: { apps: StoredApp[] }): JSX.Element {
  const calls = apps
    .flatMap(({ app, recentCalls }) => recentCalls.map((call) => ({ ...call, app: app.name })))
    .sort((first, second) => second.at.localeCompare(first.at))
    .slice(0, SHOWN_CALLS);
  return (
    <Section title="Recent calls">
      {calls.length === 0 ? (
        <Empty>No calls yet.</Empty>
      ) : (
        <ul class="list compact">
          {calls.map(({ app, tool, at, milliseconds, success, category, repairs }) => (
            <li key={`${app} ${tool} ${at}`} class="row">
              <div class="grow">
                <p class="name truncate">{tool}</p>
                <p class="muted small truncate">
                  {apps.length > 1 && `${app} · `}
                  {when(at)} · {Math.round(milliseconds)} ms
                </p>
              </div>
              {repairs?.length ? <Badge tone="warn">repaired</Badge> : null}
              <Badge tone={success ? 'good' : 'bad'}>{success ? 'worked' : category}</Badge>
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}
