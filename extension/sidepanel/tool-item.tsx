import type { JSX } from 'preact';
import type { StoredApp, Tool } from '../../shared/protocol/library.ts';
import { troubleOf } from '../ui/health.ts';
import { Badge, Button, FailureNotice } from '../ui/kit.tsx';
import { ConfidenceBadge, RiskBadge } from '../ui/recipe-badges.tsx';
import { SchemaForm } from '../ui/schema-form.tsx';
import { useAction } from '../ui/use-action.ts';
import { count } from '../ui/words.ts';
import { commands } from '../ui/worker.ts';
import { ConfirmButton } from './confirm-button.tsx';
import { Drawers } from './drawers.tsx';
import { PolicySelect } from './policy-select.tsx';
import { Bullets, ParameterNames, RecipeSteps } from './recipe-details.tsx';

export function ToolItem({ stored, tool }: { stored: StoredApp; tool: Tool }): JSX.Element {
  const { recipe, policy, repairs } = tool;
  const app = stored.app.name;
  const action = useAction();
  const trouble = troubleOf(stored, tool);
  const recordAgain = (
    <Button
      kind="quiet"
      aria-label={`Record again: ${recipe.name}`}
      onClick={() => action.run(() => commands.record(stored.app.url, recipe.name))}
    >
      Record again
    </Button>
  );
  const drawers = {
    steps: (): JSX.Element => (
      <>
        <RecipeSteps app={app} recipe={recipe} isDraft={false} />
        <Bullets title="Repairs" items={repairs.map(({ reason }) => reason)} />
        <div class="row actions">
          {!trouble && recordAgain}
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
  };

  return (
    <li class="stack tight">
      <div class="row">
        <h3 class="name grow">{recipe.name}</h3>
        <RiskBadge risk={recipe.risk} />
      </div>
      <p class="muted">{recipe.description}</p>
      <div class="row wrap">
        {trouble && <Badge tone="bad">failing</Badge>}
        <ConfidenceBadge confidence={recipe.confidence} />
        {repairs.length > 0 && <Badge tone="warn">{count(repairs.length, 'repair')}</Badge>}
        <ParameterNames recipe={recipe} />
      </div>
      {trouble && <p class="small">{trouble}</p>}
      {trouble && <div class="row actions">{recordAgain}</div>}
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
