import { clip } from '../result/limits.ts';
import { RoteError } from '../result/result.ts';
import type { NativeDialog } from '../tab/dialogs.ts';

/** The app has plainly not made the change. After the committing input, any other failure leaves the outcome unknown. */
export class Refusal extends RoteError {}

export function asRefusal({ category, message, hint }: RoteError): Refusal {
  return new Refusal(category, message, hint);
}

export function refused(text: string): Refusal {
  return new Refusal(
    'invalid_input',
    `The app refused it: ${clip(text, 500)}`,
    'Change the values as the app asks, and call again.',
  );
}

export function outcomeUnknown(problem: string): RoteError {
  return new RoteError(
    'outcome_unknown',
    problem,
    'The change may have been made. Look in the app before calling again; an identical call needs repeat: true.',
  );
}

export function unexpectedDialog({ type, message }: NativeDialog): RoteError {
  return new RoteError(
    'state_error',
    `The app ${type === 'alert' ? 'said' : 'asked, and Rote declined'}: "${clip(message, 300)}"`,
    'The tool has no answer for this dialog. Do it in the app, or teach the tool again.',
  );
}
