// Runs in the driver's isolated world, and carries calls to the interceptor of the same document.
import { type OutputUnit, type Schema, Validator } from '@cfworker/json-schema';
import { ANSWER_CHARACTERS, listen, type Messages, type Outcome, send } from './page/channel.ts';

const STATES: Outcome['state'][] = ['answered', 'failed', 'refused', 'filled', 'submitted', 'navigating'];
const MAX_PROBLEMS = 5;
/** Errors of these keywords only say that a more exact one follows. */
const SUMMARIES = /^(properties|items|prefixItems|\$ref|allOf|false)$/;

export interface Fit {
  problems: string[];
  /** Set when it is the schema that is at fault. */
  schemaError?: string;
}

export interface Update {
  progress?: { message: string; fraction?: number };
  outcome?: Outcome;
  /** This document knows no such call: the one that did is gone. */
  isLost?: true;
}

export interface Landing {
  url: string;
  title: string;
  status: number;
  text: string;
}

interface RunningCall {
  update: Update;
  wake?: () => void;
  done: AbortController;
}

const calls = new Map<number, RunningCall>();

/** Checked in the page, so that a pattern which never finishes can only hang the site that wrote it. */
export function fitArguments(schema: object, args: object): Fit {
  try {
    const { errors } = new Validator(schema as Schema, '2020-12', false).validate(args);
    return { problems: explain(errors) };
  } catch (error) {
    return { problems: [], schemaError: `${(error as Error).message.split('\n')[0]}`.slice(0, 200) };
  }
}

function explain(errors: OutputUnit[]): string[] {
  const where = ({ instanceLocation }: OutputUnit): string => decodeURI(instanceLocation).slice(2).replaceAll('/', '.');
  const exact = errors.filter(({ keyword }) => !SUMMARIES.test(keyword));
  // The validator also calls a declared property "additional" once it has failed.
  const isEcho = ({ keyword, error }: OutputUnit): boolean =>
    keyword === 'additionalProperties' && exact.some((other) => error.includes(`"${where(other).split('.')[0]}"`));
  const isBranch = ({ keywordLocation }: OutputUnit): boolean => /\/(any|one)Of\//.test(keywordLocation);
  const told = exact.filter((unit) => !isEcho(unit) && !isBranch(unit));
  return (told.length > 0 ? told : errors)
    .slice(0, MAX_PROBLEMS)
    .map((unit) => `${where(unit) || 'arguments'}: ${unit.error}`.slice(0, 300));
}

/** Calls a tool, but only in the document that it was listed and authorised in. */
export async function start(documentId: number, call: Messages['call'], patienceMs: number): Promise<Update> {
  if (documentId !== performance.timeOrigin) return { outcome: { state: 'refused', text: 'the page navigated first' } };
  const { id } = call;
  const entry: RunningCall = { update: {}, done: new AbortController() };
  const tell = (update: Update): void => {
    entry.update = { ...entry.update, ...update };
    entry.wake?.();
  };
  calls.set(id, entry);
  listen('progress', (sent) => sent?.id === id && tell({ progress: toProgress(sent) }), entry.done.signal);
  listen('done', (sent) => sent?.id === id && tell({ outcome: toOutcome(sent) }), entry.done.signal);
  send('call', call);
  return next(id, patienceMs);
}

/** The call's next news, or nothing after `patienceMs`. */
export async function next(id: number, patienceMs: number): Promise<Update> {
  const entry = calls.get(id);
  if (!entry) return { isLost: true };
  if (!entry.update.outcome && !entry.update.progress) {
    await new Promise<void>((resolve) => {
      entry.wake = resolve;
      setTimeout(resolve, patienceMs);
    });
  }
  const { update } = entry;
  entry.update = {};
  if (update.outcome) forget(id);
  return update;
}

export function cancel(id: number): true {
  send('cancel', { id });
  forget(id);
  return true;
}

/** What a form's destination says: its JSON-LD, as the browser's own WebMCP gives, else its main text. */
export async function readLanding(): Promise<Landing> {
  if (document.readyState === 'loading') await new Promise((resolve) => addEventListener('DOMContentLoaded', resolve));
  const data = [...document.querySelectorAll('script[type="application/ld+json"]')].flatMap((script) => {
    try {
      return [JSON.parse(script.textContent ?? '')];
    } catch {
      return [];
    }
  });
  const main = document.querySelector<HTMLElement>('main,[role=main]') ?? document.body;
  // biome-ignore lint/performance/useDomNodeTextContent: hidden text and scripts must stay out
  const text = data.length > 0 ? JSON.stringify(data) : (main?.innerText.trim() ?? '');
  const [entry] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return {
    url: location.href,
    title: document.title,
    status: entry?.responseStatus ?? 0,
    text: text.slice(0, ANSWER_CHARACTERS),
  };
}

function forget(id: number): void {
  calls.get(id)?.done.abort();
  calls.delete(id);
}

function toProgress({ message, progress, total }: Messages['progress']): Update['progress'] {
  const fraction = Number(progress) / Number(total);
  return {
    message: typeof message === 'string' ? message.slice(0, 200) : 'Working',
    fraction: fraction >= 0 && fraction <= 1 ? fraction : undefined,
  };
}

function toOutcome({ state, text, length }: Outcome): Outcome {
  return {
    state: STATES.includes(state) ? state : 'failed',
    text: typeof text === 'string' ? text.slice(0, ANSWER_CHARACTERS).toWellFormed() : '',
    length: Number(length) || 0,
  };
}
