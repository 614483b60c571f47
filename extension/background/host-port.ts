import { chunked } from '../../shared/bridge/chunks.ts';
import { LIBRARY, NATIVE_HOST_NAME, versionMismatch, type Welcome } from '../../shared/bridge/messages.ts';
import { type Channel, type Handler, Peer, remoteObject } from '../../shared/bridge/peer.ts';
import type { Call } from '../../shared/protocol/call.ts';
import type { Library } from '../../shared/protocol/library.ts';
import { RoteError, toFailure } from '../../shared/result/result.ts';
import { within } from '../../shared/tab/waiting.ts';

export type HostState =
  | { status: 'connecting' }
  | { status: 'connected'; version: string }
  | { status: 'missing' | 'blocked' | 'mismatch' | 'failed'; problem: string; hint: string; command: string };

export interface HostLink {
  readonly state: HostState;
  /** Tries now if there is no link, and resolves with the outcome. */
  connect(): Promise<HostState>;
  /** Each returns a function that stops the listening. */
  onStateChanged(listener: (state: HostState) => void): () => void;
  /** Some process has changed the store. */
  onLibraryChanged(listener: () => void): () => void;
}

/** Chrome tells why a native port closed only in words. */
const DISCONNECTIONS: [RegExp, HostState][] = [
  [
    /not found/i,
    {
      status: 'missing',
      problem: "Rote's native host is not installed for this browser.",
      hint: 'Run this command once. In a clone of Rote, put `npx` before it.',
      command: 'rote setup',
    },
  ],
  [
    /forbidden|administrator/i,
    {
      status: 'blocked',
      problem: "The browser does not let the extension start Rote's native host.",
      hint: 'A company policy may block it. This command names the cause.',
      command: 'rote doctor',
    },
  ],
];

const STOPPED = {
  status: 'failed',
  problem: "Rote's native host has stopped.",
  hint: 'It restarts by itself. If this stays, this command names the fix.',
  command: 'rote doctor',
} as const satisfies HostState;

function stateAfter(reason: string = ''): HostState {
  return DISCONNECTIONS.find(([words]) => words.test(reason))?.[1] ?? STOPPED;
}

/**
 * Only an event restarts a killed worker, and without the worker no call can arrive. So an alarm keeps firing: often
 * while calls are expected, and rarely while it only looks for a host that may have been installed since. Chrome's
 * docs promise a packed extension only the rare one.
 */
const WAKE_MINUTES = { connected: 3 / 60, otherwise: 0.5 };

/** A launcher may swallow the first message, and the host would then wait for it for good. */
const HELLO = { ms: 8000, tries: 2 };

/** The link to the native host. Chrome starts a host for each port, and ends it when the port closes. */
export class HostPort implements HostLink {
  state: HostState = { status: 'connecting' };
  readonly library = remoteObject<Library>((method, args) => this.callLibrary(method, args));
  private peer?: Peer;
  private welcome?: Welcome;
  private attempt?: Promise<HostState>;
  private readonly stateListeners = new Set<(state: HostState) => void>();
  private readonly libraryListeners = new Set<() => void>();

  constructor(private readonly handler: Handler) {
    const connect = (): void => void this.connect();
    chrome.alarms.onAlarm.addListener(connect);
    chrome.runtime.onStartup.addListener(connect);
    connect();
  }

  connect(): Promise<HostState> {
    if (this.peer && !this.attempt) return Promise.resolve(this.state);
    this.attempt ??= this.open().finally(() => {
      this.attempt = undefined;
    });
    return this.attempt;
  }

  async profile(): Promise<string> {
    await this.connect();
    return this.welcome?.profile ?? ownProfileId();
  }

  onStateChanged(listener: (state: HostState) => void): () => void {
    this.stateListeners.add(listener);
    return () => this.stateListeners.delete(listener);
  }

  onLibraryChanged(listener: () => void): () => void {
    this.libraryListeners.add(listener);
    return () => this.libraryListeners.delete(listener);
  }

  private async open(tries: number = HELLO.tries): Promise<HostState> {
    const [profile, { installType }] = await Promise.all([ownProfileId(), chrome.management.getSelf()]);
    const hello = { version: chrome.runtime.getManifest().version, profile, isPacked: installType !== 'development' };
    const port = chrome.runtime.connectNative(NATIVE_HOST_NAME);
    const peer = new Peer(channelOf(port), (method, request, call) => this.answer(method, request, call));
    port.onDisconnect.addListener(() => this.disconnected(peer, stateAfter(chrome.runtime.lastError?.message)));
    this.peer = peer;
    const welcome = await within(peer.request<Welcome>('hello', hello), HELLO.ms).catch(toFailure);
    if (this.peer !== peer) return this.state;
    if (!welcome || 'error' in welcome) {
      port.disconnect();
      this.disconnected(peer, welcome ? { ...STOPPED, problem: `${STOPPED.problem} ${welcome.error}` } : STOPPED);
      return tries > 1 ? this.open(tries - 1) : this.state;
    }
    this.welcome = welcome;
    const { version } = welcome;
    const mismatch = versionMismatch({ 'the extension': hello.version, 'the native host': version });
    this.setState(
      mismatch
        ? { status: 'mismatch', problem: mismatch.message, hint: mismatch.hint, command: 'rote setup' }
        : { status: 'connected', version },
    );
    return this.state;
  }

  private disconnected(peer: Peer, state: HostState): void {
    const wasWorking = this.state.status === 'connected';
    this.peer = undefined;
    this.setState(state);
    peer.close("The link to Rote's native host was lost.");
    // A host that never came up waits for the alarm, so a broken one is not started in a loop.
    if (wasWorking) void this.connect();
  }

  private setState(state: HostState): void {
    const periodInMinutes = state.status === 'connected' ? WAKE_MINUTES.connected : WAKE_MINUTES.otherwise;
    void chrome.alarms.create('wake', { periodInMinutes });
    if (state === this.state) return;
    this.state = state;
    for (const listener of this.stateListeners) listener(state);
  }

  private async answer(method: string, request: unknown, call: Call): Promise<unknown> {
    if (method !== 'libraryChanged') return this.handler(method, request, call);
    for (const listener of this.libraryListeners) listener();
    return undefined;
  }

  private async callLibrary(method: string, args: unknown[]): Promise<unknown> {
    const state = await this.connect();
    if ('problem' in state) throw new RoteError('browser_unavailable', state.problem, `Run \`${state.command}\`.`);
    // As an object, because JSON turns an absent item of a list into null.
    return this.peer?.request(LIBRARY + method, { ...args, length: args.length });
  }
}

function channelOf(port: chrome.runtime.Port): Channel {
  return chunked({
    post: (chunk) => port.postMessage(chunk),
    listen: (receive) => port.onMessage.addListener((chunk) => receive(chunk)),
  });
}

/** Made once for each browser profile. */
async function ownProfileId(): Promise<string> {
  const { profile } = await chrome.storage.local.get('profile');
  if (typeof profile === 'string') return profile;
  const made = crypto.randomUUID();
  await chrome.storage.local.set({ profile: made });
  return made;
}
