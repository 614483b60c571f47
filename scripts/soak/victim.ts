import { once } from 'node:events';
import { listEndpoints } from '../../host/bridge/endpoints.ts';
import { type ExtensionBrowser, launchExtension, until } from '../../tests/support/extension.ts';
import { descendantsOf, type RunningProcess } from '../../tests/support/processes.ts';

export const KILLS = ['worker', 'host', 'tab', 'browser'] as const;
export type Kill = (typeof KILLS)[number];

/** The browser under test, with ways to kill each of its parts. */
export class Victim {
  /** Every process that was seen under one of its browsers, to look for afterwards. */
  readonly seen: RunningProcess[] = [];

  constructor(
    public chrome: ExtensionBrowser,
    private readonly origin: string,
  ) {}

  /** Resolves once calls can arrive again, with whether there was something to kill. */
  async kill(part: Kill): Promise<boolean> {
    const { chrome } = this;
    const { id, pid } = await chrome.endpoint();
    this.noteProcesses();
    if (part === 'tab') return this.closeTabs();
    if (part === 'worker') await chrome.killWorker();
    if (part === 'host') process.kill(pid, 'SIGKILL');
    if (part === 'browser') {
      const browser = chrome.browser.process();
      if (browser?.kill('SIGKILL')) await once(browser, 'exit');
      this.chrome = await launchExtension({ home: chrome.home });
      if (this.chrome.profile !== chrome.profile) throw new Error('The profile lost its id in the crash.');
    }
    return until('a new host', () => listEndpoints(chrome.home).some((endpoint) => endpoint.id !== id));
  }

  noteProcesses(): void {
    const pid = this.chrome.browser.process()?.pid;
    if (pid) this.seen.push(...descendantsOf(pid));
  }

  private async closeTabs(): Promise<boolean> {
    const session = await this.chrome.browser.target().createCDPSession();
    const { targetInfos } = await session.send('Target.getTargets');
    const tabs = targetInfos.filter(({ type, url }) => type === 'page' && url.startsWith(this.origin));
    await Promise.allSettled(tabs.map(({ targetId }) => session.send('Target.closeTarget', { targetId })));
    await session.detach();
    return tabs.length > 0;
  }
}
