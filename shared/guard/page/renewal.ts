import { isLoginName } from '../../requests/login-words.ts';
import { isRecord, parseJson } from '../../requests/words.ts';

/** How long after a renewal's answer the app may take to store it. */
const STORING_MS = 10_000;
const TOKEN_LENGTH = 8;

const underWay = new Set<Promise<unknown>>();
let tokens: string[] = [];
let renewedAt = Number.NEGATIVE_INFINITY;

/** Follows a request that renews the login. `answer` is its body if it succeeded. */
export function followRenewal(answer: Promise<unknown>): void {
  const done = answer.catch(() => undefined).finally(() => underWay.delete(done));
  underWay.add(done);
}

export function noteRenewal(body: string): void {
  renewedAt = performance.now();
  const json = parseJson(body);
  tokens = [...tokens, ...(json === undefined ? [body] : tokensIn(json))].filter(
    ({ length }) => length >= TOKEN_LENGTH,
  );
}

/** Leaving a page in the middle of a renewal would lose the only valid token. */
export async function renewalsDone(): Promise<void> {
  await Promise.all(underWay);
  await new Promise((resolve) => setTimeout(resolve));
}

export function holdsRenewedToken(value: string): boolean {
  return performance.now() - renewedAt < STORING_MS && tokens.some((token) => value.includes(token));
}

/**
 * What the real store must hold once the page writes `value` after a renewal: the new login, and none of the
 * rehearsal's other changes. Undefined when the write has nothing to do with the login.
 */
export function renewedValue(key: string, real: string | null, value: string): string | undefined {
  if (performance.now() - renewedAt > STORING_MS || value === '') return undefined;
  if (!isLoginName(key) && !holdsRenewedToken(value)) return undefined;
  return String(merge(key, real ?? undefined, value) ?? value);
}

function merge(key: string, real: unknown, written: unknown): unknown {
  if (isLoginName(key) && !isRecord(written) && !isRecord(parseJson(String(written)))) return written;
  if (typeof written === 'string') {
    // State libraries nest JSON inside JSON.
    const inner = parseJson(written);
    if (isRecord(inner)) return JSON.stringify(merge(key, parseJson(String(real)), inner));
    return holdsRenewedToken(written) ? written : real;
  }
  if (!isRecord(written)) return real;
  if (!isRecord(real) && isLoginName(key)) return written;
  const merged = isRecord(real) ? { ...real } : {};
  for (const [name, value] of Object.entries(written)) {
    if (isLoginName(name) || holdsRenewedToken(JSON.stringify(value))) merged[name] = merge(name, merged[name], value);
  }
  return merged;
}

function tokensIn(json: unknown, key = 'token'): string[] {
  if (typeof json === 'string') return isLoginName(key) || /^(access|refresh)$/.test(key) ? [json] : [];
  if (typeof json !== 'object' || json === null) return [];
  return Object.entries(json).flatMap(([name, value]) => tokensIn(value, name));
}
