import { readMilliseconds } from '../environment.ts';

/** By the names that they give, the desktop clients that end a call after 60 s and never list the tools anew. */
const DESKTOP_CLIENTS = /^(claude-ai|local-agent-mode|cursor-vscode|windsurf-client)\b/i;
/** This one never lists them anew either, but waits for minutes. */
const CODEX = /^codex-mcp-client\b/i;
const ANSWER_MS = 50_000;

/** Whether a cancellation only says that the client's own deadline has passed. The words are the SDK's. */
export function isTimedOut({ reason }: AbortSignal): boolean {
  return /Request timed out/.test(String(reason));
}

/** What one client cannot do. No client declares that, so it is told by its name and by what it has done. */
export class ClientLimits {
  private readonly setMs = readMilliseconds(process.env, 'ROTE_ANSWER_MS');
  private hasTimedOut = false;

  constructor(private readonly nameOfClient: () => string | undefined) {}

  get ignoresListChanges(): boolean {
    return this.isNamed(DESKTOP_CLIENTS) || this.isNamed(CODEX);
  }

  /** How soon a call must be answered. Any other client may be a program that waits for as long as it takes. */
  get answerMs(): number | undefined {
    return this.setMs ?? (this.isNamed(DESKTOP_CLIENTS) || this.hasTimedOut ? ANSWER_MS : undefined);
  }

  watchCall(signal: AbortSignal): void {
    signal.addEventListener('abort', () => {
      this.hasTimedOut ||= isTimedOut(signal);
    });
  }

  private isNamed(names: RegExp): boolean {
    return names.test(this.nameOfClient() ?? '');
  }
}
