import type { ParameterEdits } from '../recipe/parameters.ts';
import { rowOf } from '../trace/trace.ts';
import { cluesAt } from './clues.ts';
import { subjectOf } from './deeds.ts';
import { nounOf, spoken } from './nouns.ts';
import type { Operation } from './operation.ts';
import { addressOf } from './plan.ts';
import type { Site } from './site.ts';

/** Where records nest, the id in an address would be taken for the record's own. This says that it is the parent's. */
export function withParentNamed(site: Site, operation: Operation): Operation {
  const { plan } = operation;
  const { required, properties } = addressOf(site, plan.place);
  const id = required.at(-1) ?? '';
  const parameter = plan.properties[id];
  // A description that its proposer wrote stays.
  if (!parameter || parameter.description !== properties[id]?.description) return operation;
  const parent = parentIn(site, operation, id);
  if (!parent) return operation;
  const description = `The parent's ${spoken(id)}, as in the URL of the page that ${parent}`;
  return {
    ...operation,
    parentId: id,
    plan: { ...plan, properties: { ...plan.properties, [id]: { ...parameter, description } } },
  };
}

/** The name that a finished recipe gives a parent's id. The plan keeps the name that the app's routes have for it. */
export function parentRenamed({ parentId, plan }: Operation): ParameterEdits {
  const rename = `parent_${parentId}`;
  return parentId && !(rename in plan.properties) ? { [parentId]: { rename } } : {};
}

/** What the record in the address is to the one that the operation is about, if it is its parent. */
function parentIn(site: Site, { plan, effect, type }: Operation, id: string): string | undefined {
  const addressed = nounOf(cluesAt(site, plan.place));
  if (rowOf(plan)) return subjectOf(site, plan) === addressed ? 'lists it' : undefined;
  const segments = plan.view.replace(/\?.*/, '').split('/');
  const [verbAt, idAt] = [segments.findIndex((word) => /^(add|new|create)$/i.test(word)), segments.indexOf(`{${id}}`)];
  // On a record's own page, what is made may be its copy.
  if (effect !== 'create' || verbAt < 0 || idAt < 0) return undefined;
  // In `/add/essay/7`, the word before the id names what is made.
  return verbAt < idAt || type === addressed ? 'is to hold it' : undefined;
}
