import type { Messages, Outcome, Submit } from './channel.ts';

/** The second argument of `execute`. */
export interface Client {
  signal: AbortSignal;
  reportProgress(progress: Omit<Messages['progress'], 'id'>): void;
  requestUserInteraction(interact: () => unknown): Promise<unknown>;
}

/** A tool as a page passes it to `registerTool`. */
export interface PageTool {
  name: string;
  title?: string;
  description: string;
  inputSchema?: unknown;
  annotations?: { readOnlyHint?: boolean };
  execute(args: Record<string, unknown>, client: Client, submit?: Submit): unknown;
  /** Set on the tools made from forms. */
  isForm?: true;
}

/** How a form's call ended when the page gave no answer of its own. */
export class FormOutcome {
  constructor(
    readonly state: Outcome['state'],
    readonly text?: string,
  ) {}
}

export function createClient(signal: AbortSignal, reportProgress: Client['reportProgress']): Client {
  return { signal, reportProgress, requestUserInteraction: async (interact): Promise<unknown> => interact() };
}

export function asText(value: unknown): string {
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
}
