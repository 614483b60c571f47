import type { JSX } from 'preact';
import type { Recipe } from '../../shared/recipe/recipe.ts';
import { describeRecipe } from '../../shared/recipe/wording.ts';

export function ParameterNames({ recipe: { parameters } }: { recipe: Recipe }): JSX.Element {
  return (
    <>
      {Object.entries(parameters.properties).map(([name, { type, description }]) => (
        <code key={name} class="parameter" title={[type, description].filter(Boolean).join(': ')}>
          {parameters.required.includes(name) ? name : `${name}?`}
        </code>
      ))}
    </>
  );
}

export function RecipeSteps({ recipe }: { recipe: Recipe }): JSX.Element {
  return (
    <>
      <ol class="steps">
        {describeRecipe(recipe).map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ol>
      <Bullets title="Evidence" items={recipe.confidence.evidence} />
    </>
  );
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
