import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Server, Snapshot } from './real-app.ts';

const COLUMNS = `select table_name, column_name, column_key = 'PRI' from information_schema.columns
  where table_schema = database() order by table_name, ordinal_position`;

/** One line for each row, with tabs between its columns. */
export async function queryMariadb({ state }: Server, sql: string): Promise<string[]> {
  const { stdout } = await promisify(execFile)(join(state, 'sql'), [sql], { maxBuffer: 2 ** 26 });
  return stdout.split('\n').filter(Boolean);
}

/** Whether `from`, a table with its conditions, holds exactly `count` rows. */
export async function holdsRows(server: Server, count: number, from: string): Promise<boolean> {
  return (await queryMariadb(server, `select 1 from ${from}`)).length === count;
}

/** Every row of every table, but for the tables and `table.column`s that `bookkeeping` matches. */
export async function snapshotMariadb(server: Server, bookkeeping: RegExp): Promise<Snapshot> {
  const tables = new Map<string, { name: string; isKey: boolean }[]>();
  for (const line of await queryMariadb(server, COLUMNS)) {
    const [table = '', name = '', key] = line.split('\t');
    if (bookkeeping.test(table) || bookkeeping.test(`${table}.${name}`)) continue;
    tables.set(table, [...(tables.get(table) ?? []), { name, isKey: key === '1' }]);
  }
  const queries = [...tables].map(
    ([table, columns]) => `select '${table}', ${columns.map(({ name }) => `\`${name}\``).join()} from \`${table}\``,
  );
  const snapshot: Snapshot = {};
  for (const line of await queryMariadb(server, queries.join(';'))) {
    const [table = '', ...values] = line.split('\t');
    const columns = tables.get(table) ?? [];
    const key = values.filter((_value, index) => columns[index]?.isKey);
    // A row with no primary key is known by all of its values.
    snapshot[`${table} ${(key.length > 0 ? key : values).join(' ')}`] = Object.fromEntries(
      columns.map(({ name }, index) => [name, values[index]]),
    );
  }
  return snapshot;
}
