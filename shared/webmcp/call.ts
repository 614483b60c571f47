import type { Call } from '../protocol/call.ts';
import { clip, LIMITS } from '../result/limits.ts';
import { RoteError } from '../result/result.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { DocumentGone, type Frame } from '../tab/frame.ts';
import { abortable, within } from '../tab/waiting.ts';
import caller from './caller.gen.ts';
import type { Fit } from './caller.inject.ts';
import type { ToolArguments } from './choose.ts';
import type { TabTool } from './frames.ts';
import { watchSubmission } from './landing.ts';
import type { Outcome } from './page/channel.ts';
import type { SiteTool } from './site-tool.ts';

/** Often enough to keep a client from giving up and the pool from detaching. */
const HEARTBEAT_MS = 5_000;
/** A page that cannot take a cancellation within this time is stuck in a script. */
const STUCK_MS = 2_000;
const ERROR_CHARACTERS = 2_000;
const MAX_DIALOGS = 5;
const MAY_HAVE_ACTED = 'The tool may have acted. Check the site before calling it again.';

export interface Answer {
  answer: string;
  [field: string]: unknown;
}

export interface Invocation {
  target: TabTool;
  args: ToolArguments;
  timeoutMs: number;
}

export async function checkFit(
  frame: Frame,
  { inputSchema, schemaError }: SiteTool,
  args: ToolArguments,
  timeoutMs: number = LIMITS.stepMs,
): Promise<Fit> {
  if (schemaError) return { problems: [], schemaError };
  const fit = await within(frame.use(caller).fitArguments(inputSchema, args), timeoutMs);
  if (fit) return fit;
  await stopScript(frame);
  return { problems: [], schemaError: `checking the arguments against it took over ${timeoutMs / 1000} s` };
}

/** Runs a site's tool and waits for it, however it answers. */
export async function invoke(runtime: Runtime, { target, args, timeoutMs }: Invocation, call: Call): Promise<Answer> {
  const { tool, source } = target;
  const { frame } = source;
  const id = Math.random();
  const over = new AbortController();
  const signal = AbortSignal.any([call.signal, over.signal]);
  signal.throwIfAborted();
  const late = `${tool.name} did not answer within the limit of ${timeoutMs / 1000} s.`;
  const deadline = setTimeout(() => over.abort(new RoteError('timeout', late, MAY_HAVE_ACTED)), timeoutMs);
  const heartbeat = setInterval(() => {
    call.progress({ message: `Waiting for ${tool.name}` });
    runtime.tabs.withTab(frame.tab.id, async () => undefined).catch(() => undefined);
  }, HEARTBEAT_MS);
  const dialogs: string[] = [];
  frame.tab.on(
    'Page.javascriptDialogOpening',
    ({ type, message }) => dialogs.length < MAX_DIALOGS && dialogs.push(`${type}: ${clip(message, 200)}`),
    over.signal,
  );
  const landing = tool.form ? watchSubmission(runtime, frame.tab, tool.name, over.signal) : undefined;

  const run = async (): Promise<Outcome> => {
    const remote = frame.use(caller);
    const submit = runtime.browser === 'sandbox' ? 'now' : 'leave';
    let update = await remote.start(source.report.documentId, { id, name: tool.name, args, submit }, HEARTBEAT_MS);
    for (;;) {
      signal.throwIfAborted();
      if (update.isLost) throw new DocumentGone('The page navigated.');
      if (update.progress) call.progress(update.progress);
      if (update.outcome) return update.outcome;
      update = await remote.next(id, HEARTBEAT_MS);
    }
  };
  try {
    const outcome = await abortable(run(), signal).catch((error: unknown): Outcome => {
      if (error instanceof DocumentGone && landing?.hasStarted()) return { state: 'navigating' };
      throw error;
    });
    const isLeaving =
      outcome.state === 'navigating' ||
      (outcome.state === 'submitted' && landing && (await abortable(landing.leavesAfterAll(), signal)));
    const answer = isLeaving && landing ? await abortable(landing.answer(), signal) : toAnswer(tool, outcome);
    return dialogs.length > 0 ? { ...answer, dialogs } : answer;
  } catch (error) {
    if (signal.aborted) void cancel(frame, id);
    else if (error instanceof DocumentGone || frame.tab.closed.aborted) {
      throw new RoteError(
        'outcome_unknown',
        `The page navigated or closed before ${tool.name} answered.`,
        MAY_HAVE_ACTED,
      );
    }
    throw error;
  } finally {
    clearTimeout(deadline);
    clearInterval(heartbeat);
    over.abort();
  }
}

function toAnswer({ name }: SiteTool, { state, text = '', length = 0 }: Outcome): Answer {
  switch (state) {
    case 'answered':
      return length > text.length ? { answer: text, answer_characters: length } : { answer: text };
    case 'filled':
      return {
        answer:
          'The form is filled in but NOT submitted: the site asks that the person review and submit it in their browser.',
        submitted: false,
      };
    case 'submitted':
    case 'navigating':
      return {
        answer: 'The form was submitted. The page gave no answer, so its effect is not confirmed.',
        submitted: true,
      };
    case 'refused':
      throw new RoteError(
        'invalid_input',
        `${name} was not run: ${clip(text || 'the form did not submit', ERROR_CHARACTERS)}`,
        'Nothing was submitted. Mend the arguments and call again.',
      );
    case 'failed':
      throw new RoteError(
        'state_error',
        clip(text, ERROR_CHARACTERS) || `${name} failed and gave no reason.`,
        `The error is the page's own, from ${name}.`,
      );
  }
}

async function cancel(frame: Frame, id: number): Promise<void> {
  const isHeard = await within(frame.use(caller).cancel(id), STUCK_MS).catch(() => true);
  if (!isHeard && !frame.tab.dialogs.open) await stopScript(frame);
}

async function stopScript({ tab, sessionId }: Frame): Promise<void> {
  await within(tab.send('Runtime.terminateExecution', undefined, sessionId), STUCK_MS).catch(() => undefined);
}
