import { reasonOf } from '../engine/failures.ts';
import { refusalText } from '../engine/payload.ts';
import { isUnasked } from '../engine/request-match.ts';
import { clip, LIMITS } from '../result/limits.ts';
import { RoteError } from '../result/result.ts';
import type { Runtime } from '../runtime/runtime.ts';
import type { Tab } from '../tab/tab.ts';
import { settle, until } from '../tab/waiting.ts';
import { isOriginAllowed } from '../trust/authorize.ts';
import type { Answer } from './call.ts';
import caller from './caller.gen.ts';
import type { Landing } from './caller.inject.ts';

/** A submission that has started no navigation by now goes to another window. */
const START_MS = 1_000;
/** A handler may check the values for this long before it sends them. */
const HANDLER_MS = 400;

export interface Submission {
  hasStarted(): boolean;
  /** A handler that stops the submission may still send the form, or its values. This throws if those are refused. */
  leavesAfterAll(): Promise<boolean>;
  /** Waits for the form's destination and reads it. */
  answer(): Promise<Answer>;
}

/** Follows the navigation that a form is about to start, in its own frame or another, until the signal ends. */
export function watchSubmission(runtime: Runtime, tab: Tab, toolName: string, signal: AbortSignal): Submission {
  const writes = tab.traffic.collect(signal);
  let target: string | undefined;
  let end: 'arrived' | 'stayed' | 'unreachable' | undefined;
  tab.on(
    'Page.frameRequestedNavigation',
    ({ frameId, reason, disposition }) => {
      if (reason.startsWith('formSubmission') && disposition === 'currentTab') target ??= frameId;
    },
    signal,
  );
  tab.on(
    'Page.frameNavigated',
    ({ frame }) => {
      if (frame.id === target) end = frame.unreachableUrl ? 'unreachable' : 'arrived';
    },
    signal,
  );
  tab.on(
    'Page.frameStoppedLoading',
    ({ frameId }) => {
      if (frameId === target) end ??= 'stayed';
    },
    signal,
  );

  const read = async (): Promise<Landing | 'stayed' | undefined> => {
    signal.throwIfAborted();
    if (end === 'unreachable') {
      throw new RoteError(
        'outcome_unknown',
        "The form's destination could not be loaded.",
        'Check the site before submitting it again.',
      );
    }
    return end === 'arrived'
      ? tab
          .frame(target ?? '')
          ?.use(caller)
          .readLanding()
      : end;
  };
  return {
    hasStarted: (): boolean => target !== undefined,
    async leavesAfterAll(): Promise<boolean> {
      await until(tab, () => target !== undefined || writes.length > 0, HANDLER_MS);
      if (target === undefined) await settle(tab);
      const refused = writes.find(
        (write) => !write.navigation && (write.status ?? 0) >= 400 && !isUnasked(write, toolName),
      );
      if (target !== undefined || !refused) return target !== undefined;
      const said = refusalText((await refused.responseBody?.()) ?? '');
      throw refusal(refused.status ?? 0, (await isOriginAllowed(runtime, new URL(refused.url).origin)) ? said : '');
    },
    async answer(): Promise<Answer> {
      const hasStarted = await until(tab, () => target !== undefined, START_MS);
      // The call's own deadline ends this wait.
      const landing = hasStarted && (await until(tab, read, Number.POSITIVE_INFINITY));
      if (!landing || landing === 'stayed') {
        return {
          answer: 'The form was submitted. It brought no page to read in this tab, so its effect is not confirmed.',
          submitted: true,
        };
      }
      return describe(runtime, landing);
    },
  };
}

function refusal(status: number, said: string): RoteError {
  return new RoteError(
    'state_error',
    `The site answered the form with HTTP ${status}${said ? `: ${clip(said, LIMITS.resultCharacters / 10)}` : '.'}`,
    'Check the site before submitting it again.',
    status < 500 ? { reason: reasonOf(said, status) } : {},
  );
}

async function describe(runtime: Runtime, { url, title, status, text }: Landing): Promise<Answer> {
  const { origin } = new URL(url);
  const isReadable = await isOriginAllowed(runtime, origin);
  if (status >= 400) throw refusal(status, isReadable ? text : '');
  if (!isReadable) {
    return { answer: `The form was submitted and led to ${origin}, which agents may not read.`, submitted: true };
  }
  return { answer: text, submitted: true, navigated_to: clip(url, 2_000), navigated_title: clip(title, 200) };
}
