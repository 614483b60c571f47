import type { Call, Question } from '../protocol/call.ts';
import { clip, LIMITS } from '../protocol/limits.ts';
import type { Runtime } from '../service/runtime.ts';
import { abortable } from '../tab/waiting.ts';

export type Answer = 'yes' | 'no' | 'silence' | 'cancelled' | 'unreachable';

/** Asks through the caller, else in the side panel. Both share one deadline. */
export async function askPerson(runtime: Pick<Runtime, 'askPerson'>, question: Question, call: Call): Promise<Answer> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), LIMITS.questionMs);
  const signal = AbortSignal.any([call.signal, deadline.signal]);
  const ask = async (): Promise<boolean | undefined> => {
    const answer = await call.ask(question).catch(() => undefined);
    signal.throwIfAborted();
    return answer ?? runtime.askPerson?.(question, signal);
  };
  try {
    signal.throwIfAborted();
    const answer = await abortable(ask(), signal);
    if (answer === undefined) return 'unreachable';
    return answer === true ? 'yes' : 'no';
  } catch (error) {
    if (!signal.aborted) throw error;
    return call.signal.aborted ? 'cancelled' : 'silence';
  } finally {
    clearTimeout(timer);
  }
}

/** Page text inside a question: on one line, short, and unable to close its quotes or reorder the sentence. */
export function quoted(text: string): string {
  return JSON.stringify(clip(text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').trim(), 80));
}
