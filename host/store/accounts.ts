import { join } from 'node:path';
import type { Account } from '../../shared/protocol/account.ts';
import { cachedByFile, readStored, writeStored } from '../files/json-file.ts';
import { accountsSchema } from '../files/schemas.ts';

const readCached = cachedByFile((path) => readStored(path, accountsSchema));

function pathIn(home: string): string {
  return join(home, 'accounts.json');
}

export async function readAccounts(home: string, origin: string): Promise<Account[]> {
  return (await readCached(pathIn(home)))?.origins[origin] ?? [];
}

export async function writeAccounts(home: string, origin: string, accounts: Account[]): Promise<void> {
  const { [origin]: before = [], ...others } = (await readCached(pathIn(home)))?.origins ?? {};
  if (before.length + accounts.length === 0) return;
  await writeStored(pathIn(home), { origins: accounts.length > 0 ? { ...others, [origin]: accounts } : others });
}
