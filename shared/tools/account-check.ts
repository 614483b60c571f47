import { type Account, isOtherAccount, nameOfAccount, withoutGuesses } from '../protocol/account.ts';
import type { Call } from '../protocol/call.ts';
import { originOf } from '../recipe/app.ts';
import { RoteError, type ToolResult } from '../result/result.ts';
import { askPerson, quoted } from '../trust/ask.ts';
import type { Trust } from '../trust/authorize.ts';
import type { ToolRequest } from './write-ledger.ts';

/** Runs a write only as an account that the app was learned with, or that the person accepts. */
export async function asKnownAccount(
  trust: Trust,
  { app, recipe }: ToolRequest,
  call: Call,
  write: (checkAccount: (shown: Account) => void) => Promise<ToolResult>,
): Promise<ToolResult> {
  const origin = originOf(app);
  let known = await trust.authority.accounts(origin);
  let seen: Account = {};
  const checkAccount = (shown: Account): void => {
    seen = shown;
    if (known[0] && known.every((account) => isOtherAccount(shown, account))) throw accountChanged(shown, known[0]);
  };
  const result = await write(checkAccount);
  const sure = withoutGuesses(seen);
  // An app that was learned before accounts were noted takes that of its first write.
  if (known.length === 0 && result.success && Object.keys(sure).length > 0)
    await trust.authority.setAccounts(origin, [sure]).catch(() => undefined);
  if (result.success || result.reason !== 'account_changed') return result;
  const question = {
    text: `Let tools change ${origin} as ${quoted(nameOfAccount(seen))} from now on?`,
    detail: `${recipe.name} is waiting. ${result.error}`,
  };
  if ((await askPerson(trust, question, call)) !== 'yes') return result;
  known = [...known, seen];
  await trust.authority.setAccounts(origin, known);
  return write(checkAccount);
}

function accountChanged(shown: Account, learned: Account): RoteError {
  return new RoteError(
    'not_approved',
    `The app was learned as ${quoted(nameOfAccount(learned))}, and ${quoted(nameOfAccount(shown))} is signed in. Nothing was changed.`,
    'The person can sign in as before, accept this account when Rote asks, or learn the app again.',
    { reason: 'account_changed' },
  );
}
