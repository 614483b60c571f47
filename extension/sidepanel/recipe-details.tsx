import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Recipe } from '../../shared/recipe/recipe.ts';
import { describeRoute } from '../../shared/recipe/route-wording.ts';
import { describeCheck, describeRecipe } from '../../shared/recipe/wording.ts';
import { Button, FailureNotice } from '../ui/kit.tsx';
import { useAction } from '../ui/use-action.ts';
import { commands } from '../ui/worker.ts';

export function ParameterNames({ recipe: { parameters } }: { recipe: Pick<Recipe, 'parameters'> }): JSX.Element | null {
  const names = Object.keys(parameters.properties).filter((name) => !/^(limit|offset)$/.test(name));
  if (names.length === 0) return null;
  return (
    <p class="row wrap">
      <span class="visually-hidden">Takes</span>
      {names.map((name) => (
        <code key={name} class="parameter">
          {parameters.required.includes(name) ? name : `${name}?`}
        </code>
      ))}
    </p>
  );
}

export function StepList({ steps }: { steps: string[] }): JSX.Element {
  return (
    <ol class="steps" start={0}>
      {steps.map((step) => (
        <li key={step}>{step}</li>
      ))}
    </ol>
  );
}

export function RecipeSteps({ app, recipe, isDraft }: { app: string; recipe: Recipe; isDraft: boolean }): JSX.Element {
  const action = useAction();
  const [marked, setMarked] = useState<number[]>();
  const show = (): Promise<void> =>
    action.run(async () => setMarked(await commands.showTargets(app, recipe.id, isDraft)));
  return (
    <>
      <StepList steps={describeRecipe({ ...recipe, outcome: [], direct: undefined })} />
      <div class="row wrap">
        <Button busy={action.busy} onClick={show}>
          Highlight on the page
        </Button>
        <span class="muted small grow" role="status">
          {marked && remarkOn(marked)}
        </span>
      </div>
      <FailureNotice failure={action.failure} />
      <Bullets title="Checks" items={recipe.outcome.map(describeCheck)} />
      <Bullets title="Direct route" items={recipe.direct ? describeRoute(recipe.direct) : []} />
      <Bullets
        title="Parameters"
        items={Object.entries(recipe.parameters.properties).map(
          ([name, { type, description = type }]) => `${name}: ${description}`,
        )}
      />
      <Bullets title="Evidence" items={recipe.confidence.evidence} />
    </>
  );
}

function remarkOn(marked: number[]): string {
  if (marked.length === 0) return 'The page shows none of its targets now.';
  return `Marked: ${marked.length > 1 ? 'steps' : 'step'} ${marked.map((index) => index + 1).join(', ')}.`;
}

export function Bullets({ title, items }: { title: string; items: string[] }): JSX.Element | null {
  if (items.length === 0) return null;
  return (
    <div class="small">
      <strong>{title}</strong>
      <ul class="bullets muted">
        {[...new Set(items)].map((item) => (
          <li key={item}>{item}</li>
        ))}
      </ul>
    </div>
  );
}
