import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { BROWSER, SERVICE, VERSION } from '../../shared/bridge/messages.ts';
import { type Handler, Peer } from '../../shared/bridge/peer.ts';
import { RoteError } from '../../shared/result/result.ts';
import { announceEndpoint, type Endpoint, makeAddress, removeEndpoint } from './endpoints.ts';
import { streamChannel } from './frames.ts';

export interface Offer {
  /** No new call finds it. Those under way go on. */
  withdraw(): void;
  close(): void;
}

/** Offers one browser to the owner's other processes. */
export async function offerBrowser(
  home: string,
  browser: Pick<Endpoint, 'profile' | 'kind'>,
  handler: Handler,
): Promise<Offer> {
  const id = randomBytes(6).toString('hex');
  const endpoint: Endpoint = {
    formatVersion: 1,
    id,
    address: makeAddress(home, id),
    token: randomBytes(24).toString('hex'),
    version: VERSION,
    pid: process.pid,
    ...browser,
  };
  const sockets = new Set<Socket>();
  const server = createServer((socket) => {
    const peer = new Peer(streamChannel(socket, socket), admit(endpoint.token, handler));
    sockets.add(socket);
    socket.on('error', () => socket.destroy());
    socket.on('close', () => {
      sockets.delete(socket);
      peer.close('The client has gone.');
    });
  });
  await once(server.listen(endpoint.address), 'listening');
  if (process.platform !== 'win32') chmodSync(endpoint.address, 0o600);
  announceEndpoint(home, endpoint);
  const withdraw = (): void => removeEndpoint(home, endpoint);
  return {
    withdraw,
    close(): void {
      server.close();
      withdraw();
      for (const socket of sockets) socket.destroy();
    },
  };
}

/** Lets through calls on the browser, from a client that has shown the token. Nothing here reaches the store. */
function admit(token: string, handler: Handler): Handler {
  let isOwner = false;
  return async (method, request, call): Promise<unknown> => {
    if (method === 'join') isOwner = request === token;
    if (!isOwner) throw new RoteError('not_approved', 'The bridge did not accept this client.', 'Run `rote doctor`.');
    if (method === 'join') return undefined;
    if (method.startsWith(SERVICE) || method.startsWith(BROWSER)) return handler(method, request, call);
    throw new RoteError(
      'not_approved',
      `The socket does not offer "${method}".`,
      'It only carries calls on the browser.',
    );
  };
}
