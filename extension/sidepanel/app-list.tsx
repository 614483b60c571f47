import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { fold } from '../../shared/language/words.ts';
import type { AppSummary } from '../../shared/protocol/library.ts';
import { Badge, Empty } from '../ui/kit.tsx';
import { count } from '../ui/words.ts';
import { Filter } from './filter.tsx';

/** A list of up to this many apps needs no filter. */
const UNFILTERED_APPS = 6;

/** Apps with drafts to review or failing tools come first. */
export function AppList({ apps, onOpen }: { apps: AppSummary[]; onOpen(app: string): void }): JSX.Element {
  const [text, setText] = useState('');
  const needsPerson = ({ toReview, failing }: AppSummary): number => Number(toReview + failing > 0);
  const shown = apps
    .filter(({ app }) => fold(`${app.displayName} ${app.name} ${app.url}`).includes(fold(text)))
    .sort((first, second) => needsPerson(second) - needsPerson(first));
  if (apps.length === 0) return <Empty>No apps yet. Learn one that you work in, and its tools appear here.</Empty>;
  return (
    <>
      {(apps.length > UNFILTERED_APPS || text) && <Filter label="Filter apps" text={text} onText={setText} />}
      {shown.length === 0 ? (
        <Empty>No app fits that.</Empty>
      ) : (
        <ul class="list flush">
          {shown.map((summary) => (
            <li key={summary.app.name} class="opens">
              <button type="button" class="row" onClick={() => onOpen(summary.app.name)}>
                <span class="grow stack tight">
                  <strong class="truncate">{summary.app.displayName || summary.app.name}</strong>
                  <span class="muted small truncate">
                    {summary.app.name} · {count(summary.tools, 'tool')}
                  </span>
                </span>
                <AppHealth {...summary} />
              </button>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

function AppHealth({ tools, toReview, failing, isValidated }: AppSummary): JSX.Element {
  return (
    <span class="stack tight end">
      {failing > 0 && <Badge tone="bad">{failing} failing</Badge>}
      {toReview > 0 && <Badge tone="warn">{count(toReview, 'draft')} to review</Badge>}
      {tools > 0 &&
        failing + toReview === 0 &&
        (isValidated ? <Badge tone="good">healthy</Badge> : <Badge>not validated</Badge>)}
    </span>
  );
}
