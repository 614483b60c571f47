import type { JSX } from 'preact';
import { originOf } from '../../shared/recipe/app.ts';
import type { Overview } from '../background/panel/api.ts';
import { Button, FailureNotice, Section } from '../ui/kit.tsx';
import { useAction } from '../ui/use-action.ts';
import { commands } from '../ui/worker.ts';
import { AppList } from './app-list.tsx';
import { HeldRequests } from './held-requests.tsx';

export function LibraryView({ overview, onOpen }: { overview: Overview; onOpen(app: string): void }): JSX.Element {
  const { apps, unreadable, held, origins } = overview;
  return (
    <>
      <Section title="Learned apps">
        <AppList apps={apps} onOpen={onOpen} />
        {unreadable.map(({ name, error }) => (
          <FailureNotice key={name} failure={{ error: `${name} cannot be read.`, hint: error }} />
        ))}
      </Section>
      {Object.entries(held)
        .filter(([origin]) => !apps.some(({ app }) => originOf(app) === origin))
        .map(([origin, requests]) => (
          <HeldRequests key={origin} origin={origin} held={requests} />
        ))}
      {origins.length > 0 && <AllowedOrigins origins={origins} />}
    </>
  );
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
