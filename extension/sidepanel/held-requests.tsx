import type { ComponentChildren, JSX } from 'preact';
import { awaitsVerdict, describeAlarm, type HeldRequest, isAlarm, type Verdict } from '../../shared/protocol/held.ts';
import { showRequest } from '../../shared/requests/signature.ts';
import { Badge, Button, FailureNotice, Notice } from '../ui/kit.tsx';
import { useAction } from '../ui/use-action.ts';
import { count } from '../ui/words.ts';
import { commands } from '../ui/worker.ts';

interface HeldProps {
  origin: string;
  held: HeldRequest[];
}

/** What the tripwire has caught. Each stays until the person has seen it. */
export function Alarms({ origin, held }: HeldProps): JSX.Element {
  const action = useAction();
  return (
    <>
      {held.filter(isAlarm).map((entry) => (
        <Notice key={entry.request} tone="bad" title="Rote may have changed your data">
          <p>{describeAlarm({ ...entry, request: showRequest(entry.request, origin) }).replace(origin, '')}</p>
          <div class="row actions">
            <Button
              kind="quiet"
              onClick={() => action.run(() => commands.judgeRequest(origin, entry.request, 'write'))}
            >
              I have checked
            </Button>
          </div>
        </Notice>
      ))}
      <FailureNotice failure={action.failure} />
    </>
  );
}

export function HeldRequests({
  origin,
  held,
  isOpen,
  children,
}: HeldProps & { isOpen?: boolean; children?: ComponentChildren }): JSX.Element | null {
  if (held.length === 0) return null;
  const waiting = held.filter(awaitsVerdict).length;
  // What a page sends by itself is the likeliest to be missed.
  const sorted = held.toSorted(
    (first, second) => Number(first.control !== undefined) - Number(second.control !== undefined),
  );
  return (
    <details open={isOpen}>
      <summary>
        {waiting > 0 ? `${count(waiting, 'request')} held back on` : 'Requests on'} {new URL(origin).host}
      </summary>
      <div class="stack">
        <p class="muted">
          Rote cannot tell whether these change data, so it does not send them, and a page may stay empty. Mark only
          what you know to be a read.
        </p>
        <ul class="list compact">
          {sorted.map((entry) => (
            <HeldItem key={entry.request} origin={origin} entry={entry} />
          ))}
        </ul>
        {children}
      </div>
    </details>
  );
}

function HeldItem({ origin, entry }: { origin: string; entry: HeldRequest }): JSX.Element {
  const { request, page, control, verdict, unneeded, changed } = entry;
  const action = useAction();
  const shown = showRequest(request, origin);
  const choice = (wanted: Verdict, label: string): JSX.Element | false =>
    verdict !== wanted && (
      <Button
        kind="quiet"
        aria-label={`${label}: ${shown}`}
        onClick={() => action.run(() => commands.judgeRequest(origin, request, wanted))}
      >
        {label}
      </Button>
    );
  return (
    <li class="stack tight">
      <strong>{control === undefined ? 'Sent as the page loads' : control || 'A control with no name'}</strong>
      <code class="small">{shown}</code>
      <p class="muted small truncate">on {page.replace(origin, '')}</p>
      {changed && <p class="small">After it was sent, {changed.replace(origin, '')}.</p>}
      <div class="row actions">
        {choice('read', 'It only reads')}
        {choice('write', verdict ? 'Hold it again' : 'Keep holding')}
        <span class="grow" />
        {verdict === 'read' && <Badge tone="good">a read</Badge>}
        {verdict === 'write' && <Badge>held</Badge>}
        {!verdict && unneeded && <Badge>not needed</Badge>}
      </div>
      <FailureNotice failure={action.failure} />
    </li>
  );
}
