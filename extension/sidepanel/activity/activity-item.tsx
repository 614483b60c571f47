import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type Activity, endingOf } from '../../../shared/protocol/activity.ts';
import { Badge, Prose } from '../../ui/kit.tsx';
import { Answer } from '../../ui/result-view.tsx';
import { Facts, PageLink, RawJson } from '../../ui/values.tsx';
import { duration, when } from '../../ui/words.ts';

const TONES = { worked: 'good', refused: 'plain', 'not known': 'warn', failed: 'bad' } as const;

export function ActivityItem({ entry, namesApp }: { entry: Activity; namesApp: boolean }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const { tool, app, url, at, client, args = {}, written = [], result } = entry;
  const ending = endingOf(entry);
  const place = namesApp && (app ?? URL.parse(url ?? '')?.host);
  // The steps of an act of teaching say more than its refs.
  const gist = [entry.kind === 'teaching' && result?.steps ? result.steps : Object.values(args)].flat(2);
  return (
    <li>
      <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary class="stack tight">
          <span class="row">
            <span class="name grow truncate">{tool}</span>
            {written.length > 0 && <Badge tone="warn">wrote</Badge>}
            <Badge tone={TONES[ending]}>{result?.success && result.rehearsed ? 'rehearsed' : ending}</Badge>
          </span>
          {!isOpen && <span class="small truncate">{gist.filter((each) => typeof each !== 'object').join(' · ')}</span>}
          <span class="muted small truncate">{[when(at), place, client].filter(Boolean).join(' · ')}</span>
        </summary>
        {isOpen && <Details entry={entry} />}
      </details>
    </li>
  );
}

function Details({ entry }: { entry: Activity }): JSX.Element {
  const { at, milliseconds, category, inBatch, args = {}, written = [], url, result } = entry;
  const route = { direct: 'Direct, with no page loaded', page: 'Through the page' }[String(result?.via)];
  const facts = {
    When: new Date(at).toLocaleString(),
    Took: duration(milliseconds),
    Route: route,
    Part: inBatch ? 'Of a batch' : undefined,
    Failure: category,
  };
  return (
    <div class="stack opened">
      <Facts values={facts} />
      {Object.keys(args).length > 0 && (
        <Part title="Given">
          <Facts values={args} />
        </Part>
      )}
      {written.length > 0 && (
        <Part title="Written">
          {written.map((request) => (
            <code key={request}>{request.replace(/ \w+:\/\/[^/]*/, ' ')}</code>
          ))}
        </Part>
      )}
      {result?.success === true && (
        <Part title="Result">
          <Answer result={result} />
        </Part>
      )}
      {result?.success === false && (
        <Part title="Error">
          <p class="as-written">{result.error}</p>
          <Prose text={result.hint} />
        </Part>
      )}
      <PageLink url={url}>Open {written.length > 0 || result?.item ? 'the record' : 'the page'}</PageLink>
      <RawJson data={entry} />
    </div>
  );
}

function Part({ title, children }: { title: string; children: JSX.Element | JSX.Element[] }): JSX.Element {
  return (
    <div class="stack tight part">
      <strong class="section-title">{title}</strong>
      {children}
    </div>
  );
}
