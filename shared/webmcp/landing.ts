import { clip, LIMITS } from '../result/limits.ts';
import { RoteError } from '../result/result.ts';
import type { Runtime } from '../runtime/runtime.ts';
import type { Tab } from '../tab/tab.ts';
import { until } from '../tab/waiting.ts';
import { isOriginAllowed } from '../trust/authorize.ts';
import type { Answer } from './call.ts';
import caller from './caller.gen.ts';
import type { Landing } from './caller.inject.ts';

/** A submission that has started no navigation by now goes to another window. */
const START_MS = 1_000;

export interface Submission {
  hasStarted(): boolean;
  /** Waits for the form's destination and reads it. */
  answer(): Promise<Answer>;
}

/** Follows the navigation that a form is about to start, in its own frame or another, until the signal ends. */
export function watchSubmission(runtime: Runtime, tab: Tab, signal: AbortSignal): Submission {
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

async function describe(runtime: Runtime, { url, title, status, text }: Landing): Promise<Answer> {
  const { origin } = new URL(url);
  const isReadable = await isOriginAllowed(runtime, origin);
  if (status >= 400) {
    const said = isReadable ? `: ${clip(text, LIMITS.resultCharacters / 10)}` : '.';
    throw new RoteError(
      'state_error',
      `The site answered the form with HTTP ${status}${said}`,
      'Check the site before submitting it again.',
    );
  }
  if (!isReadable) {
    return { answer: `The form was submitted and led to ${origin}, which agents may not read.`, submitted: true };
  }
  return { answer: text, submitted: true, navigated_to: clip(url, 2_000), navigated_title: clip(title, 200) };
}
