import browser from 'webextension-polyfill';
import type { Question } from '../../../shared/protocol/call.ts';
import type { PendingQuestion } from './api.ts';
import { publish } from './publish.ts';

/** The questions that wait for the person. Each has a notification for as long as it waits. */
export class Questions {
  private readonly waiting = new Map<string, { question: PendingQuestion; resolve(yes: boolean): void }>();
  private windowId?: number;

  constructor() {
    this.show();
    // The panel opens only during the click itself, so the window is looked up beforehand.
    browser.notifications.onClicked.addListener((id) => {
      if (!this.waiting.has(id) || this.windowId === undefined) return;
      void chrome.sidePanel.open({ windowId: this.windowId });
      void browser.windows.update(this.windowId, { focused: true });
    });
  }

  ask(question: Question, signal: AbortSignal): Promise<boolean> {
    if (signal.aborted) return Promise.resolve(false);
    const id = crypto.randomUUID();
    return new Promise((resolve) => {
      this.waiting.set(id, { question: { ...question, id }, resolve });
      signal.addEventListener('abort', () => this.answer(id, false), { once: true });
      this.show();
      // The question stays in the panel where the system refuses notifications.
      this.notify(id, question).catch(() => undefined);
    });
  }

  answer(id: string, yes: boolean): void {
    this.waiting.get(id)?.resolve(yes);
    if (!this.waiting.delete(id)) return;
    this.show();
    void browser.notifications.clear(id);
  }

  private async notify(id: string, { text }: Question): Promise<void> {
    await browser.notifications.create(id, {
      type: 'basic',
      iconUrl: browser.runtime.getURL(browser.runtime.getManifest().icons?.[128] ?? ''),
      title: 'Rote needs your answer',
      message: text,
    });
    if (!this.waiting.has(id)) await browser.notifications.clear(id);
    this.windowId = (await browser.windows.getLastFocused()).id;
  }

  private show(): void {
    void publish({ questions: [...this.waiting.values()].map(({ question }) => question) });
  }
}
