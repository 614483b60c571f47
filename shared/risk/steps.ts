import type { Recipe } from '../recipe/recipe.ts';
import type { Step } from '../recipe/step.ts';
import type { Target } from '../recipe/target.ts';
import { parameterOf } from '../recipe/walk.ts';
import { operationWords } from '../requests/request-kind.ts';
import { type FieldFacts, type Judgement, judgeWrite, type WriteFacts } from './write.ts';

const FIELD_KINDS: Partial<Record<Step['do'], FieldFacts['kind']>> = {
  fill: 'text',
  select: 'choice',
  set_checked: 'toggle',
  upload: 'file',
};
/** Stands in for the app's origin, which a recipe does not hold. */
const ORIGIN = 'https://app.invalid';

/** Judges a writing tool from its steps. Without the request that was held, it goes by the one that the tool checks for.
 * `entered` is the wording of the buttons that its keys press. */
export function judgeSteps(
  { view, steps, outcome }: Pick<Recipe, 'view' | 'steps' | 'outcome'>,
  held?: WriteFacts['request'],
  entered: string[] = [],
): Judgement {
  const check = outcome.findLast((each) => each.check === 'request' || each.check === 'storage');
  const checked =
    check?.check === 'request'
      ? { method: check.method, words: operationWords({ url: ORIGIN + check.path.replaceAll('*', '0'), body: '' }) }
      : check && { method: 'STORAGE', words: [] };
  const fields = steps.flatMap((step): FieldFacts[] => {
    const kind = FIELD_KINDS[step.do];
    if (!kind || !('value' in step && 'target' in step)) return [];
    return [
      {
        kind,
        label: labelOf(step.target),
        name: step.target.fingerprint?.attributes?.name ?? parameterOf(step.value) ?? '',
      },
    ];
  });
  const labels = steps.flatMap((step) => (step.do === 'click' && labelOf(step.target)) || []);
  return judgeWrite({ labels: [...labels, ...entered], fields, request: held ?? checked, page: ORIGIN + view.url });
}

/** A row's own name has no locators, and says nothing of what a click does. */
function labelOf({ fingerprint, locators }: Target): string {
  const texts = locators.map((locator) =>
    locator.by === 'role' ? locator.name : 'text' in locator ? locator.text : '',
  );
  return locators.length === 0 ? '' : (texts.find(Boolean) ?? fingerprint?.name ?? '');
}
