import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Snapshot } from './real-app.ts';

export async function querySqlite<Row = Record<string, unknown>>(file: string, sql: string): Promise<Row[]> {
  const { stdout } = await promisify(execFile)('sqlite3', ['-json', '-cmd', '.timeout 5000', file, sql]);
  return stdout.trim() ? JSON.parse(stdout) : [];
}

/** Every row of every table, but for the tables and `table.column`s that `bookkeeping` matches. */
export async function snapshotSqlite(file: string, bookkeeping: RegExp): Promise<Snapshot> {
  const tables = await querySqlite<{ name: string; key: string }>(
    file,
    `select name, iif(wr, 'row_number() over ()', 'rowid') as key from pragma_table_list where type != 'view'`,
  );
  const snapshot: Snapshot = {};
  for (const { name, key } of tables) {
    if (name.startsWith('sqlite_') || bookkeeping.test(name)) continue;
    for (const { row_key, ...row } of await querySqlite(file, `select ${key} as row_key, * from "${name}"`)) {
      const columns = Object.entries(row).filter(([column]) => !bookkeeping.test(`${name}.${column}`));
      snapshot[`${name} ${row_key}`] = Object.fromEntries(columns);
    }
  }
  return snapshot;
}

/** The first column of each row. */
export async function columnOf(file: string, sql: string): Promise<string[]> {
  return (await querySqlite(file, sql)).map((row) => String(Object.values(row)[0]));
}

/** Whether `from`, a table with its conditions, holds exactly `count` rows. */
export async function hasRows(file: string, count: number, from: string): Promise<boolean> {
  return (await querySqlite(file, `select 1 from ${from}`)).length === count;
}

/** Whether the query's rows read as `expected`, with spaces between columns and commas between rows. */
export async function gives(file: string, sql: string, expected: string): Promise<boolean> {
  return (await querySqlite(file, sql)).map((row) => Object.values(row).join(' ')).join() === expected;
}
