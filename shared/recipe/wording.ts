import type { Recipe } from './recipe.ts';
import { describeRoute } from './route-wording.ts';
import type { Check, Step } from './step.ts';
import type { Target, Value } from './target.ts';

/** The recipe in plain words, as a person reads it before approving. */
export function describeRecipe(recipe: Recipe): string[] {
  const { view, steps, outcome, direct } = recipe;
  return [
    `Open ${view.url}`,
    ...steps.map(describeStep),
    ...outcome.map(describeCheck),
    ...(direct ? describeRoute(direct) : []),
  ];
}

export function describeStep(step: Step): string {
  return step.when ? `${actionOf(step)}, if {${step.when}} is given` : actionOf(step);
}

export function describeTarget({ description, row }: Target): string {
  return row ? `${description} in the row ${quote(row.key)}` : description;
}

export function describeCheck(check: Check): string {
  switch (check.check) {
    case 'request':
      return `Check that the app accepts ${check.method === '*' ? 'the change' : `${check.method} ${check.path}`}${check.operation ? ` (${check.operation})` : ''}`;
    case 'storage':
      return 'Check that the app saves the change in the browser';
    case 'text':
      return `Check that the page shows ${quote(check.text)}`;
    case 'row':
      return `Check that the row ${quote(check.key)} is ${check.gone ? 'gone' : 'listed'}`;
    case 'target':
      return `Check that ${describeTarget(check.target)} is ${check.gone ? 'gone' : 'shown'}`;
  }
}

function actionOf(step: Step): string {
  switch (step.do) {
    case 'open':
      return `Open ${step.url}`;
    case 'click':
      return `Click ${describeTarget(step.target)}`;
    case 'double_click':
      return `Double-click ${describeTarget(step.target)}`;
    case 'right_click':
      return `Right-click ${describeTarget(step.target)}`;
    case 'hover':
      return `Point at ${describeTarget(step.target)}`;
    case 'fill':
      if (step.appends) return `Add the line ${quote(step.value)} to ${describeTarget(step.target)}`;
      return `Type ${quote(step.value)} into ${describeTarget(step.target)}`;
    case 'select':
      return `Choose ${quote(step.value)} in ${describeTarget(step.target)}`;
    case 'set_checked':
      if (step.alone) return `Tick ${describeTarget(step.target)}, and no other row`;
      return `Set ${describeTarget(step.target)} to ${typeof step.value === 'boolean' ? step.value : quote(step.value)}`;
    case 'press':
      return step.target ? `Press ${step.key} in ${describeTarget(step.target)}` : `Press ${step.key}`;
    case 'drag':
      return `Drag ${describeTarget(step.target)} to ${describeTarget(step.to)}`;
    case 'upload':
      return `Upload ${quote(step.value)} to ${describeTarget(step.target)}`;
    case 'download':
      return `Download from ${describeTarget(step.target)}`;
    case 'scroll':
      return `Scroll to ${step.to === 'target' && step.target ? describeTarget(step.target) : `the ${step.to}`}`;
    case 'wait_for':
      if (!step.target && step.text === undefined) return 'Wait for the page to come to rest';
      return `Wait until ${step.target ? describeTarget(step.target) : quote(step.text ?? '')} is ${step.gone ? 'gone' : 'shown'}`;
    case 'answer_dialog':
      return `${step.accept ? 'Accept' : 'Dismiss'} the dialog${step.value ? ` with ${quote(step.value)}` : ''}`;
    case 'confirm':
      return `Confirm "${step.action}", if the app asks`;
    case 'read':
      return `Read ${(step.list?.fields ?? step.fields ?? []).map((field) => field.name).join(', ')}${step.list ? ' of each row' : ''}`;
  }
}

function quote(value: Value): string {
  return typeof value === 'string' ? `"${value}"` : `{${value.param}}`;
}
