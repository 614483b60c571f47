import { createBirpc } from 'birpc';
import { createDebuggerDriver } from '../../extension/background/debugger-driver.ts';
import type { Command, Connection } from '../../shared/driver/driver.ts';

// The service worker of a test extension: the product's driver, offered to the test over a socket.
declare const TEST_SOCKET: string;

const driver = createDebuggerDriver();
const connections = new Map<number, Connection>();
const socket = new WebSocket(TEST_SOCKET);

const functions = {
  ...driver,
  async attach(id: string, handle: number) {
    const connection = await driver.attach(id, {
      event: (name, params, sessionId) => test.event(handle, name, params, sessionId ?? ''),
      closed: (reason) => test.closed(handle, reason),
    });
    connections.set(handle, connection);
  },
  send: (handle: number, name: Command, params: never, sessionId: string) =>
    connections.get(handle)?.send(name, params, sessionId || undefined),
  detach: (handle: number) => connections.get(handle)?.detach(),
  /** Detaches behind the driver's back. */
  dropDebugger: (id: string) => chrome.debugger.detach({ tabId: Number(id) }),
  describe: async (id: string) => {
    const { groupId } = await chrome.tabs.get(Number(id));
    const rules = await chrome.declarativeNetRequest.getSessionRules();
    return { group: groupId < 0 ? undefined : (await chrome.tabGroups.get(groupId)).title, rules: rules.length };
  },
};
export type WorkerFunctions = typeof functions;

const test = createBirpc<Record<'event' | 'closed', (...args: unknown[]) => void>, WorkerFunctions>(functions, {
  post: (data) => socket.send(data),
  on: (receive) => socket.addEventListener('message', ({ data }) => receive(data)),
  eventNames: ['event', 'closed'],
  serialize: (message) => JSON.stringify(message, (_key, value) => (value instanceof Error ? value.message : value)),
  deserialize: JSON.parse,
});
