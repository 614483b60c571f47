import { fold, wordsOf } from '../language/words.ts';
import { decodeSegment } from '../recipe/address.ts';
import { hashData } from '../recipe/hash.ts';
import { isRecordNoun } from '../requests/addresses.ts';
import { type Exchange, inputOf, labelsOf, reachesServer, rowOf } from '../trace/trace.ts';
import type { Deed } from './operation.ts';
import type { Plan } from './plan.ts';
import { isIdentifier, SCRIPT } from './routes.ts';
import { isLoneToggle, VERB_BY_STATE } from './toggles.ts';

const IDENTITY = {
  /** A larger body is the whole record, whose values differ from one record to the next. */
  commandValues: 5,
  /** A shorter value may stand in a segment by chance. */
  embeddedCharacters: 4,
  digestCharacters: 16,
};
/** Keys by which a request to a shared address says what it is about. */
const KIND_KEY = /(^|[._])(type|kind|entity|model|resource|table|collection|form_?id)$/i;

/** A write's path, with `*` wherever another call may differ. */
export function pathPattern({ url }: Exchange, plan: Plan): string {
  if (!URL.canParse(url)) return '*';
  const known = [...Object.values(plan.values), plan.place.record]
    .flat()
    .filter((value) => typeof value === 'string')
    .map(fold);
  const last = plan.steps.at(-1);
  // Turning a thing off often goes to another address.
  const verb = last && isLoneToggle(plan) ? VERB_BY_STATE[inputOf(last) ?? ''] : undefined;
  const varies = (segment: string): boolean => {
    const text = fold(decodeSegment(segment));
    const holds = (value: string): boolean =>
      text === value ||
      (value.length >= IDENTITY.embeddedCharacters && (text.includes(value) || text === value.replaceAll(' ', '-')));
    return (
      known.some(holds) ||
      text.includes('<') ||
      (isIdentifier(segment) && !/^v\d$/.test(segment)) ||
      (verb !== undefined && text.endsWith(verb))
    );
  };
  const path = new URL(url).pathname
    .split('/')
    .map((segment) => (segment && varies(segment) ? '*' : segment))
    .join('/');
  const isTwoWay = last?.step.do === 'set_checked' && last.step.whenOn;
  return isTwoWay && !path.endsWith('*') ? path.replace(/[^/]+(?=\/?$)/, '*') : path;
}

/** A view's template without the names of its variables, and without its optional filters. */
export function viewShape({ view, required, properties }: Pick<Plan, 'view' | 'required' | 'properties'>): string {
  const isNeeded = (name: string): boolean => required.includes(name) || properties[name]?.default !== undefined;
  return view
    .replace(/[?&][^?&#]*=\{(\w+)\}/g, (pair, name) => (isNeeded(name) ? pair : ''))
    .replace(/\{\w+\*?\}/g, '{}');
}

export function identityOf(...parts: unknown[]): string {
  return hashData(parts).slice(0, IDENTITY.digestCharacters);
}

/** A write is known by its effect and its request. The page and its words count only where the request says too little. */
export function identityOfWrite({ effect }: Deed, plan: Plan, write: Exchange): string {
  const { operation, sent, typed } = write;
  const path = reachesServer(write) ? pathPattern(write, plan) : 'storage';
  const inputs = plan.steps.filter(inputOf);
  const own = Object.values(plan.values).flat().map(String);
  const constants = Object.entries(reachesServer(write) ? sent : {}).filter(
    ([, value]) =>
      /^[a-z_-]+$/i.test(String(value)) &&
      !own.includes(String(value)) &&
      !isIdentifier(String(value)) &&
      value !== plan.place.record,
  );
  const kinds = effect === 'create' ? constants.filter(([key]) => KIND_KEY.test(key)) : [];
  const isShared =
    write.method === '*' ||
    SCRIPT.test(path) ||
    !(path.includes('*') || wordsOf(`${path} ${operation}`).some(isRecordNoun));
  const words = [...labelsOf(plan), inputs[0]?.form?.title].filter(Boolean);
  const scope = isShared
    ? [viewShape(plan), rowOf(plan) !== undefined, operation || kinds.length > 0 || effect === 'toggle' ? [] : words]
    : [];
  const [only] = inputs;
  if (effect === 'toggle') return identityOf(effect, path, scope, only && inputOf(only));
  const request = [effect, write.method, path, operation, scope, kinds];
  if (only)
    return identityOf(
      request,
      inputs.length === 1 && effect !== 'create' && (typed[0]?.path || only.field?.name || only.field?.label),
    );
  // Two buttons may differ only in a value that they send, as Approve and Reject do.
  const isCommand = write.method !== '*' && Object.keys(sent).length <= IDENTITY.commandValues;
  return identityOf(request, isCommand ? [Object.keys(sent).sort(), constants] : words);
}
