import { once } from 'node:events';
import { z } from 'zod';
import { chunked } from '../../shared/bridge/chunks.ts';
import {
  LIBRARY,
  OWN_PROFILE_VARIABLE,
  ROTE_PROFILE,
  VERSION,
  versionMismatch,
  type Welcome,
} from '../../shared/bridge/messages.ts';
import { callMethod, Peer } from '../../shared/bridge/peer.ts';
import { roteHome } from '../environment.ts';
import { openStore } from '../store/store.ts';
import { browserProcess } from './browser-process.ts';
import { rememberProfile } from './endpoints.ts';
import { streamChannel } from './frames.ts';
import { type Offer, offerBrowser } from './socket-server.ts';

const helloSchema = z.object({
  version: z.string().max(40),
  profile: z.string().max(64),
  isPacked: z.boolean().optional(),
});

/** The process that Chrome starts. It gives the extension the store, and MCP servers and commands the extension. */
export async function runNativeHost(): Promise<void> {
  const home = roteHome();
  const store = openStore(home);
  const extension = new Peer(chunked(streamChannel(process.stdin, process.stdout)), answer);
  const watching = new AbortController();
  store.watch(() => void extension.request('libraryChanged', null).catch(() => undefined), watching.signal);
  let offered: Promise<Offer> | undefined;

  async function answer(method: string, request: unknown): Promise<unknown> {
    if (method === 'hello') return welcome(request);
    if (method === 'ping') return { version: VERSION, home };
    return callMethod(store, method.slice(LIBRARY.length), Array.from(request as ArrayLike<unknown>));
  }

  async function welcome(request: unknown): Promise<Welcome> {
    const hello = helloSchema.parse(request);
    const profile = process.env[OWN_PROFILE_VARIABLE] ? ROTE_PROFILE : hello.profile;
    const mismatch = versionMismatch({ 'the extension': hello.version, 'the native host': VERSION });
    offered ??= offerBrowser(home, { profile, kind: 'extension' }, (method, relayed, call) =>
      mismatch ? Promise.reject(mismatch) : extension.request(method, relayed, call),
    );
    await offered;
    const remember = (browserPid: number): void =>
      rememberProfile(home, { profile, browserPid, isPacked: hello.isPacked });
    remember(process.ppid);
    // Finding the browser's own process can take seconds, for which the extension should not wait.
    browserProcess()
      .then((found) => found === process.ppid || remember(found))
      .catch(() => undefined);
    return { version: VERSION, profile };
  }

  process.stdout.on('error', () => process.stdin.destroy());
  process.once('SIGTERM', () => process.stdin.destroy());
  await once(process.stdin, 'close');
  // Clients must see the link break, not an answer: only then do they treat a write's outcome as unknown.
  (await offered)?.close();
  extension.close('The extension has gone.');
  watching.abort();
  await store.settled();
}
