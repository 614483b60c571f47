import { type ChildProcess, spawn } from 'node:child_process';
import { BINDING } from '../../shared/guard/protocol.ts';
import { RoteError } from '../../shared/result/result.ts';

/** Stops a document that loads while the guard is not attached, before any of its scripts run. */
const STOP_UNGUARDED = `if (window === top && !globalThis.${BINDING}) stop();`;

/** Text, because it runs in a bare Node process beside any bundle. It answers each tab id once it holds that tab. */
const PROGRAM = `
const [endpoint, source] = process.argv.slice(1);
const socket = new WebSocket(endpoint);
const opened = new Promise((resolve) => { socket.onopen = resolve; });
const replies = [];
const tabs = [];
const send = (method, params, sessionId) => opened.then(() => new Promise((resolve) => {
  socket.send(JSON.stringify({ id: replies.push(resolve), method, params, sessionId }));
}));
const closeTabs = () => Promise.all(tabs.map((targetId) => send('Target.closeTarget', { targetId })));
socket.onmessage = ({ data }) => {
  const { id, result } = JSON.parse(data);
  replies[id - 1]?.(result);
};
socket.onclose = socket.onerror = () => process.exit();
process.on('message', async (targetId) => {
  tabs.push(targetId);
  const session = await send('Target.attachToTarget', { targetId, flatten: true });
  await send('Page.enable', {}, session?.sessionId);
  await send('Page.addScriptToEvaluateOnNewDocument', { source }, session?.sessionId);
  process.send(targetId, () => {});
});
process.on('disconnect', async () => {
  setTimeout(() => process.exit(), 10000);
  // A tab that is between two documents may not close at the first asking.
  setInterval(closeTabs, 250);
  await closeTabs();
  while ((await send('Target.getTargets')).targetInfos.some(({ targetId }) => tabs.includes(targetId)));
  process.exit();
});
`;

/**
 * A second process with its own hold on the guarded tabs, which closes them when this one dies. Only a browser that
 * outlives its client needs it: one on a pipe exits with Rote, and a browser farm ends the session.
 */
export class Watchdog {
  private readonly tabs = new Set<string>();
  private child?: ChildProcess;

  constructor(private readonly endpoint: string) {}

  async watch(tab: string): Promise<void> {
    if (!this.endpoint.includes('/devtools/browser')) return;
    this.tabs.add(tab);
    if (!this.child?.connected) this.child = this.start();
    const { child } = this;
    await new Promise<void>((resolve, reject) => {
      const fail = (): void => {
        const message = 'Could not open the second connection to the browser that guards a rehearsal.';
        reject(new RoteError('browser_unavailable', message, 'Check that the browser accepts two clients at once.'));
      };
      const onMessage = (held: unknown): void => {
        if (held !== tab) return;
        child.off('message', onMessage).off('disconnect', fail).off('error', fail);
        resolve();
      };
      child.on('message', onMessage).once('disconnect', fail).once('error', fail).send(tab);
    });
  }

  forget(tab: string): void {
    if (this.tabs.delete(tab) && this.tabs.size === 0 && this.child?.connected) this.child.disconnect();
  }

  private start(): ChildProcess {
    const child = spawn(process.execPath, ['--experimental-websocket', '-e', PROGRAM, this.endpoint, STOP_UNGUARDED], {
      // In its own process group, so that Ctrl+C does not end it together with Rote.
      detached: true,
      windowsHide: true,
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    child.unref();
    return child;
  }
}
