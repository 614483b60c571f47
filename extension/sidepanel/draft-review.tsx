import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { DraftEdit, PendingDraft, StoredApp } from '../../shared/protocol/library.ts';
import { hashRecipe } from '../../shared/recipe/hash.ts';
import { Button, FailureNotice, Notice, Section } from '../ui/kit.tsx';
import { useAction } from '../ui/use-action.ts';
import { count } from '../ui/words.ts';
import { commands } from '../ui/worker.ts';
import { DraftItem } from './draft-item.tsx';

type Choice = Pick<DraftEdit, 'ticked' | 'policy'>;

interface DraftReviewProps {
  stored: StoredApp;
  busy: boolean;
  /** These drafts are what the person came for, not what an approval left out. */
  leads: boolean;
  /** The id of a draft that was just recorded. It comes first, with its steps showing. */
  newest?: string;
}

export function DraftReview({ stored, busy, leads, newest }: DraftReviewProps): JSX.Element {
  const { name } = stored.app;
  const action = useAction();
  const ticking = useAction();
  // A choice shows at once, while the store catches up.
  const [unsaved, setUnsaved] = useState<{ id: string; edit: Choice }[]>([]);
  const isNewest = ({ recipe }: PendingDraft): boolean => recipe.id === newest;
  const drafts = stored.drafts
    .toSorted((first, second) => Number(isNewest(second)) - Number(isNewest(first)))
    .map(
      (draft): PendingDraft =>
        Object.assign({ ...draft }, ...unsaved.filter(({ id }) => id === draft.recipe.id).map(({ edit }) => edit)),
    );
  const chosen = drafts.filter(({ ticked }) => ticked);

  async function choose(id: string, edit: Choice): Promise<void> {
    const change = { id, edit };
    setUnsaved((changes) => [...changes, change]);
    await ticking.run(() => commands.editDraft(name, id, edit));
    setUnsaved((changes) => changes.filter((other) => other !== change));
  }

  function approve(): void {
    const approvals = chosen.map(({ recipe, policy }) => ({ id: recipe.id, hash: hashRecipe(recipe), policy }));
    void action.run(() => commands.approve(name, approvals));
  }

  return (
    <Section title={leads ? count(drafts.length, 'draft') : 'Drafts not approved'}>
      {leads && stored.version && <Changes stored={stored} chosen={chosen} />}
      {!stored.version && <p class="muted">No agent can call a draft. Untick what you do not want, then approve.</p>}
      <ul class="list">
        {drafts.map((draft) => (
          <DraftItem
            key={draft.recipe.id}
            stored={stored}
            draft={draft}
            isNew={isNewest(draft)}
            onTick={(ticked) => choose(draft.recipe.id, { ticked })}
            onPolicy={(policy) => choose(draft.recipe.id, { policy })}
          />
        ))}
      </ul>
      {(leads || chosen.length > 0) && (
        <div class="approval-bar stack">
          <FailureNotice failure={action.failure ?? ticking.failure} />
          <Button kind="primary" wide busy={action.busy} disabled={busy || chosen.length === 0} onClick={approve}>
            Approve {count(chosen.length, 'tool')}
          </Button>
        </div>
      )}
    </Section>
  );
}

function Changes({ stored, chosen }: { stored: StoredApp; chosen: PendingDraft[] }): JSX.Element {
  const chosenIds = new Set(chosen.map(({ recipe }) => recipe.id));
  const replacesAll = stored.pending?.mode === 'fresh';
  const changes = Object.entries({
    Adds: chosen.filter(({ change }) => change === 'added'),
    Changes: chosen.filter(({ change }) => change === 'changed'),
    Removes: stored.tools.filter(({ recipe }) => replacesAll && !chosenIds.has(recipe.id)),
  }).filter(([, affected]) => affected.length > 0);
  return (
    <Notice tone={changes.some(([verb]) => verb === 'Removes') ? 'warn' : 'plain'} title="What would change">
      {changes.length === 0 && <p>No tool would change.</p>}
      {changes.map(([verb, affected]) => (
        <p key={verb}>
          {verb} <code>{affected.map(({ recipe }) => recipe.name).join(', ')}</code>
        </p>
      ))}
    </Notice>
  );
}
