import { wordsOf } from '../language/words.ts';
import type { Arguments, Recipe } from '../recipe/recipe.ts';
import { clip } from '../result/limits.ts';
import type { ToolResult } from '../result/result.ts';
import { HIDDEN, withoutSecrets } from '../result/secrets.ts';
import type { Activity } from './activity.ts';
import type { Call } from './call.ts';

/** Makes a call fit to be kept: without its secrets, and within bounds. */

/** In characters. A result of several thousand rows would push days of calls out of the log. */
const MOST = { text: 20_000, whole: 100_000, name: 120, url: 2000, depth: 12 };
const SECRET_NAME =
  /\b(pass(word|wd|code|phrase)?|pwd|pin|secrets?|token|otp|cv[cv]|credentials?|authorization|(api|private|access) ?key|card ?(number|no))\d*\b/;

export interface EndedCall extends Pick<Activity, 'tool' | 'kind' | 'app' | 'written' | 'url' | 'inBatch'> {
  args: Arguments;
  result: ToolResult;
  call: Pick<Call, 'clientName'>;
  /** In epoch milliseconds. */
  startedAt: number;
  /** The tool's parameters, which say which arguments are secret. */
  parameters?: Pick<Recipe['parameters'], 'properties'>;
}

export function activityOf({ args, result, call, startedAt, parameters, tool, url, ...facts }: EndedCall): Activity {
  const secrets: string[] = [];
  const declared = Object.entries(parameters?.properties ?? {});
  const passwords = declared.flatMap(([name, { format }]) => (format === 'password' ? name : []));
  // A password may have been given under a wrong name.
  const isStray = (name: string): boolean => passwords.length > 0 && !declared.some(([known]) => known === name);
  const masked = (value: unknown, name: string, depth: number): unknown => {
    if (typeof value === 'boolean' || value === null || value === undefined) return value;
    if (SECRET_NAME.test(wordsOf(name).join(' ')) || (depth === 1 && (passwords.includes(name) || isStray(name)))) {
      secrets.push(...(typeof value === 'object' ? Object.values(value) : [value]).map(String));
      return HIDDEN;
    }
    if (typeof value === 'string') return name === 'base64' ? `(${value.length} characters)` : clip(value, MOST.text);
    if (typeof value !== 'object' || depth > MOST.depth) return typeof value === 'object' ? '…' : value;
    if (Array.isArray(value)) return value.map((item) => masked(item, '', depth + 1));
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, masked(inner, key, depth + 1)]));
  };
  const kept = masked(args, '', 0) as Arguments;
  const { untrusted: _note, ...answer } = withoutSecrets(result, secrets);
  const page = withoutSecrets({ url: url ?? answer.url ?? kept.url }, secrets).url;
  return {
    ...facts,
    tool: clip(tool, MOST.name),
    at: new Date(startedAt).toISOString(),
    milliseconds: Date.now() - startedAt,
    success: result.success,
    ...(!result.success && { category: result.category }),
    client: clip(call.clientName ?? 'an agent', MOST.name),
    args: bounded(withoutSecrets(kept, secrets)),
    ...(typeof page === 'string' && { url: clip(page, MOST.url) }),
    result: bounded(answer) as ToolResult,
  };
}

/** Each value that is too long becomes the start of its JSON, which leaves an error and its hint whole. */
function bounded(values: Record<string, unknown>): Record<string, unknown> {
  if (JSON.stringify(values).length <= MOST.whole) return values;
  const room = MOST.whole / Object.keys(values).length;
  const short = Object.entries(values).map(([name, value]) => {
    const text = JSON.stringify(value) ?? '';
    return [clip(name, MOST.name), text.length > room ? `${clip(text, room)} (${text.length} characters)` : value];
  });
  return Object.fromEntries(short.slice(0, MOST.name));
}
