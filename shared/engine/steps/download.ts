import type { Protocol } from 'devtools-protocol';
import { type Download, readDownload } from '../../page/downloaded-file.ts';
import type { StepOf } from '../../recipe/step.ts';
import { messageOf, RoteError } from '../../result/result.ts';
import { unlessGone } from '../../tab/frame.ts';
import type { PausedHandler } from '../../tab/guard.ts';
import type { Tab } from '../../tab/tab.ts';
import { until } from '../../tab/waiting.ts';
import { type Handle, inPage, type Run } from '../context.ts';
import { click } from '../pointer.ts';
import { onTarget } from './on-target.ts';

type Caught = Download | { error: string };

/** Clicks, and takes the file before the browser can save it among the person's downloads. */
export async function download(run: Run, step: StepOf<'download'>): Promise<void> {
  await onTarget(run, step, async (handle, description) => {
    const caught = await catchFile(run, handle, description);
    if (caught === 'held') return;
    if (!caught) {
      throw new RoteError(
        'timeout',
        `No file came within ${run.stepMs / 1000} s of clicking ${description}.`,
        'Try the download in the app.',
      );
    }
    if ('error' in caught || caught.status >= 400) {
      const problem = 'error' in caught ? caught.error : `status ${caught.status}`;
      throw new RoteError('state_error', `The download failed: ${problem}.`, 'Try the download in the app.');
    }
    run.log.output.file = caught.file;
    run.log.download = caught;
  });
}

async function catchFile(run: Run, handle: Handle, description: string): Promise<Caught | 'held' | undefined> {
  const { tab } = run;
  const page = inPage(handle.frame);
  const ended = new AbortController();
  const writes = run.log.writes.length;
  let served: Caught | undefined;
  const take = async (paused: Protocol.Fetch.RequestPausedEvent): Promise<boolean> => {
    if (!isFile(paused)) return false;
    served = await takeResponse(tab, paused).catch((error: unknown) => ({ error: messageOf(error) }));
    tab.stir();
    return true;
  };
  try {
    // In a guarded tab only the guard may intercept requests, so it hands the file over.
    await (tab.guard ? tab.guard.takeFiles(take, ended.signal) : takeFiles(tab, take, ended.signal));
    await page.watchDownloads(run.stepMs * 2);
    await click(run, handle, description);
    const isHeld = (): boolean =>
      run.log.writes.slice(writes).some(({ state, method }) => state === 'held' && method !== 'STORAGE');
    return await until(
      tab,
      async () => served ?? (tab.loading ? undefined : await page.caughtDownload()) ?? (isHeld() && 'held'),
      run.stepMs,
    );
  } finally {
    ended.abort();
    await unlessGone(page.stopDownloads());
  }
}

async function takeFiles(tab: Tab, take: PausedHandler, signal: AbortSignal): Promise<void> {
  const answer = async (paused: Protocol.Fetch.RequestPausedEvent): Promise<unknown> =>
    (await take(paused)) || tab.send('Fetch.continueRequest', { requestId: paused.requestId });
  // The page may drop a request, or the tab close, at any moment.
  const ignore = (): void => undefined;
  tab.on('Fetch.requestPaused', (paused) => answer(paused).catch(ignore), signal);
  signal.addEventListener('abort', () => tab.send('Fetch.disable').catch(ignore));
  await tab.send('Fetch.enable', { patterns: [{ resourceType: 'Document', requestStage: 'Response' }] });
}

function headersOf({ responseHeaders = [] }: Protocol.Fetch.RequestPausedEvent): Pick<Headers, 'get'> {
  return { get: (sought) => responseHeaders.find(({ name }) => name.toLowerCase() === sought)?.value ?? null };
}

function isFile(paused: Protocol.Fetch.RequestPausedEvent): boolean {
  const { responseStatusCode: status } = paused;
  const headers = headersOf(paused);
  if (status === undefined || status === 204 || (status >= 300 && status < 400)) return false;
  const isAttached = /^attachment/i.test(headers.get('content-disposition') ?? '');
  return status >= 400 || isAttached || !/html/i.test(headers.get('content-type') ?? '');
}

async function takeResponse(tab: Tab, paused: Protocol.Fetch.RequestPausedEvent): Promise<Download> {
  const { requestId, request, responseStatusCode: status = 200 } = paused;
  const { stream: handle } = await tab.send('Fetch.takeResponseBodyAsStream', { requestId });
  let isOver = false;
  try {
    return await readDownload({ url: request.url, status, headers: headersOf(paused) }, async () => {
      if (isOver) return undefined;
      const { data, eof, base64Encoded } = await tab.send('IO.read', { handle, size: 1 << 19 });
      isOver = eof;
      return base64Encoded ? Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)) : new TextEncoder().encode(data);
    });
  } finally {
    // With no content, the page stays where it is.
    await tab.send('Fetch.fulfillRequest', { requestId, responseCode: 204, body: '' });
    await tab.send('IO.close', { handle });
  }
}
