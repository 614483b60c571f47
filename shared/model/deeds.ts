import { actionOf } from '../language/actions.ts';
import { wordsOf } from '../language/words.ts';
import { resourceOf } from '../recipe/address.ts';
import { isRecordNoun } from '../requests/addresses.ts';
import { type Exchange, inputOf, labelsOf, reachesServer, rowOf, type Trace, type TraceStep } from '../trace/trace.ts';
import { buttonDeed } from './button-deed.ts';
import { cluesAt, cluesOfPage, cluesOfRows, kindsIn } from './clues.ts';
import { formDeed, savesDraft } from './form-deed.ts';
import { trafficClue } from './join.ts';
import { CLUE_WEIGHTS, type Clue, nounOf } from './nouns.ts';
import type { Deed } from './operation.ts';
import { viewAt } from './places.ts';
import type { Plan } from './plan.ts';
import { isIdentifier, recordVariable, routeFor, SCRIPT } from './routes.ts';
import type { Signs } from './signs.ts';
import type { Site } from './site.ts';
import { isLoneToggle, VERB_BY_STATE } from './toggles.ts';

/**
 * A write's path. `segments` leaves out ids and given values. `last` is the path's last part, and `end` is the same, or
 * empty if that part is an id or a value.
 */
interface WritePath {
  segments: string[];
  last: string;
  end: string;
}

/** The type of the record that a plan is done on. */
export function subjectOf(site: Site, plan: Plan): string | undefined {
  const row = rowOf(plan);
  if (row) return nounOf(cluesOfRows(site, plan, row.list.rows, row.hint));
  return recordVariable(site.routes, plan.place.url) && nounOf(cluesAt(site, plan.place));
}

export function containerOf({ routes }: Site, { place }: Plan): string | undefined {
  const variable = routeFor(routes, place.url).variables.findLast(({ kind }) => kind === 'place');
  return variable && (variable.noun || variable.name);
}

/** What a write does to which type of record: by its request first, and then by its controls and its page. */
export function deedOf(site: Site, plan: Plan, write: Exchange, isRowGone: boolean): Deed {
  const path = pathOf(plan, write);
  const { segments, end } = path;
  const named = typeNamedBy(site, plan, write, path) ?? typeSavedBeside(site, plan);
  const signs: Signs = {
    plan,
    labels: labelsOf(plan),
    heading: viewAt(site, plan.place)?.scan?.heading ?? '',
    subject: subjectOf(site, plan),
    container: containerOf(site, plan),
    clues: [
      ...(named ? [{ ...named, weight: CLUE_WEIGHTS.made }] : []),
      // A type may also be that of a field or a file.
      ...kindsIn(Object.entries(write.sent)).filter(({ text }) => isRecordNoun(text)),
      ...cluesOfPage(site, plan.place),
      ...segments.slice(-2).map((text) => ({ text, weight: CLUE_WEIGHTS.endpoint })),
    ],
    request: { ...requestSigns(write, end), namesType: Boolean(named) },
    resendsName: Boolean(plan.place.record) && Object.values(write.sent).includes(plan.place.record),
    isRowGone,
  };
  // What is typed into a dangerous control's dialog only confirms.
  const inputs = plan.steps.filter((each) => inputOf(each) && !each.untried);
  return isLoneToggle(plan) ? toggleDeed(signs) : inputs.length > 0 ? formDeed(signs, inputs) : buttonDeed(signs);
}

function pathOf({ values }: Trace, write: Exchange): WritePath {
  const isOwn = (part: string): boolean => isIdentifier(part) || Object.values(values).includes(part);
  const all = reachesServer(write) && URL.canParse(write.url) ? resourceOf(write.url) : [];
  const last = all.at(-1) ?? '';
  return { segments: all.filter((part) => !isOwn(part)), last, end: isOwn(last) ? '' : last };
}

function typeNamedBy(
  { routes }: Site,
  trace: Trace,
  write: Exchange,
  { segments, last, end }: WritePath,
): Clue | undefined {
  if (!/^(json|graphql|rpc)$/.test(write.format ?? '') || segments.length === 0) return undefined;
  // An id that the page's own address lacks was given to the new record in advance.
  const isNew = isIdentifier(last) && !recordVariable(routes, trace.place.url) && !rowOf(trace);
  return trafficClue({ ...write, url: !write.operation && (end || isNew) ? write.url : '' });
}

/**
 * A form that was never sent has no request to name its type, so it takes the type from Save draft on the same page.
 */
function typeSavedBeside(site: Site, { place, steps }: Plan): Clue | undefined {
  if (!steps.at(-1)?.untried || !steps.some(inputOf)) return undefined;
  const saved = site.writes.find(({ trace }) => trace.place.url === place.url && labelsOf(trace).some(savesDraft));
  return saved && typeNamedBy(site, saved.trace, saved.write, pathOf(saved.trace, saved.write));
}

/** What a request says that it does. `segment` is the end of its path, or empty if that names a record. */
function requestSigns({ method, operation }: Exchange, segment: string): Signs['request'] {
  // One script may list, create and edit, whatever it is called. One named for deleting does only that.
  const isAllPurpose = SCRIPT.test(segment) && actionOf(segment) !== 'delete';
  const words = wordsOf(operation ?? (isAllPurpose ? '' : segment.replace(SCRIPT, '')));
  const said = words.includes('update') || method === 'PATCH' ? 'edit' : actionOf(words.join(' '));
  return { action: method === 'DELETE' && !segment ? 'delete' : said, words };
}

function toggleDeed({ plan, subject, container }: Signs): Deed {
  const state = inputOf(plan.steps.at(-1) as TraceStep) as string;
  // On a page with no record of its own, a toggle is about the page's container, such as a repository.
  const type = subject ?? container;
  if (type && Object.hasOwn(VERB_BY_STATE, state))
    return { effect: 'toggle', type, verb: VERB_BY_STATE[state] as string };
  return { effect: 'toggle', type: type ?? state, verb: 'set', object: state, ...(!type && { number: 'none' }) };
}
