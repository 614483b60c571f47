import { SERVICE, VERSION, versionMismatch } from '../../shared/protocol/bridge/messages.ts';
import { ContactLost, remoteObject } from '../../shared/protocol/bridge/peer.ts';
import type { Call } from '../../shared/protocol/call.ts';
import { type Failure, RoteError, toFailure } from '../../shared/protocol/result.ts';
import type { Recipe } from '../../shared/recipe/recipe.ts';
import type { BrowserService } from '../../shared/service/browser-service.ts';
import type { Link } from '../bridge/links.ts';
import type { BrowserHandle } from './handle.ts';

/** These only read or rehearse. Any other method may have changed something before contact was lost. */
const HARMLESS: string[] = [
  'learn',
  'discoverTools',
  'snapshot',
  'getPageState',
  'rehearseRecipe',
] satisfies (keyof BrowserService)[];

/** A browser that another process offers over its socket. */
export function linkedBrowser({ endpoint, peer }: Link): BrowserHandle {
  const mismatch = versionMismatch({ 'this process': VERSION, "the browser's host": endpoint.version });
  if (mismatch) throw mismatch;
  const service = remoteObject<BrowserService>(async (method, [request, call]) => {
    try {
      return await peer.request(SERVICE + method, request, call as Call);
    } catch (error) {
      // `runTool` promises a result, never a rejection.
      if (method === 'runTool') return failureOf(error, (request as { recipe: Recipe }).recipe.risk === 'safe');
      throw RoteError.from(failureOf(error, HARMLESS.includes(method)));
    }
  });
  const visible = endpoint.kind === 'extension';
  return { service, profile: endpoint.profile, kind: visible ? 'extension' : 'persistent', visible };
}

function failureOf(error: unknown, isHarmless: boolean): Failure {
  if (isHarmless || !(error instanceof ContactLost)) return toFailure(error);
  return {
    success: false,
    error: 'Contact with the browser was lost during the call, which may or may not have taken effect.',
    category: 'outcome_unknown',
    hint: 'Check in the app. If nothing happened, call again, with repeat: true if Rote asks for it.',
  };
}
