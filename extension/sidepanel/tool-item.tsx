import type { JSX } from 'preact';
import { POLICIES, type Policy } from '../../shared/protocol/authority.ts';
import type { StoredApp, Tool } from '../../shared/protocol/library.ts';
import { troubleOf } from '../ui/health.ts';
import { Badge, FailureNotice } from '../ui/kit.tsx';
import { ConfidenceBadge, RiskBadge } from '../ui/recipe-badges.tsx';
import { SchemaForm } from '../ui/schema-form.tsx';
import { useAction } from '../ui/use-action.ts';
import { count } from '../ui/words.ts';
import { commands } from '../ui/worker.ts';
import { ConfirmButton } from './confirm-button.tsx';
import { Drawers } from './drawers.tsx';
import { Bullets, ParameterNames, RecipeSteps } from './recipe-details.tsx';

const POLICY_LABELS: Record<Policy, string> = { allow: 'Allow', ask: 'Ask', off: 'Off' };

export function ToolItem({ stored, tool }: { stored: StoredApp; tool: Tool }): JSX.Element {
  const { recipe, policy, repairs } = tool;
  const app = stored.app.name;
  const action = useAction();
  const trouble = troubleOf(stored, tool);
  const drawers = {
    steps: (): JSX.Element => (
      <>
        <RecipeSteps app={app} recipe={recipe} isDraft={false} />
        <Bullets title="Repairs" items={repairs.map(({ reason }) => reason)} />
        <div class="row actions">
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

  function setPolicy({ currentTarget }: Event): void {
    const chosen = (currentTarget as HTMLSelectElement).value as Policy;
    void action.run(() => commands.setPolicy(app, recipe.name, chosen));
  }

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
      <Drawers subject={recipe.name} drawers={drawers}>
        <select
          class="policy"
          aria-label={`When an agent calls ${recipe.name}`}
          value={action.busy ? undefined : policy}
          onChange={setPolicy}
        >
          {POLICIES.map((each) => (
            <option key={each} value={each}>
              {POLICY_LABELS[each]}
            </option>
          ))}
        </select>
      </Drawers>
      <FailureNotice failure={action.failure} />
    </li>
  );
}
