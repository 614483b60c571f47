import { isIdentifier } from '../model/routes.ts';
import { segmentsOf } from '../recipe/address.ts';
import { hashData } from '../recipe/hash.ts';
import { editParameters, type ParameterEdits } from '../recipe/parameters.ts';
import type { Recipe } from '../recipe/recipe.ts';
import { parameterOf, targetsOf } from '../recipe/walk.ts';
import { readRequest } from '../requests/bodies.ts';
import { type Act, givenValue } from '../teach/act.ts';

/** Compares and merges the times that a person did one operation. It is pure. */

function nameOf({ seen }: Act): string {
  return (seen?.row?.isRecord ? seen.row.target : seen?.target)?.description ?? '';
}

function isEntry({ step, seen }: Act): boolean {
  return /^(fill|select|set_checked)$/.test(step.do) && !seen?.row?.isRecord;
}

/** The button that brought up its form, or else its last but one. Reply, Forward and New may all end in one Send. */
function openerOf(acts: Act[]): string {
  const before = acts.slice(0, acts.findIndex(isEntry));
  const opener = before.findLast(
    ({ step, seen }) => step.do === 'click' && !seen?.field && seen?.row?.target.locators.length !== 0,
  );
  return opener ? nameOf(opener) : '';
}

/** Whether both begin alike, and end in the same write by the same control, but for the record that it is about. */
export function isRepeat(one: Act[], other: Act[]): boolean {
  const kindOf = (acts: Act[], others: Act[]): unknown => {
    const last = acts.findLast(({ step }) => step.do !== 'answer_dialog') as Act;
    const [own, theirs] = [acts, others].map((each) => each.flatMap(({ url }) => segmentsOf(url)));
    const namesRecord = (segment: string): boolean =>
      isIdentifier(segment) || Boolean(own?.includes(segment) && !theirs?.includes(segment));
    const writes = acts.flatMap(({ writes }) => writes).slice(-1);
    return [
      last.step.do === 'click' ? nameOf(last) : last.step.do === 'press' || nameOf(last),
      openerOf(acts),
      segmentsOf(last.url).length,
      writes.map((write) => [
        write.method,
        readRequest(write).operation,
        segmentsOf(write.url).map((segment) => (namesRecord(segment) ? '*' : segment)),
      ]),
    ];
  };
  const sharesField =
    !one.some(isEntry) || one.some((act) => isEntry(act) && other.some((each) => nameOf(each) === nameOf(act)));
  const isSamePage =
    segmentsOf(one.at(-1)?.url ?? '').filter((each, index) => each !== segmentsOf(other.at(-1)?.url ?? '')[index])
      .length <= 1;
  return hashData(kindOf(one, other)) === hashData(kindOf(other, one)) && (sharesField || isSamePage);
}

/** The latest doing, with the fields of its form that only the earlier ones filled in. */
export function merged(doings: Act[][]): Act[] {
  const acts = [...(doings.at(-1) ?? [])];
  for (const earlier of doings.slice(0, -1)) {
    for (const [index, act] of earlier.entries()) {
      // A field that a click brought up is not added, since it would not be there without that click.
      const isInForm = earlier.slice(index, -1).every(isEntry) && act.writes.length === 0;
      const after = acts.findLastIndex((each, at) => isEntry(each) && at < acts.length - 1);
      // A key goes to the field that was filled last.
      const place = acts.at(-1)?.step.do === 'press' ? after : after + 1;
      const { id, url, at } = acts[place] ?? act;
      if (isEntry(act) && isInForm && after >= 0 && !acts.some((each) => nameOf(each) === nameOf(act)))
        acts.splice(place, 0, { ...act, id, url, at });
    }
  }
  return acts;
}

/** What was left out once is optional, and what was chosen every time is the default. */
export function withHabits(recipe: Recipe, doings: Act[][]): Recipe {
  if (doings.length < 2) return recipe;
  const edits: ParameterEdits = {};
  for (const step of recipe.steps.filter(({ commits }) => !commits)) {
    const [name, [target]] = ['value' in step ? parameterOf(step.value) : undefined, targetsOf(step)];
    if (!name || !target || target.row) continue;
    const values = doings.map((acts) => acts.findLast((act) => isEntry(act) && nameOf(act) === target.description));
    const given = values.flatMap((act) => (act ? [givenValue(act)] : []));
    const isHabit = step.do !== 'fill' && new Set(given.map((value) => hashData(value))).size === 1;
    if (given.length < doings.length) edits[name] = { required: false };
    else if (isHabit && recipe.intent.effect === 'create') edits[name] = { required: false, default: given[0] };
  }
  return editParameters(recipe, edits);
}

/** The fields that a recipe fills in, and with `andButtons` the controls that save them. */
function controlsOf({ steps }: Recipe, andButtons: boolean): string[] {
  return steps
    .filter((step) => 'value' in step || (andButtons && step.commits))
    .flatMap(targetsOf)
    .map(({ description }) => description);
}

export function takesAllOf(recipe: Recipe, other: Recipe, andButtons: boolean = false): boolean {
  return controlsOf(other, andButtons).every((each) => controlsOf(recipe, andButtons).includes(each));
}

/** Whether a known tool does all that the recipe does. */
export function isCovered(recipe: Recipe, known: Recipe[]): boolean {
  const writesOf = ({ outcome }: Recipe): unknown =>
    outcome.flatMap((check) =>
      check.check === 'request' ? [[check.method, check.path, check.operation]] : check.check === 'storage' ? [[]] : [],
    );
  const viewOf = ({ view }: Recipe): string => view.url.replace(/[?&][^?&#]*=\{\w+\}/g, '').replace(/\{\w+\}/g, '{}');
  return known.some(
    (other) =>
      other.confidence.proof !== 'unproven' &&
      other.intent.effect === recipe.intent.effect &&
      (recipe.risk === 'safe'
        ? viewOf(other) === viewOf(recipe)
        : hashData(writesOf(other)) === hashData(writesOf(recipe)) && takesAllOf(other, recipe, true)),
  );
}
