import type { JSX } from 'preact';
import type { PendingDraft, StoredApp } from '../../../shared/protocol/library.ts';
import { FailureNotice } from '../../ui/kit.tsx';
import { EffectBadges, Proof } from '../../ui/recipe-badges.tsx';
import { SchemaForm } from '../../ui/schema-form.tsx';
import { useAction } from '../../ui/use-action.ts';
import { commands } from '../../ui/worker.ts';
import { ConfirmButton } from '../confirm-button.tsx';
import { Drawers } from '../drawers.tsx';
import { EditForm } from '../edit-form.tsx';
import { PolicySelect } from '../policy-select.tsx';
import { ParameterNames, RecipeSteps } from '../recipe-details.tsx';
import { ToolChanges } from './changes.tsx';
import type { Review } from './use-review.ts';

interface DraftItemProps {
  stored: StoredApp;
  draft: PendingDraft;
  review: Review;
  isNew: boolean;
}

export function DraftItem({ stored: { app, version, tools }, draft, review, isNew }: DraftItemProps): JSX.Element {
  const { recipe, ticked, change, source, caution, policy } = draft;
  const removal = useAction();
  const edit = review.editOf(draft);
  const replaced = change === 'changed' && tools.find((tool) => tool.recipe.id === recipe.id);
  const standing = [
    source !== 'explored' && source,
    version && { added: 'new', changed: '', unchanged: 'as before' }[change],
  ];
  const drawers = {
    steps: (): JSX.Element => <RecipeSteps app={app.name} recipe={recipe} isDraft />,
    try: (): JSX.Element => (
      <SchemaForm
        schema={recipe.parameters}
        submitLabel="Rehearse"
        note={
          recipe.risk === 'dangerous'
            ? 'This activates a dangerous control, with writes held back.'
            : 'Writes are held back.'
        }
        run={(args) => commands.rehearseDraft(app.name, recipe.id, args)}
      />
    ),
    edit: (close: () => void): JSX.Element => (
      <EditForm
        app={app.name}
        recipe={recipe}
        edit={edit}
        onEdit={(typed) => review.setEdit(draft, typed)}
        onDone={close}
      />
    ),
  };
  function remove(): void {
    review.setEdit(draft, undefined);
    void removal.run(() => commands.removeDrafts(app.name, [recipe.id]));
  }
  return (
    <li class="stack tight">
      <div class="row headline">
        <label class="row grow">
          <input type="checkbox" class="tick" checked={ticked} onChange={() => review.tick([draft], !ticked)} />
          <span class="name">{recipe.name}</span>
        </label>
        <EffectBadges recipe={recipe} />
      </div>
      <p>{recipe.description}</p>
      <ParameterNames recipe={recipe} />
      <Proof recipe={recipe} source={standing.filter(Boolean).join(' · ')} />
      {recipe.confidence.proof === 'unproven' && <p class="small muted">{recipe.confidence.evidence.at(-1)}</p>}
      {caution && <p class="small warning">Check it first: {caution}.</p>}
      {replaced && <ToolChanges tool={replaced.recipe} draft={recipe} />}
      <Drawers subject={recipe.name} drawers={drawers} first={isNew ? 'steps' : undefined}>
        <ConfirmButton label="Remove" subject={recipe.name} onConfirm={remove} />
        {recipe.risk !== 'safe' && (
          <PolicySelect tool={recipe.name} policy={policy} onChoose={(chosen) => review.setPolicy(draft, chosen)} />
        )}
      </Drawers>
      {edit && <p class="small warning">Your edit is not saved yet. Approving includes it.</p>}
      <FailureNotice failure={removal.failure} />
    </li>
  );
}
