import { classifyRequest } from '../guard/request-kind.ts';
import { RoteError } from '../protocol/result.ts';
import { originOf } from '../recipe/app.ts';
import type { Run } from './context.ts';
import { intercept } from './interception.ts';

/** A look-alike may do what the approved control never did, so once a reading tool acts on one, no write goes out. */
export async function blockWrites(run: Run): Promise<void> {
  const { tab } = run;
  if (tab.traffic.guarded) return;
  await intercept(
    tab,
    { requestStage: 'Request' },
    async ({ requestId, responseStatusCode, request: { method, url, postData: body = '' } }) => {
      if (responseStatusCode !== undefined || classifyRequest({ method, url, body }) !== 'write') return false;
      await tab.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
      return true;
    },
    run.signal,
  );
}

export function assertNothingWritten({ writes, app }: Run, from: number): void {
  const write = writes.slice(from).find(({ url }) => url.startsWith(`${originOf(app)}/`));
  if (!write) return;
  throw new RoteError(
    'selector_not_found',
    `A control of this tool is gone, and its look-alike tried to ${write.method} ${new URL(write.url).pathname}. Rote blocked that, since the tool only reads.`,
    'Learn the app again in repair mode.',
  );
}
