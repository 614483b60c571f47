import type { JSX } from 'preact';
import type { StoredApp } from '../../shared/protocol/library.ts';
import { originOf } from '../../shared/recipe/app.ts';
import type { Overview } from '../background/panel/api.ts';
import { awaitsReview, troubleOf } from '../ui/health.ts';
import { Badge, Button, Empty, FailureNotice, Section } from '../ui/kit.tsx';
import { useAction } from '../ui/use-action.ts';
import { count } from '../ui/words.ts';
import { commands } from '../ui/worker.ts';
import { HeldRequests } from './held-requests.tsx';
import { RecentCalls } from './recent-calls.tsx';

export function LibraryView({ overview, onOpen }: { overview: Overview; onOpen(app: string): void }): JSX.Element {
  const apps = overview.apps.toSorted((first, second) => Number(awaitsReview(second)) - Number(awaitsReview(first)));
  return (
    <>
      <Section title="Learned apps">
        {apps.length === 0 ? (
          <Empty>No apps yet. Learn one that you work in, and its tools appear here.</Empty>
        ) : (
          <ul class="list">
            {apps.map((stored) => (
              <li key={stored.app.name} class="opens">
                <button type="button" class="row" onClick={() => onOpen(stored.app.name)}>
                  <span class="grow stack tight">
                    <strong class="truncate">{stored.app.displayName || stored.app.name}</strong>
                    <span class="muted small truncate">
                      {stored.app.name} · {count(stored.tools.length, 'tool')}
                    </span>
                  </span>
                  <AppHealth stored={stored} />
                </button>
              </li>
            ))}
          </ul>
        )}
        {overview.unreadable.map(({ name, error }) => (
          <FailureNotice key={name} failure={{ error: `${name} cannot be read.`, hint: error }} />
        ))}
      </Section>
      {Object.entries(overview.held)
        .filter(([origin]) => !apps.some(({ app }) => originOf(app) === origin))
        .map(([origin, held]) => (
          <HeldRequests key={origin} origin={origin} held={held} />
        ))}
      {apps.length > 0 && <RecentCalls apps={apps} />}
      {overview.origins.length > 0 && <AllowedOrigins origins={overview.origins} />}
    </>
  );
}

function AppHealth({ stored }: { stored: StoredApp }): JSX.Element | null {
  const failing = stored.tools.filter((tool) => troubleOf(stored, tool)).length;
  if (awaitsReview(stored)) return <Badge tone="warn">{count(stored.drafts.length, 'draft')} to review</Badge>;
  if (failing > 0) return <Badge tone="bad">{failing} failing</Badge>;
  if (stored.tools.length === 0) return null;
  return stored.validation ? <Badge tone="good">healthy</Badge> : <Badge>not validated</Badge>;
}

function AllowedOrigins({ origins }: { origins: string[] }): JSX.Element {
  const action = useAction();
  return (
    <Section title="Sites that agents may use">
      <ul class="list compact">
        {origins.map((origin) => (
          <li key={origin} class="row">
            <span class="grow">{origin}</span>
            <Button
              kind="danger"
              aria-label={`Revoke ${origin}`}
              onClick={() => action.run(() => commands.revokeOrigin(origin))}
            >
              Revoke
            </Button>
          </li>
        ))}
      </ul>
      <FailureNotice failure={action.failure} />
    </Section>
  );
}
