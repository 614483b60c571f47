import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { PendingDraft, StoredApp } from '../../../shared/protocol/library.ts';
import { Button, Empty, FailureNotice } from '../../ui/kit.tsx';
import { count } from '../../ui/words.ts';
import { ConfirmButton } from '../confirm-button.tsx';
import { Filter } from '../filter.tsx';
import { fitting, groupsOf } from '../grouping.ts';
import { AppChanges } from './changes.tsx';
import { DraftItem } from './draft-item.tsx';
import { type Review, useReview } from './use-review.ts';

interface DraftReviewProps {
  stored: StoredApp;
  busy: boolean;
  /** The id of a draft that was just recorded. It comes first, with its steps showing. */
  newest?: string;
}

export function DraftReview({ stored, busy, newest }: DraftReviewProps): JSX.Element {
  const review = useReview(stored);
  const [text, setText] = useState('');
  const isNewest = ({ recipe }: PendingDraft): boolean => recipe.id === newest;
  const shown = fitting(review.drafts, text).sort(
    (first, second) => Number(isNewest(second)) - Number(isNewest(first)),
  );
  const groups = groupsOf(shown, [
    ...shown.filter(isNewest).map(({ recipe }) => recipe.intent.entity),
    ...stored.types,
  ]);
  const first = text.trim() ? groups[0]?.items[0] : undefined;
  const chosen = review.drafts.filter(({ ticked }) => ticked);
  const canApprove = !busy && chosen.length > 0;

  function onKey(event: KeyboardEvent): void {
    moveAmongTicks(event);
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (canApprove && !review.isApproving) review.approve();
  }

  /** Enter toggles the first match and selects the filter's text, so that the next name replaces it. */
  function tickFirst({ key, ctrlKey, metaKey, currentTarget }: KeyboardEvent): void {
    if (key !== 'Enter' || ctrlKey || metaKey || !first) return;
    review.tick([first], !first.ticked);
    (currentTarget as HTMLInputElement).select();
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears keys from the controls inside it
    <div class="stack" onKeyDown={onKey}>
      {stored.version ? (
        <AppChanges stored={stored} chosen={chosen} />
      ) : (
        <p class="muted">No agent can call a draft. Untick what you do not want, then approve.</p>
      )}
      <Filter label="Filter drafts" text={text} onText={setText} onKeyDown={tickFirst} aria-describedby="review-keys" />
      <div class="row">
        <Ticks label={text.trim() ? 'All shown' : 'All'} drafts={shown} review={review} />
        <ConfirmButton label="Discard all" disabled={busy} onConfirm={review.discard} />
      </div>
      <p class="muted small" id="review-keys" aria-live="polite">
        {first ? (
          <>
            <kbd>Enter</kbd> {first.ticked ? 'unticks' : 'ticks'} {first.recipe.name}
          </>
        ) : (
          <>
            <kbd>/</kbd> filter, <kbd>↑</kbd> <kbd>↓</kbd> move, <kbd>Ctrl+Enter</kbd> approve
          </>
        )}
      </p>
      {shown.length === 0 && <Empty>No draft fits that.</Empty>}
      {groups.map(({ title, items }) => (
        <section key={title} class="group">
          <h3>
            <Ticks label={title} drafts={items} review={review} />
          </h3>
          <ul class="list">
            {items.map((draft) => (
              <DraftItem key={draft.recipe.id} stored={stored} draft={draft} review={review} isNew={isNewest(draft)} />
            ))}
          </ul>
        </section>
      ))}
      <div class="approval-bar stack">
        <FailureNotice failure={review.failure} />
        <Button kind="primary" wide busy={review.isApproving} disabled={!canApprove} onClick={review.approve}>
          Approve {count(chosen.length, 'tool')}
        </Button>
      </div>
    </div>
  );
}

/** One box for many drafts. It unticks them if any is ticked, and never ticks a dangerous one beside others. */
function Ticks({ label, drafts, review }: { label: string; drafts: PendingDraft[]; review: Review }): JSX.Element {
  const ticked = drafts.filter((draft) => draft.ticked).length;
  const harmless = drafts.filter(({ recipe }) => recipe.risk !== 'dangerous');
  return (
    <label class="row grow">
      <input
        type="checkbox"
        class="tick many"
        checked={ticked > 0}
        indeterminate={ticked > 0 && ticked < drafts.length}
        disabled={ticked === 0 && harmless.length === 0}
        onChange={() => review.tick(ticked > 0 ? drafts : harmless, ticked === 0)}
      />
      <strong class="sentence">{label}</strong>
      <span class="muted small">
        {ticked} of {drafts.length}
      </span>
    </label>
  );
}

/** Up and down go to the next tick, and left and right to the next group's. */
function moveAmongTicks(event: KeyboardEvent): void {
  const [from, list] = [event.target as HTMLElement, event.currentTarget as HTMLElement];
  const isFilter = from.matches('[type=search]') && event.key === 'ArrowDown';
  if (!/^Arrow/.test(event.key) || !(from.matches('.tick') || isFilter)) return;
  event.preventDefault();
  const ticks = [...list.querySelectorAll<HTMLElement>('.tick:enabled')];
  const ahead = /Down|Right/.test(event.key)
    ? ticks.slice(ticks.indexOf(from) + 1)
    : ticks.slice(0, ticks.indexOf(from)).reverse();
  ahead.find((tick) => /Up|Down/.test(event.key) || tick.matches('.many'))?.focus();
}
