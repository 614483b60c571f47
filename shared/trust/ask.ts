import type { Call, Question } from '../protocol/call.ts';
import type { Arguments } from '../recipe/recipe.ts';
import { clip, LIMITS } from '../result/limits.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { abortable } from '../tab/waiting.ts';

export type Answer = 'yes' | 'no' | 'silence' | 'cancelled' | 'unreachable';

/** Asks through the caller and in the side panel at once. The first answer counts, and withdraws the other question. */
export async function askPerson(runtime: Pick<Runtime, 'askPerson'>, question: Question, call: Call): Promise<Answer> {
  const ended = new AbortController();
  const timer = setTimeout(() => ended.abort(), LIMITS.questionMs);
  const signal = AbortSignal.any([call.signal, ended.signal]);
  try {
    signal.throwIfAborted();
    const places = [call.ask(question, signal), runtime.askPerson?.(question, signal)];
    const answers = places.map(async (place) => (await place) ?? Promise.reject());
    return (await abortable(Promise.any(answers), signal)) === true ? 'yes' : 'no';
  } catch {
    if (!signal.aborted) return 'unreachable';
    return call.signal.aborted ? 'cancelled' : 'silence';
  } finally {
    clearTimeout(timer);
    ended.abort();
  }
}

/** Page text inside a question: on one line, short, and unable to close its quotes or reorder the sentence. */
export function quoted(text: string): string {
  return JSON.stringify(clip(text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').trim(), 80));
}

/** A value inside a question, whole. What could hide or reorder a part of it is spelled as an escape. */
export function spelledOut(value: unknown): string {
  // No one can read a file's base64, and its length says as much.
  const text = JSON.stringify(value, (key, inner) =>
    key === 'base64' && typeof inner === 'string' && 'name' in Object(value) ? `(${inner.length} characters)` : inner,
  );
  return (text ?? '').replace(
    /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu,
    (unseen) => `\\u${unseen.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** One line for each argument. Only past the limit of a question is a value cut, and then it says by how much. */
export function showArguments(args: Arguments): string {
  const lines = Object.entries(args).map(([name, value]) => `${name}: ${spelledOut(value)}`);
  if (lines.join().length <= LIMITS.questionCharacters) return lines.join('\n');
  const share = Math.floor(LIMITS.questionCharacters / lines.length);
  return lines
    .map((line) => (line.length > share ? `${clip(line, share)} (${line.length - share} more characters)` : line))
    .join('\n');
}
