import { inLatin } from '../language/latin.ts';
import { snakeCase, unusedName } from '../language/words.ts';
import type { ScannedList } from '../page/scan/page-map.ts';
import type { Field } from '../recipe/target.ts';
import type { Join } from './join.ts';

/** What the page calls a field for which it has no name in Latin letters. */
const NAMELESS = /^detail(_\d+)?$/;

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
  return {
    ...scanned,
    list: { ...list, key: renamed(list.key), fields },
    rows: rows.map(rekeyed),
    ...(join && { join: { ...join, columns: rekeyed(join.columns) } }),
  };
}
