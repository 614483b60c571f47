import { inLatin } from '../language/latin.ts';
import { snakeCase, unusedName } from '../language/words.ts';
import type { ScannedList } from '../page/scan/page-map.ts';
import type { Field } from '../recipe/target.ts';
import type { Join } from './join.ts';

/** What the page calls a field for which it has no name in Latin letters. */
const NAMELESS = /^detail(_\d+)?$/;
const DETAILS = 'details';

export function isNameless(name: string): boolean {
  return NAMELESS.test(name) || name === DETAILS;
}

/** The fields, each named by the traffic where the page has no English heading for it, or else by that heading. */
export function withFieldNames(fields: Field[], language: string, columns: Join['columns'] = {}): Field[] {
  const taken = new Set(fields.map(({ name }) => name));
  return fields.map((field) => {
    const { name, label = '' } = field;
    const isEnglish = language === 'en' && (label === '' ? !NAMELESS.test(name) : snakeCase(label) !== '');
    const fetched = isEnglish ? '' : snakeCase((columns[name] ?? '').replace(/^node\./, '').replaceAll('.', ' '));
    const spelt = NAMELESS.test(name) ? snakeCase(inLatin(label)) : '';
    const own = fetched && !taken.has(fetched) ? fetched : spelt && unusedName(spelt, (each) => taken.has(each));
    taken.add(own);
    return own ? { ...field, name: own } : field;
  });
}

export function withNamedColumns(scanned: ScannedList, language: string, join?: Join): ScannedList & { join?: Join } {
  const { list, rows } = scanned;
  const fields = withFieldNames(list.fields, language, join?.columns);
  const renamed = (old: string): string => fields[list.fields.findIndex(({ name }) => name === old)]?.name ?? old;
  const rekeyed = <Value>(values: Record<string, Value>): Record<string, Value> =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [renamed(name), value]));
  const key = renamed(list.key);
  return {
    ...scanned,
    list: { ...list, key, fields: withDetailsGathered(fields, key) },
    rows: rows.map(rekeyed),
    ...(join && { join: { ...join, columns: rekeyed(join.columns) } }),
  };
}

/** Unlabelled fields whose names differ only by a number, such as `detail` and `detail_2`, become one list of texts. */
function withDetailsGathered(fields: Field[], key: string): Field[] {
  const isLoose = ({ name, label, selector, read }: Field): boolean =>
    name !== key && !label && selector !== undefined && /^texts?$/.test(read);
  const isNumbered = ({ name }: Field): boolean =>
    fields.some((other) => name.replace(/_\d+$/, '_') === `${other.name}_`);
  const loose = fields.filter((field) => isLoose(field) && (NAMELESS.test(field.name) || isNumbered(field)));
  if (!loose.some(isNumbered)) return fields;
  const rest = fields.filter((field) => !loose.includes(field));
  const name = rest.some((field) => field.name === DETAILS) ? `more_${DETAILS}` : DETAILS;
  return [...rest, { name, selector: loose.map(({ selector }) => selector).join(', '), read: 'texts' }];
}
