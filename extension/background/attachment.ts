import type { Protocol } from 'devtools-protocol';
import { type ConnectionListener, Interrupted, type PageNow } from '../../shared/driver/driver.ts';
import { messageOf } from '../../shared/result/result.ts';
import { within } from '../../shared/tab/waiting.ts';
import { explainDetach, explainRefusal } from './debugger-errors.ts';
import { removeForeignFrames } from './foreign-frames.ts';
import { isStanding, StandingCommands } from './standing-commands.ts';

const PROTOCOL_VERSION = '1.3';
/** Chrome's words for a command that did not reach the tab, and for one that did and was not answered. */
const NOT_SENT = /not attached|different extension/i;
const NOT_ANSWERED = /^Detached while/;
const FOREIGN_FRAME = /different extension/i;
/** These only look, or leave the same state however often they run. */
const REPEATABLE = /^(DOM\.(get|describe|resolve)|DOMDebugger\.|Network\.get|Page\.(get|create)|Runtime\.evaluate)/;

const RESUMING = {
  /** The event that says why the attachment ended follows the refusal of a command by less than this. */
  reasonMs: 300,
  /** An extension may put its frame back as soon as it is removed. */
  tries: 3,
  /** A page that shows a dialog does not answer. */
  tryMs: 2000,
  /** A menu comes this long after its field's focus, and should not come during the click that saves. */
  menuMs: 300,
};

/** Another extension has ended an attachment in this browser before. */
let hasNeighbour = false;

export interface AttachmentOptions {
  isOwnTab(): boolean;
  /** Called once, when it has ended for good. */
  onLost(): void;
}

/** Chrome's attachment to one tab. Where another extension's frame ends it, it is made again, as it was. */
export class Attachment {
  readonly listeners = new Set<ConnectionListener>();
  private readonly standing = new StandingCommands((name, params) => this.sendNow(name, params));
  private isOver = false;
  private resuming?: Promise<void>;
  private announceDetach?: (isAnnounced: true) => void;
  private detached = this.nextDetach();

  constructor(
    private readonly tabId: number,
    private readonly options: AttachmentOptions,
  ) {}

  async attach(): Promise<void> {
    // An attachment whose commands Chrome refused may never have ended.
    await chrome.debugger.detach({ tabId: this.tabId }).catch(() => undefined);
    await chrome.debugger.attach({ tabId: this.tabId }, PROTOCOL_VERSION).catch((error: unknown) => {
      throw explainRefusal(error);
    });
  }

  async detach(): Promise<void> {
    this.isOver = true;
    await this.resuming;
    await chrome.debugger.detach({ tabId: this.tabId }).catch(() => undefined);
  }

  async send(name: string, params?: Record<string, unknown>, sessionId?: string): Promise<unknown> {
    if (this.resuming) await this.resuming;
    if (this.isOver) throw explainRefusal('the debugger has detached');
    const { detached } = this;
    try {
      const reply = await (sessionId ? this.sendNow(name, params, sessionId) : this.standing.send(name, params));
      if (hasNeighbour && name === 'Input.insertText') await within(detached, RESUMING.menuMs);
      return reply;
    } catch (error) {
      const message = messageOf(error);
      // The page's own answers are JSON.
      if (message.startsWith('{')) throw error;
      const mayHaveRun = NOT_ANSWERED.test(message);
      if (!mayHaveRun && !NOT_SENT.test(message)) throw explainRefusal(error);
      const isAnnounced = await within(detached, RESUMING.reasonMs);
      const isExplained = isAnnounced || FOREIGN_FRAME.test(message);
      // No event tells of a frame that had begun to load before Rote attached.
      if (isExplained && !isAnnounced) this.onDetach('target_closed');
      if (!isExplained && !sessionId) await this.lose('target_closed');
      await this.resuming;
      if (!isExplained || this.isOver) throw explainRefusal(error);
      if (!mayHaveRun || isStanding(name) || REPEATABLE.test(name)) return this.send(name, params, sessionId);
      // An input is never given twice. The step's own check shows whether it arrived.
      if (name.startsWith('Input.')) return {};
      throw new Interrupted();
    }
  }

  /** Chrome has ended the attachment. */
  onDetach(reason: string): void {
    if (this.isOver) return;
    const isWanted = this.options.isOwnTab() || [...this.listeners].some((listener) => listener.isAtWork?.());
    if (reason !== 'target_closed' || !isWanted) void this.lose(reason);
    else
      this.resuming ??= this.resume().finally(() => {
        this.resuming = undefined;
      });
    this.announceDetach?.(true);
    this.detached = this.nextDetach();
  }

  private nextDetach(): Promise<true> {
    return new Promise((resolve) => {
      this.announceDetach = resolve;
    });
  }

  private async resume(): Promise<void> {
    for (let tries = 0; tries < RESUMING.tries && !this.isOver; tries += 1) {
      const page = await within(this.attachAgain(), RESUMING.tryMs).catch(() => undefined);
      if (!page) continue;
      hasNeighbour = true;
      if ([...this.listeners].every((listener) => listener.resumed?.(page) !== false)) return;
      // A guarded tab stays attached until it is closed.
      if (!this.options.isOwnTab()) await chrome.debugger.detach({ tabId: this.tabId }).catch(() => undefined);
      break;
    }
    await this.lose('target_closed');
  }

  private async attachAgain(): Promise<PageNow | undefined> {
    if (!(await removeForeignFrames(this.tabId, this.options.isOwnTab())) || this.isOver) return undefined;
    await this.attach();
    await this.standing.sendAgain();
    const [{ frameTree }, { result }] = await Promise.all([
      this.sendNow<Protocol.Page.GetFrameTreeResponse>('Page.getFrameTree'),
      this.sendNow<Protocol.Runtime.EvaluateResponse>('Runtime.evaluate', { expression: 'document.readyState' }),
    ]);
    return { frameTree, isLoading: result.value === 'loading' };
  }

  private async lose(reason: string): Promise<void> {
    if (this.isOver) return;
    this.isOver = true;
    this.options.onLost();
    const tab = await chrome.tabs.get(this.tabId).catch(() => undefined);
    for (const listener of this.listeners) listener.closed(explainDetach(reason, tab !== undefined));
  }

  private sendNow<Reply>(name: string, params?: Record<string, unknown>, sessionId?: string): Promise<Reply> {
    return chrome.debugger.sendCommand({ tabId: this.tabId, sessionId }, name, params) as Promise<Reply>;
  }
}
