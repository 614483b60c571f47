import { SERVICE, VERSION, versionMismatch } from '../../shared/protocol/bridge/messages.ts';
import { remoteObject } from '../../shared/protocol/bridge/peer.ts';
import type { Call } from '../../shared/protocol/call.ts';
import type { BrowserService } from '../../shared/service/browser-service.ts';
import type { Link } from '../bridge/links.ts';
import type { BrowserHandle } from './handle.ts';

/** A browser that another process offers over its socket. */
export function linkedBrowser({ endpoint, peer }: Link): BrowserHandle {
  const mismatch = versionMismatch({ 'this process': VERSION, "the browser's host": endpoint.version });
  if (mismatch) throw mismatch;
  const service = remoteObject<BrowserService>((method, [request, call]) =>
    peer.request(SERVICE + method, request, call as Call),
  );
  const visible = endpoint.kind === 'extension';
  return { service, profile: endpoint.profile, kind: visible ? 'extension' : 'persistent', visible };
}
