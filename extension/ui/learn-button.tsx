import type { ComponentProps, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { LearnOrder } from '../../shared/lifecycle/learn.ts';
import { awaitsReview, type PendingDraft, type StoredApp } from '../../shared/protocol/library.ts';
import { Button, FailureNotice, Notice } from './kit.tsx';
import { useAction } from './use-action.ts';
import { count } from './words.ts';
import { commands } from './worker.ts';

type LearnButtonProps = ComponentProps<typeof Button> & {
  order: LearnOrder;
  stored?: StoredApp;
  /** Called during the click that starts learning. */
  onStart?(): void;
};

/** Starts learning, after a question where that would replace drafts that await review. */
export function LearnButton({ order, stored, onStart, ...button }: LearnButtonProps): JSX.Element {
  const action = useAction();
  const [isAsking, setAsking] = useState(false);
  const lost = stored && awaitsReview(stored) ? draftsLostBy(order, stored) : [];
  function start(): void {
    setAsking(false);
    void action.run(() => commands.learn(order));
    onStart?.();
  }
  return (
    <>
      <Button {...button} busy={action.busy} onClick={() => (lost.length > 0 ? setAsking(true) : start())} />
      {isAsking && lost.length > 0 && (
        <Notice tone="warn" title={`This replaces ${count(lost.length, 'draft')} that you have not approved`}>
          <div class="row wrap">
            <Button onClick={() => setAsking(false)}>Keep them</Button>
            <Button kind="danger" onClick={start}>
              Replace them
            </Button>
          </div>
        </Notice>
      )}
      <FailureNotice failure={action.failure} />
    </>
  );
}

/** Extending keeps the drafts of new tools. What was taught stays, unless its tool is repaired. */
function draftsLostBy({ mode, resume, only }: LearnOrder, { drafts }: StoredApp): PendingDraft[] {
  if (resume || mode === 'separate') return [];
  return drafts.filter(({ source, change, recipe }) =>
    source === 'explored'
      ? mode === 'fresh' || change === 'changed'
      : mode === 'repair' && change === 'changed' && (only ?? recipe.id) === recipe.id,
  );
}
