import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import type { Policy } from '../../shared/protocol/authority.ts';
import type { PendingDraft, StoredApp } from '../../shared/protocol/library.ts';
import type { Recipe } from '../../shared/recipe/recipe.ts';
import { Badge, Button, FailureNotice } from '../ui/kit.tsx';
import { ConfidenceBadge, RiskBadge } from '../ui/recipe-badges.tsx';
import { SchemaForm } from '../ui/schema-form.tsx';
import { useAction } from '../ui/use-action.ts';
import { commands } from '../ui/worker.ts';
import { ConfirmButton } from './confirm-button.tsx';
import { Drawers } from './drawers.tsx';
import { PolicySelect } from './policy-select.tsx';
import { ParameterNames, RecipeSteps } from './recipe-details.tsx';

interface DraftItemProps {
  stored: StoredApp;
  draft: PendingDraft;
  isNew: boolean;
  onTick(ticked: boolean): void;
  onPolicy(policy: Policy): void;
}

export function DraftItem({ stored: { app, version }, draft, isNew, onTick, onPolicy }: DraftItemProps): JSX.Element {
  const { recipe, ticked, change, source, caution, policy } = draft;
  const removal = useAction();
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
    edit: (close: () => void): JSX.Element => <WordingForm app={app.name} recipe={recipe} onDone={close} />,
  };
  return (
    <li class="stack tight">
      <div class="row">
        <label class="row grow">
          <input type="checkbox" checked={ticked} onChange={({ currentTarget }) => onTick(currentTarget.checked)} />
          <span class="name">{recipe.name}</span>
        </label>
        <RiskBadge risk={recipe.risk} />
      </div>
      <p class="muted">{recipe.description}</p>
      {caution && <p class="small">Check it first: {caution}.</p>}
      <div class="row wrap">
        <ConfidenceBadge confidence={recipe.confidence} />
        {version && change !== 'added' && <Badge tone={change === 'changed' ? 'warn' : 'plain'}>{change}</Badge>}
        {source !== 'explored' && <Badge>{source}</Badge>}
        <ParameterNames recipe={recipe} />
      </div>
      <Drawers subject={recipe.name} drawers={drawers} first={isNew ? 'steps' : undefined}>
        <ConfirmButton
          label="Remove"
          onConfirm={() => removal.run(() => commands.removeDrafts(app.name, [recipe.id]))}
        />
        {recipe.risk !== 'safe' && <PolicySelect tool={recipe.name} policy={policy} onChoose={onPolicy} />}
      </Drawers>
      <FailureNotice failure={removal.failure} />
    </li>
  );
}

function WordingForm({ app, recipe, onDone }: { app: string; recipe: Recipe; onDone(): void }): JSX.Element {
  const id = useId();
  const action = useAction();
  const names = Object.keys(recipe.parameters.properties).filter((name) => !/^(limit|offset)$/.test(name));
  function save(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const wording = { name: String(form.get('name')), description: String(form.get('description')) };
    const renamed = names
      .map((name) => [name, String(form.get(`parameter ${name}`))])
      .filter(([old, name]) => old !== name);
    void action.run(async () => {
      if (renamed.length > 0) await commands.renameParameters(app, recipe.id, Object.fromEntries(renamed));
      await commands.editDraft(app, recipe.id, wording);
      onDone();
    });
  }
  return (
    <form class="stack" onSubmit={save}>
      <div class="field">
        <label for={`${id}-name`}>Name</label>
        <input id={`${id}-name`} name="name" defaultValue={recipe.name} required spellcheck={false} />
      </div>
      <div class="field">
        <label for={`${id}-description`}>Description</label>
        <textarea id={`${id}-description`} name="description" defaultValue={recipe.description} required />
        <span class="muted small">A model chooses the tool by these words.</span>
      </div>
      {names.length > 0 && (
        <fieldset class="field">
          <legend>Parameters</legend>
          {names.map((name) => (
            <input
              key={name}
              name={`parameter ${name}`}
              aria-label={`Name of ${name}`}
              defaultValue={name}
              required
              spellcheck={false}
            />
          ))}
        </fieldset>
      )}
      <FailureNotice failure={action.failure} />
      <div class="row">
        <Button type="submit" kind="primary" busy={action.busy}>
          Save
        </Button>
        <Button onClick={onDone}>Cancel</Button>
      </div>
    </form>
  );
}
