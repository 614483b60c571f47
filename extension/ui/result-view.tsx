import type { JSX } from 'preact';
import type { Success, ToolResult } from '../../shared/result/result.ts';
import type { HeldWrite } from '../../shared/validate/would-send.ts';
import { FailureNotice, Notice } from './kit.tsx';
import { Facts, PageLink, RawJson, Rows } from './values.tsx';

/** What a call that the person has just made came to. */
export function ResultView({ result }: { result: ToolResult }): JSX.Element {
  const { rehearsed, would_send: held = [], url } = result;
  return (
    <div class="stack">
      {!result.success ? (
        <FailureNotice failure={result} />
      ) : (
        <>
          <Notice tone="good" title={rehearsed ? 'It worked, and nothing was stored' : 'It worked'}>
            {!rehearsed && <PageLink url={url}>Open the page</PageLink>}
          </Notice>
          {rehearsed ? <HeldWrites writes={held as HeldWrite[]} /> : <Answer result={result} />}
        </>
      )}
      <RawJson data={result} />
    </div>
  );
}

export function Answer({ result }: { result: Success }): JSX.Element {
  const { success: _success, url: _url, via: _via, items, item, total, ...rest } = result;
  const [rows, record] = [Array.isArray(items), typeof item === 'object'];
  return (
    <>
      <Facts values={{ ...(record ? (item as object) : { item }), ...(!rows && { items }), ...rest }} />
      {rows && <Rows rows={items as unknown[]} total={typeof total === 'number' ? total : undefined} />}
    </>
  );
}

function HeldWrites({ writes }: { writes: HeldWrite[] }): JSX.Element {
  if (writes.length === 0) return <p>It would send nothing with these values.</p>;
  return (
    <>
      {writes.map(({ method, url, operation, values }) => (
        <div key={JSON.stringify([url, values])} class="stack tight">
          <p>
            {method === 'STORAGE' ? 'It would save in the browser, as ' : 'It would send '}
            <code>
              {method === 'STORAGE' ? url : `${method} ${url.replace(/^\w+:\/\/[^/]*/, '')}`} {operation}
            </code>
          </p>
          <Facts values={values} />
        </div>
      ))}
    </>
  );
}
