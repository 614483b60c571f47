import { describeElement } from '../../shared/page/describe.ts';
import { queryAll, surfaceOf } from '../../shared/page/dom.ts';
import { leadsSomewhere } from '../../shared/page/fingerprint.ts';
import { locate, type Search } from '../../shared/page/locate.ts';
import { elementOf } from '../../shared/page/registry.ts';
import { keyHolderOf, keyOf, rowsNamed, rowsOf } from '../../shared/page/rows.ts';
import { scan } from '../../shared/page/scan/scan.ts';
import { BUTTONS, CONTROLS } from '../../shared/page/semantics.ts';
import { type Copy, rebuild } from './capture.ts';
import { type Kind, redesign, seeded, shuffled } from './redesigns.ts';

export { capture } from './capture.ts';

export interface Case {
  kind: Kind;
  removed: boolean;
  inRow: boolean;
  verdict: 'right' | 'refused' | 'wrong';
  target: string;
  /** What was picked, or why nothing was. */
  detail: string;
}

interface Subject {
  search: Pick<Search, 'target' | 'row'>;
  isButton: boolean;
  /** The element, and the links that lead where it does. */
  accepted: Element[];
}

/** Learns some of a page's controls, redesigns the page, and looks for each: first in place, then with it removed. */
export function runTrial(page: Copy[], kind: Kind, seed: number, targets: number, removals: number): Case[] {
  document.body.replaceChildren(...page.map(rebuild));
  const random = seeded(seed);
  const map = scan({});
  const lists = ('lists' in map ? map.lists : []).map(({ list }) => ({ list, rows: rowsOf(list) }));
  const controls = queryAll(document.body, CONTROLS).filter(surfaceOf);
  const picked = shuffled(controls, random).slice(0, targets);
  const subjects = picked.map((element): Subject => {
    // As in a recipe, a control in a row is named by its row, where that has a name of its own.
    const found = lists.find(({ rows }) => rows.some((row) => row.contains(element) && row !== element));
    const row = found?.rows.find((each) => each.contains(element));
    const key = found && row ? keyOf(row, found.list) : '';
    const search =
      found && row && rowsNamed(found.list, key).length === 1
        ? { target: describeElement(element, { element: row, key }), row: { list: found.list, key } }
        : { target: describeElement(element) };
    return {
      search,
      isButton: element.matches(BUTTONS),
      accepted: controls.filter((other) => other === element || isSameLink(other, element)),
    };
  });
  redesign(kind, {
    random,
    forced: new Set(picked),
    data: lists.flatMap(({ list, rows }) => rows.flatMap((row) => keyHolderOf(row, list) ?? [])),
    replaced(old, fresh): void {
      for (const subject of subjects) subject.accepted = subject.accepted.map((each) => (each === old ? fresh : each));
    },
  });
  return [
    ...subjects.map((subject) => judge(subject, kind, false)),
    ...subjects
      .slice(0, removals)
      .map((subject) => withoutElements(subject.accepted, () => judge(subject, kind, true))),
  ];
}

function isSameLink(first: Element, second: Element): boolean {
  return leadsSomewhere(first) && first.getAttribute('href') === second.getAttribute('href');
}

function withoutElements(elements: Element[], work: () => Case): Case {
  const marks = elements.map((element) => {
    const mark = new Comment();
    element.replaceWith(mark);
    return mark;
  });
  const result = work();
  for (const [index, mark] of [...marks.entries()].reverse()) mark.replaceWith(elements[index] as Element);
  return result;
}

/** A button must be found as the step that commits. A wrong pick counts in any step of a writing tool. */
function judge({ search, isButton, accepted }: Subject, kind: Kind, removed: boolean): Case {
  const seek = (commits: boolean): Element | string => {
    const exact = locate({ ...search, mode: 'exact', writes: true, commits });
    const located = exact.status === 'found' ? exact : locate({ ...search, mode: 'write', writes: true, commits });
    return located.status === 'found' ? (elementOf(located.ref) as Element) : located.status;
  };
  const picks = isButton ? [seek(true), seek(false)] : [seek(false)];
  const wrong = picks.find((pick): pick is Element => typeof pick !== 'string' && !accepted.includes(pick));
  const markup = (element?: Element): string =>
    element?.outerHTML.replace(/ style="[^"]*"|\s\s+/g, '').slice(0, 220) ?? '';
  const [pick] = picks;
  return {
    kind,
    removed,
    inRow: search.row !== undefined,
    verdict: wrong ? 'wrong' : typeof pick === 'string' ? 'refused' : 'right',
    target: search.target.description + (search.row ? ` in the row "${search.row.key.slice(0, 40)}"` : ''),
    detail: wrong
      ? `picked ${markup(wrong)} for ${markup(accepted[0])}`
      : typeof pick === 'string'
        ? `${pick}: ${markup(accepted[0])}`
        : '',
  };
}
