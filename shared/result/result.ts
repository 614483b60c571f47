export type FailureCategory =
  | 'selector_not_found'
  | 'ambiguous_target'
  | 'readback_mismatch'
  | 'timeout'
  | 'state_error'
  | 'auth_required'
  | 'invalid_input'
  | 'not_approved'
  | 'outcome_unknown'
  | 'browser_unavailable'
  | 'unknown';

/** A failure's finer cause, in its `reason`. */
export type FailureReason = 'not_found' | 'rate_limited' | 'rejected' | 'account_changed' | 'not_offered' | 'same_name';

export interface Success {
  success: true;
  [field: string]: unknown;
}

export interface Failure {
  success: false;
  error: string;
  category: FailureCategory;
  hint: string;
  [field: string]: unknown;
}

export type ToolResult = Success | Failure;

/** An expected failure. The message says what was tried and found; the hint says what to do next. */
export class RoteError extends Error {
  constructor(
    readonly category: FailureCategory,
    message: string,
    readonly hint: string,
    readonly details: Record<string, unknown> = {},
  ) {
    super(message);
  }

  static from({ success: _success, error, category, hint, ...details }: Failure): RoteError {
    return new RoteError(category, error, hint, details);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function toFailure(error: unknown): Failure {
  if (error instanceof RoteError) {
    return { success: false, error: error.message, category: error.category, hint: error.hint, ...error.details };
  }
  return { success: false, error: messageOf(error), category: 'unknown', hint: 'Run `rote doctor` if this persists.' };
}
