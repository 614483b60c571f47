import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { clip } from '../../shared/result/limits.ts';
import { count } from './words.ts';

/** Data from an app, laid out for a person. All of it stays text. */

type Values = Record<string, unknown>;

const SHOWN = { rows: 50, characters: 600 };

function isValues(value: unknown): value is Values {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function Facts({ values }: { values: Values }): JSX.Element | null {
  const entries = Object.entries(values).filter(([, value]) => value !== undefined);
  if (entries.length === 0) return null;
  return (
    <dl class="facts">
      {entries.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            <Value value={value} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Value({ value }: { value: unknown }): JSX.Element {
  const isList = Array.isArray(value) && value.every((item) => typeof item === 'string');
  const text = typeof value === 'string' ? value : isList ? value.join('\n') : JSON.stringify(value);
  return text ? <span>{clip(text, SHOWN.characters)}</span> : <span class="muted">empty</span>;
}

export function Rows({ rows, total = rows.length }: { rows: unknown[]; total?: number }): JSX.Element {
  const shown = rows.slice(0, SHOWN.rows).map((row) => (isValues(row) ? row : { value: row }));
  const columns = [...new Set(shown.flatMap(Object.keys))];
  const caption = shown.length < total ? `${shown.length} of ${count(total, 'row')}` : count(total, 'row');
  if (shown.length === 0) return <p class="muted">No rows.</p>;
  return (
    <div class="stack tight">
      <p class="muted small">{caption}</p>
      <Scrolling>
        <table aria-label={caption}>
          <thead>
            <tr>
              {columns.map((name) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((row) => (
              <tr key={JSON.stringify(row)}>
                {columns.map((name) => (
                  <td key={name}>{row[name] !== undefined && <Value value={row[name]} />}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scrolling>
    </div>
  );
}

export function RawJson({ data }: { data: unknown }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary class="small">Raw JSON</summary>
      {isOpen && (
        <Scrolling>
          <pre>{JSON.stringify(data, null, 2)}</pre>
        </Scrolling>
      )}
    </details>
  );
}

function Scrolling({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling area must be reachable by keyboard
    <div class="scrolling" tabIndex={0}>
      {children}
    </div>
  );
}

/** Only a web address becomes a link. */
export function PageLink({ url, children }: { url: unknown; children: ComponentChildren }): JSX.Element | null {
  if (typeof url !== 'string' || !/^https?:\/\//.test(url)) return null;
  return (
    <a href={url} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}
