import { useCallback, useEffect, useMemo, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { remoteObject } from '../../shared/bridge/peer.ts';
import type { ActivityPage, ActivityQuery } from '../../shared/protocol/activity.ts';
import { type Failure, RoteError, toFailure } from '../../shared/result/result.ts';
import type {
  LiveState,
  OpenedApp,
  Overview,
  PanelCommands,
  PanelQueries,
  PanelReply,
  PanelRequest,
  Site,
} from '../background/panel/api.ts';

export interface Answer<Value> {
  value?: Value;
  failure?: Failure;
}

const LIVE_KEYS = ['jobs', 'questions', 'tasks'];
const mountedQueries = new Set<() => Promise<void>>();

/** A command resolves once the page shows its effect, so the next click never acts on stale data. */
export const commands = remoteObject<PanelCommands>((method, args) => send(method, args).finally(refresh));
export const queries = remoteObject<PanelQueries>(send);

browser.storage.session.onChanged.addListener(({ revision }) => revision && void refresh());

export function useSite(url: string | undefined): Answer<Site> {
  return useQuery(useMemo(() => (url === undefined ? undefined : () => queries.site(url)), [url]));
}

export function useOverview(isConnected: boolean): Answer<Overview> {
  return useQuery(useMemo(() => (isConnected ? () => queries.overview() : undefined), [isConnected]));
}

export function useApp(name: string | undefined): Answer<OpenedApp> {
  return useQuery(useMemo(() => (name === undefined ? undefined : () => queries.app(name)), [name]));
}

export function useActivity({ app, text, only, until, offset, limit }: ActivityQuery): Answer<ActivityPage> {
  return useQuery(
    useCallback(
      () => queries.activity({ app, text, only, until, offset, limit }),
      [app, text, only, until, offset, limit],
    ),
  );
}

/** Keeps a query's answer current. */
function useQuery<Value>(query: (() => Promise<Value>) | undefined): Answer<Value> {
  const [answer, setAnswer] = useState<Answer<Value>>({});
  useEffect(() => {
    if (!query) return setAnswer({});
    const ask = query;
    let last = Promise.resolve();
    let queued = false;
    async function load(): Promise<void> {
      queued = false;
      const next = await ask().then(
        (value) => ({ value }),
        (error: unknown) => ({ failure: toFailure(error) }),
      );
      if (mountedQueries.has(reload)) setAnswer(next);
    }
    // A burst of changes costs one more load, not one each.
    function reload(): Promise<void> {
      if (!queued) last = last.then(load);
      queued = true;
      return last;
    }
    mountedQueries.add(reload);
    void reload();
    return (): void => void mountedQueries.delete(reload);
  }, [query]);
  return answer;
}

export function useLiveState(): Omit<LiveState, 'revision'> {
  const [state, setState] = useState<Omit<LiveState, 'revision'>>({ jobs: [], questions: [], tasks: [] });
  useEffect(() => {
    async function read(): Promise<void> {
      const {
        jobs = [],
        questions = [],
        tasks = [],
      }: Partial<LiveState> = await browser.storage.session.get(LIVE_KEYS);
      setState({ jobs, questions, tasks });
    }
    function readIfChanged(changes: object): void {
      if (LIVE_KEYS.some((key) => key in changes)) void read();
    }
    void read();
    browser.storage.session.onChanged.addListener(readIfChanged);
    return (): void => browser.storage.session.onChanged.removeListener(readIfChanged);
  }, []);
  return state;
}

async function refresh(): Promise<void> {
  await Promise.all([...mountedQueries].map((reload) => reload()));
}

async function send(method: string, args: unknown[]): Promise<unknown> {
  const { value, failure } = await browser.runtime.sendMessage<PanelRequest, PanelReply>({ to: 'panel', method, args });
  if (failure) throw RoteError.from(failure);
  return value;
}
