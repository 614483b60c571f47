import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Trouble } from '../../../shared/protocol/health.ts';
import type { StoredApp, Tool } from '../../../shared/protocol/library.ts';
import type { RecipeEdit } from '../../../shared/recipe/editing.ts';
import { Badge, Button, FailureNotice } from '../../ui/kit.tsx';
import { LearnButton } from '../../ui/learn-button.tsx';
import { EffectBadges, Proof } from '../../ui/recipe-badges.tsx';
import { SchemaForm } from '../../ui/schema-form.tsx';
import { useAction } from '../../ui/use-action.ts';
import { count, when } from '../../ui/words.ts';
import { commands } from '../../ui/worker.ts';
import { ConfirmButton } from '../confirm-button.tsx';
import { Drawers } from '../drawers.tsx';
import { EditForm } from '../edit-form.tsx';
import { PolicySelect } from '../policy-select.tsx';
import { Bullets, ParameterNames, RecipeSteps } from '../recipe-details.tsx';

interface ToolProps {
  stored: StoredApp;
  tool: Tool;
  busy: boolean;
}

export function ToolItem({ stored, tool, busy, onDrafted }: ToolProps & { onDrafted(): void }): JSX.Element {
  const { recipe, policy, repairs, trouble } = tool;
  const app = stored.app.name;
  const action = useAction();
  const [edit, setEdit] = useState<RecipeEdit>();
  const waiting = stored.drafts.find((draft) => draft.recipe.id === recipe.id);
  const drawers = {
    steps: (): JSX.Element => (
      <>
        <RecipeSteps app={app} recipe={recipe} isDraft={false} />
        <Bullets title="Repairs" items={repairs.map(({ reason }) => reason)} />
        <div class="row wrap">
          {!trouble && <RecordAgain stored={stored} tool={tool} busy={busy} />}
          <ConfirmButton
            label="Remove this tool"
            onConfirm={() => action.run(() => commands.removeTool(app, recipe.name))}
          />
        </div>
      </>
    ),
    try: (): JSX.Element => (
      <SchemaForm
        schema={recipe.parameters}
        submitLabel="Run"
        note={recipe.risk === 'safe' ? 'It only reads.' : 'This changes your real data.'}
        run={(args) => commands.runTool(app, recipe.id, args)}
      />
    ),
    edit: (close: () => void): JSX.Element => (
      <EditForm
        app={app}
        recipe={waiting?.recipe ?? recipe}
        edit={edit}
        onEdit={setEdit}
        onDone={(isSaved) => (isSaved ? onDrafted() : close())}
        note={waiting ? 'This edits the draft that waits to replace it.' : 'It becomes a draft for you to approve.'}
      />
    ),
  };

  return (
    <li class="stack tight" id={`tool-${recipe.id}`} tabIndex={-1}>
      <div class="row headline">
        <h4 class="name grow">{recipe.name}</h4>
        {trouble && <Badge tone="bad">failing</Badge>}
        <EffectBadges recipe={recipe} />
      </div>
      <p>{recipe.description}</p>
      <ParameterNames recipe={recipe} />
      {trouble ? (
        <Failing stored={stored} tool={tool} busy={busy} trouble={trouble} />
      ) : (
        <Proof recipe={recipe} source={repairs.length > 0 ? count(repairs.length, 'repair') : undefined} />
      )}
      <Drawers subject={recipe.name} drawers={drawers}>
        <PolicySelect
          tool={recipe.name}
          policy={action.busy ? undefined : policy}
          onChoose={(chosen) => action.run(() => commands.setPolicy(app, recipe.name, chosen))}
        />
      </Drawers>
      <FailureNotice failure={action.failure} />
    </li>
  );
}

function Failing({
  trouble: { at, error, unfilled, needsRealCall },
  ...props
}: ToolProps & { trouble: Trouble }): JSX.Element {
  const { stored, tool, busy } = props;
  const { id, name } = tool.recipe;
  return (
    <div class="notice bad stack tight">
      <strong>{unfilled ? `The form now needs ${unfilled.join(' and ')}` : `It failed at ${when(at)}`}</strong>
      <p class="small">{error}</p>
      {needsRealCall && <p class="small">It failed after writing, so only a call that works clears this.</p>}
      <div class="row wrap">
        <LearnButton
          aria-label={`Repair ${name}`}
          disabled={busy}
          stored={stored}
          order={{ url: stored.app.url, app: stored.app.name, mode: 'repair', only: id }}
        >
          Repair
        </LearnButton>
        <RecordAgain {...props} />
      </div>
    </div>
  );
}

function RecordAgain({ stored, tool: { recipe }, busy }: ToolProps): JSX.Element {
  const action = useAction();
  return (
    <>
      <Button
        aria-label={`Record again: ${recipe.name}`}
        disabled={busy}
        onClick={() => action.run(() => commands.record(stored.app.url, recipe.name))}
      >
        Record again
      </Button>
      <FailureNotice failure={action.failure} />
    </>
  );
}
