import { actionOf } from '../language/actions.ts';
import { isVerb, mentionsDeleting } from '../risk/words.ts';
import { type Exchange, inputOf, labelsOf, reachesServer, rowOf, typedIn } from '../trace/trace.ts';
import { containerOf, subjectOf } from './deeds.ts';
import { mayActOnRecord } from './identity.ts';
import { isOnFalseRow } from './list-evidence.ts';
import type { Operation } from './operation.ts';
import { viewAt } from './places.ts';
import type { Site } from './site.ts';

/** Further from the start, a form with an empty first field is likelier to hold settings than a new record. */
const LEAST_WEIGHT_FOR_GUESS = 0.45;
/** Three clicks: on a menu, on its item, and on the button of the dialog that this opens. */
const CLICKS_THROUGH_MENU = 3;

/** Whether the explorer has come upon a write of which the model cannot say what it does to which record. */
export function isUnplaced(site: Site, operation: Operation): boolean {
  const { source, steps } = operation.plan;
  const { write } = operation.changes.at(-1) ?? {};
  if (source !== 'explored' || !write) return false;
  if (isOnFalseRow(site, operation.plan)) return true;
  return (steps.some(inputOf) ? isUnplacedForm : isUnplacedButton)(site, operation, write);
}

function isUnplacedForm(site: Site, { plan, effect }: Operation, { words }: Exchange): boolean {
  const { place, steps } = plan;
  const labels = labelsOf(plan);
  // Choices that lie behind a menu, and are about no record, set how the app works.
  if (effect === 'update' || (effect === 'act' && typedIn(plan).length === 0))
    return labels.length >= CLICKS_THROUGH_MENU && !subjectOf(site, plan) && !containerOf(site, plan);
  const titles = [viewAt(site, place)?.scan?.heading ?? '', ...steps.map(({ form }) => form?.title ?? '')];
  const saysNew = [place.via, ...labels, ...titles, ...words].some((text) => actionOf(text) === 'create');
  const uploads = steps.some(({ step }) => step.do === 'upload');
  return effect === 'create' && place.weight < LEAST_WEIGHT_FOR_GUESS && !saysNew && !uploads;
}

/** A button with no known verb mostly sets how something shows, unless it asks first about a record or its request is about one. */
function isUnplacedButton(site: Site, { plan, effect, verb, label = '' }: Operation, write: Exchange): boolean {
  const { steps } = plan;
  const isKnown = label === '' || actionOf(label) !== undefined || isVerb(label);
  // A dialog after a label such as "Add a note" is no confirmation. It is a form in which nothing could be filled.
  if (steps.some(({ asked }) => asked !== undefined))
    return verb === 'create' || !(isKnown || subjectOf(site, plan) || containerOf(site, plan));
  // A row's menu may also offer what the whole list does, and the row's name would pass for the new record's.
  if (verb === 'create' && rowOf(plan)) return !mayActOnRecord(plan, write);
  // With no field filled in, Update and Go have nothing to do.
  if (/^(update|save|go)$/.test(verb) && !label.includes(' ')) return true;
  if (effect === 'delete') return !rowOf(plan) && !mayDelete(write);
  if (isKnown) return false;
  // The record's own name, as in a breadcrumb, only leads back to it.
  if (label === plan.place.record) return true;
  // "Published" shows a state, and nothing says which way a click takes it.
  if (/^(\w+[^e]ed|draft|active|inactive)$/i.test(label)) return true;
  if (subjectOf(site, plan) !== undefined) return !mayActOnRecord(plan, write);
  return containerOf(site, plan) === undefined;
}

/** On a record's page, Delete may also take out one part of it, such as a step of a workflow. The request tells which. */
function mayDelete(write: Exchange): boolean {
  const { method, url, operation, sent, navigation } = write;
  const says = mentionsDeleting(JSON.stringify([method, url, operation, sent])) || write.words.includes('del');
  return says || navigation === true || method === '*' || !reachesServer(write);
}
