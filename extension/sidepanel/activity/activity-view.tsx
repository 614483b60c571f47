import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { ACTIVITY_FILTERS, type ActivityFilter, type ActivityQuery } from '../../../shared/protocol/activity.ts';
import { Button, Empty, FailureNotice } from '../../ui/kit.tsx';
import { useAction } from '../../ui/use-action.ts';
import { count } from '../../ui/words.ts';
import { commands, queries, useActivity } from '../../ui/worker.ts';
import { ConfirmButton } from '../confirm-button.tsx';
import { Filter } from '../filter.tsx';
import { ActivityItem } from './activity-item.tsx';

const PAGE_SIZE = 25;

/** One app's calls, or those of all apps and sites. */
export function ActivityView({ app }: { app?: string }): JSX.Element {
  const [{ text = '', only, until, offset = 0 }, setQuery] = useState<ActivityQuery>({});
  const action = useAction();
  const { value, failure } = useActivity({ app, text, only, until, offset, limit: PAGE_SIZE });
  const { entries = [], total = 0 } = value ?? {};
  const isNarrowed = Boolean(text.trim() || only);
  const turnTo = (next: number): void =>
    setQuery({ text, only, ...(next > 0 && { offset: next, until: until ?? entries[0]?.at }) });

  async function save(): Promise<void> {
    const json = JSON.stringify(await queries.activity({ app, text, only }), null, 2);
    const href = URL.createObjectURL(new Blob([json], { type: 'application/json' }));
    Object.assign(document.createElement('a'), { href, download: `rote-${app ?? 'all'}-activity.json` }).click();
    URL.revokeObjectURL(href);
  }

  return (
    <div class="stack">
      <div class="row">
        <Filter label="Filter calls" text={text} onText={(typed) => setQuery({ only, text: typed })} />
        <select
          class="narrow"
          aria-label="Show"
          value={only ?? ''}
          onChange={({ currentTarget }) =>
            setQuery({ text, only: (currentTarget.value as ActivityFilter) || undefined })
          }
        >
          <option value="">Everything</option>
          {Object.keys(ACTIVITY_FILTERS).map((name) => (
            <option key={name} value={name}>
              {name.replace(/^./, (first) => first.toUpperCase())}
            </option>
          ))}
        </select>
      </div>
      <div class="row actions">
        <p class="muted small grow inset" role="status">
          {total > PAGE_SIZE && `${offset + 1}–${offset + entries.length} of `}
          {value && count(total, 'call')}
        </p>
        <Button kind="quiet" busy={action.busy} disabled={total === 0} onClick={() => action.run(save)}>
          Export
        </Button>
        <ConfirmButton
          label="Clear all"
          disabled={total === 0 || isNarrowed}
          onConfirm={() => action.run(() => commands.clearActivity(app).then(() => setQuery({})))}
        />
      </div>
      <FailureNotice failure={failure ?? action.failure} />
      {value && total === 0 && (
        <Empty>{isNarrowed ? 'No call fits that.' : 'No calls yet. What agents do appears here.'}</Empty>
      )}
      {entries.length > 0 && (
        <ul class="list flush">
          {entries.map((entry) => (
            <ActivityItem key={`${entry.at} ${entry.tool} ${entry.milliseconds}`} entry={entry} namesApp={!app} />
          ))}
        </ul>
      )}
      {total > PAGE_SIZE && (
        <div class="row">
          <Button wide disabled={offset === 0} onClick={() => turnTo(offset - PAGE_SIZE)}>
            Newer
          </Button>
          <Button wide disabled={offset + PAGE_SIZE >= total} onClick={() => turnTo(offset + PAGE_SIZE)}>
            Older
          </Button>
        </div>
      )}
    </div>
  );
}
