import { SERVICE, VERSION, versionMismatch } from '../../shared/bridge/messages.ts';
import { ContactLost, remoteObject } from '../../shared/bridge/peer.ts';
import type { Authority } from '../../shared/protocol/authority.ts';
import type { Call } from '../../shared/protocol/call.ts';
import { RoteError, type ToolResult, toFailure } from '../../shared/result/result.ts';
import type { BrowserService } from '../../shared/service/browser-service.ts';
import { callRecordOf } from '../../shared/tools/call-record.ts';
import type { RunToolRequest } from '../../shared/tools/tool-service.ts';
import type { Link } from '../bridge/links.ts';
import type { BrowsersOptions } from './browsers.ts';
import type { BrowserHandle } from './handle.ts';

/** These only read or rehearse. Any other method may have changed something before contact was lost. */
const HARMLESS = new Set<string>([
  'confirmBatch',
  'learn',
  'findRoutes',
  'discoverTools',
  'snapshot',
  'screenshot',
  'performedAt',
  'draftPerformed',
  'draftWritten',
  'checkApp',
  'repairApp',
  'getPageState',
  'rehearseRecipe',
] satisfies (keyof BrowserService)[]);

/** These act on a page by this process's environment, which the other side does not share. */
const TAKES_SETTINGS = new Set<string>(['runTool', 'act'] satisfies (keyof BrowserService)[]);

/** A browser that another process offers over its socket. */
export function linkedBrowser({ endpoint, peer }: Link, { authority, environment }: BrowsersOptions): BrowserHandle {
  checkVersion(endpoint.version);
  const service = remoteObject<BrowserService>(async (method, [request, call]) => {
    const startedAt = Date.now();
    try {
      const { stepMs, byPage, downloads } = environment;
      const sent = TAKES_SETTINGS.has(method) ? { stepMs, byPage, downloads, ...(request as object) } : request;
      return await peer.request(SERVICE + method, sent, call as Call);
    } catch (error) {
      if (method !== 'runTool')
        throw error instanceof ContactLost && !HARMLESS.has(method) ? outcomeUnknown('call again') : error;
      const run = request as RunToolRequest;
      const result = await failedRun(error, run, authority);
      // The other side cannot log it any more.
      authority
        .recordCall(run.app.name, callRecordOf(run, { result, call: call as Call, startedAt }))
        .catch(() => undefined);
      return result;
    }
  });
  const visible = endpoint.kind === 'extension';
  return { service, profile: endpoint.profile, kind: visible ? 'extension' : 'persistent', visible };
}

export function checkVersion(hostVersion: string): void {
  const mismatch = versionMismatch({ 'this process': VERSION, "the browser's host": hostVersion });
  if (mismatch) throw mismatch;
}

/** `runTool` promises a result, never a rejection. */
async function failedRun(
  error: unknown,
  { app, recipe, args }: RunToolRequest,
  authority: Authority,
): Promise<ToolResult> {
  if (!(error instanceof ContactLost) || recipe.risk === 'safe') return toFailure(error);
  const { checkArguments } = await import('../../shared/engine/arguments.ts');
  const { writeKey } = await import('../../shared/tools/write-ledger.ts');
  // The other side may have seen the write through and cleared its mark, with only the reply lost.
  await authority.markWrite(app.name, writeKey({ app, recipe, args: checkArguments(recipe, args) }));
  return toFailure(outcomeUnknown('call again with repeat: true'));
}

function outcomeUnknown(retry: string): RoteError {
  return new RoteError(
    'outcome_unknown',
    'Contact with the browser was lost during the call, which may or may not have taken effect.',
    `Look in the app. If nothing happened, ${retry}.`,
  );
}
