import { tidy } from './words.ts';

/**
 * The rows that a key names: exactly, else in another letter case, else as the address in `Ada <ada@example.org>`.
 * No other part of a name counts.
 */
export function namedBy<Row>(key: string, rows: Row[], nameOf: (row: Row) => string): Row[] {
  const wanted = tidy(key);
  const lower = wanted.toLowerCase();
  const named = rows.map((row) => ({ row, name: nameOf(row) }));
  const tests = [
    (name: string): boolean => name === wanted,
    (name: string): boolean => name.toLowerCase() === lower,
    (name: string): boolean => lower.includes('@') && name.toLowerCase().endsWith(`<${lower}>`),
  ];
  const test = wanted === '' ? undefined : tests.find((each) => named.some(({ name }) => each(name)));
  return named.flatMap(({ row, name }) => (test?.(name) ? [row] : []));
}
