import { clip } from '../result/limits.ts';
import { type FailureCategory, type FailureReason, RoteError } from '../result/result.ts';
import type { NativeDialog } from '../tab/dialogs.ts';

/** The app has plainly not made the change. After the committing input, any other failure leaves the outcome unknown. */
export class Refusal extends RoteError {}

export function asRefusal({ category, message, hint, details }: RoteError): Refusal {
  return new Refusal(category, message, hint, details);
}

const HINTS: Record<Extract<FailureReason, 'rejected' | 'rate_limited' | 'not_found'>, string> = {
  rejected: 'Change the values as the app asks, and call again.',
  rate_limited: 'Wait a while, and call again.',
  not_found: 'List the records to see which there are.',
};

/** `code` is an HTTP status, or the one in an answer's body. */
export function reasonOf(text: string, code?: number): keyof typeof HINTS {
  if (code === 429 || /too many (requests|attempts)|rate[ _-]?limit|throttl/i.test(text)) return 'rate_limited';
  return code === 404 || code === 410 ? 'not_found' : 'rejected';
}

export function refused(text: string, code?: number): Refusal {
  const reason = reasonOf(text, code);
  return new Refusal('invalid_input', `The app refused it: ${clip(text, 500)}`, HINTS[reason], { reason });
}

export function notFound(problem: string, category: FailureCategory = 'invalid_input'): RoteError {
  return new RoteError(category, problem, HINTS.not_found, { reason: 'not_found' });
}

/** What a page needed did not come, so what it shows is not the answer. */
export function notLoaded(problem: string, code?: number): RoteError {
  const reason = reasonOf(problem, code);
  return reason === 'rate_limited'
    ? new RoteError('state_error', problem, HINTS[reason], { reason })
    : new RoteError('state_error', problem, 'Open it in the browser to see why.', code && code < 500 ? { reason } : {});
}

export function outcomeUnknown(problem: string, details?: RoteError['details']): RoteError {
  return new RoteError(
    'outcome_unknown',
    problem,
    'The change may have been made. Look in the app before calling again; an identical call needs repeat: true.',
    details,
  );
}

export function unexpectedDialog({ type, message }: NativeDialog): RoteError {
  return new RoteError(
    'state_error',
    `The app ${type === 'alert' ? 'said' : 'asked, and Rote declined'}: "${clip(message, 300)}"`,
    'The tool has no answer for this dialog. Do it in the app, or teach the tool again.',
  );
}
