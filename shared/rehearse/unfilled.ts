import { lookExactly } from '../engine/find.ts';
import { fold, phraseTest } from '../language/words.ts';
import type { InputField } from '../page/scan/page-map.ts';
import type { Arguments, Recipe } from '../recipe/recipe.ts';
import type { Target } from '../recipe/target.ts';
import { targetsOf } from '../recipe/walk.ts';
import type { Failure, ToolResult } from '../result/result.ts';
import type { Rehearser } from './rehearser.ts';

/** Finds what a form has come to demand since its tool was learned. */

export interface Unfilled {
  field: InputField;
  target: Target;
}

const demandsSomething: (text: string) => boolean = phraseTest(
  'required,requires,fill out,fill in,blank,empty,missing,mandatory,must,needed,needs,please select,please check,please enter,please provide,erforderlich,pflichtfeld,ausfüllen,obligatoire,requis,obligatorio,obrigatório,verplicht,必須,必填',
);

export function mayLackField(result: ToolResult): result is Failure {
  return !result.success && result.reason === 'rejected' && demandsSomething(result.error);
}

/** Fills the tool's form without sending it. Gives its empty fields that the tool has no step for, and that the markup or the `complaint` demands. */
export async function unfilledIn(
  rehearser: Rehearser,
  recipe: Recipe,
  { args, complaint, signal }: { args: Arguments; complaint: string; signal: AbortSignal },
): Promise<Unfilled[]> {
  const sending = sendingStepOf(recipe);
  const filling: Recipe = {
    ...recipe,
    steps: [{ do: 'wait_for' }, ...recipe.steps.slice(0, sending)],
    risk: 'safe',
    outcome: [],
  };
  await rehearser.runRecipe(filling, args, { signal });
  return rehearser.withRun(signal, async (run) => {
    const targets = recipe.steps.slice(0, sending + 1).flatMap(targetsOf);
    const handles = await Promise.all(targets.map((target) => (target.row ? undefined : lookExactly(run, target))));
    const own = handles.flatMap((handle) => (handle?.frame === run.tab.mainFrame ? handle.ref : []));
    const { forms } = await rehearser.scan();
    const form = forms.find(({ fields, buttons }) => [...fields, ...buttons].some(({ ref }) => ref === own.at(-1)));
    const isNamed = phraseTestOf(complaint);
    const demanded = (form?.fields ?? []).filter(
      ({ ref, filled, checked, required, label, name }) =>
        !own.includes(ref) && !(checked ?? filled) && (required || isNamed(label) || isNamed(name)),
    );
    const described = await Promise.all(demanded.map(({ ref }) => rehearser.page.describe(ref)));
    return demanded.flatMap((field, index) => (described[index] ? { field, target: described[index].target } : []));
  });
}

/** The index of the step that sends the form. */
export function sendingStepOf({ steps }: Recipe): number {
  const first = steps.findIndex(({ commits }) => commits);
  return first < 0 ? steps.length - 1 : first;
}

function phraseTestOf(complaint: string): (name: string) => boolean {
  const spaced = (text: string): string =>
    ` ${fold(text)
      .replace(/[^\p{L}\p{N}]+/gu, ' ')
      .trim()} `;
  return (name) => spaced(name).trim() !== '' && spaced(complaint).includes(spaced(name));
}

/** The refusal, with what a caller can do about it. */
export function withUnfilled(failure: Failure, unfilled: Unfilled[]): Failure {
  if (unfilled.length === 0) return failure;
  const names = unfilled.map(({ field }) => field.label || field.name);
  return {
    ...failure,
    hint: `The form now needs ${names.join(' and ')}, which this tool does not fill. The person can repair it in Rote's side panel, or learn the app again in repair mode.`,
    unfilled: names,
  };
}
