// All that a page can make this script send is "look at my tab again". It passes on nothing that the page says.
import { listen } from '../../shared/webmcp/page/channel.ts';
import { type FrameReport, policy, report } from '../../shared/webmcp/relay.inject.ts';
import { TOOLS_CHANGED } from '../background/webmcp/messages.ts';

/** A page that floods the relay costs the worker no more than one message in this time. */
const THROTTLE_MS = 100;

let hasDeclared = false;
let isHidden = false;
let isWaiting = false;

function tellWorker(): void {
  // The id is gone once the extension has been reloaded or removed.
  if (chrome.runtime?.id) chrome.runtime.sendMessage(TOOLS_CHANGED).catch(() => undefined);
}

listen('changed', () => {
  hasDeclared = true;
  if (isWaiting) return;
  isWaiting = true;
  setTimeout(() => {
    isWaiting = false;
    tellWorker();
  }, THROTTLE_MS);
});

for (const type of ['pagehide', 'pageshow']) {
  addEventListener(type, ({ isTrusted }) => {
    if (!isTrusted) return;
    isHidden = type === 'pagehide';
    if (hasDeclared) tellWorker();
  });
}

globalThis.roteRelay = {
  report: async (): Promise<FrameReport | undefined> => (isHidden ? undefined : report()),
  policy,
};
