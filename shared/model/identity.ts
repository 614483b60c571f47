import { fold, wordsOf } from '../language/words.ts';
import { decodeSegment } from '../recipe/address.ts';
import { hashData } from '../recipe/hash.ts';
import { isRecordNoun } from '../requests/addresses.ts';
import { isIdKey } from '../requests/keys.ts';
import { type Exchange, inputOf, labelsOf, reachesServer, recordNameOf, rowOf, type Trace } from '../trace/trace.ts';
import type { Deed } from './operation.ts';
import type { Plan } from './plan.ts';
import { isIdentifier, SCRIPT } from './routes.ts';
import { isLoneToggle, VERB_BY_STATE } from './toggles.ts';

const IDENTITY = {
  /** A body with more values than this holds the whole record, and they differ from one record to the next. */
  commandValues: 5,
  /** A shorter value may stand in a segment by chance. */
  embeddedCharacters: 4,
  digestCharacters: 16,
};
/** Keys by which a request to a shared address says what it is about. */
const KIND_KEY = /(^|[._])(type|kind|entity|model|resource|table|collection|form_?id)$/i;

/** A write's path, with `*` wherever another call may differ. */
export function pathPattern({ url }: Exchange, plan: Trace): string {
  if (!URL.canParse(url)) return '*';
  // A new record may be known by a made-up name until it is given its own.
  const replaced =
    plan.source === 'explored'
      ? []
      : plan.steps.flatMap(({ field }) => (field?.kind === 'text' && field.value?.includes(' ') ? field.value : []));
  const known = [...Object.values(plan.values), plan.place.record, ...replaced]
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

/** The words and small codes that a request holds whatever its record and its values. */
function constantsOf({ values, place }: Plan, write: Exchange): [string, unknown][] {
  const own = [...Object.values(values).flat(), place.record].map(String);
  const isConstant = (key: string, text: string): boolean =>
    !isIdKey(key) &&
    !own.includes(text) &&
    (/^\d\d?$/.test(text) || (/^[\p{L}_-]+$/u.test(text) && !isIdentifier(text)));
  return Object.entries(reachesServer(write) ? write.sent : {}).filter(([key, value]) =>
    isConstant(key, String(value)),
  );
}

/** A write is known by its effect and its request. The page and its words count only where the request says too little. */
export function identityOfWrite({ effect }: Deed, plan: Plan, write: Exchange): string {
  const { method, operation, sent, typed } = write;
  const path = reachesServer(write) ? pathPattern(write, plan) : 'storage';
  const inputs = plan.steps.filter(inputOf);
  const [first] = inputs;
  const constants = constantsOf(plan, write);
  const kinds = effect === 'create' ? constants.filter(([key]) => KIND_KEY.test(key)) : [];
  const isShared =
    method === '*' || SCRIPT.test(path) || !(path.includes('*') || wordsOf(`${path} ${operation}`).some(isRecordNoun));
  const words = [...labelsOf(plan), first?.form?.title].filter(Boolean);
  const isNamed = operation !== undefined || kinds.length > 0 || effect === 'toggle';
  const scope = isShared && [viewShape(plan), rowOf(plan) !== undefined, isNamed || words];
  if (effect === 'toggle') return identityOf(effect, path, scope, first && inputOf(first));
  // A record that is made from another, or for it, is not the same as one made from nothing.
  const needsRecord =
    effect === 'create' && plan.required.some((name) => !inputs.some((each) => inputOf(each) === name));
  const request = [effect, method, path, operation, kinds, needsRecord, scope];
  // Two forms may change different parts of one record.
  if (first) return identityOf(request, typed[0]?.path || first.field?.name || first.field?.label);
  // Two buttons may differ only in a value that they send, as Approve and Reject do.
  const isCommand = method !== '*' && Object.keys(sent).length <= IDENTITY.commandValues;
  return identityOf(request, isCommand ? [Object.keys(sent).sort(), constants] : words);
}

/** The same for one form that two addresses show, such as a folder and its index. */
export function likenessOf({ effect, type }: Deed, plan: Plan, write: Exchange): string | undefined {
  const { method, url, sent, typed } = write;
  if (typed.length === 0 || !reachesServer(write) || method === '*') return undefined;
  return identityOf(
    effect,
    type,
    plan.required,
    url,
    Object.keys(sent),
    typed.map(({ path }) => path),
    constantsOf(plan, write),
  );
}

/** Whether a write may be about the record that it was sent from. */
export function mayActOnRecord(plan: Trace, write: Exchange): boolean {
  const { method, url, navigation, sent } = write;
  if (navigation || method === '*' || !reachesServer(write) || !URL.canParse(url)) return true;
  const name = recordNameOf(plan);
  const namesOne =
    pathPattern(write, plan).includes('*') ||
    Object.entries(sent).some(
      ([key, value]) => isIdKey(key.replace(/\.\d+$|.*\.(?!\d)/g, '')) || (name && value === name),
    );
  return namesOne && url !== plan.place.url;
}
