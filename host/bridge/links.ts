import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { Peer } from '../../shared/bridge/peer.ts';
import { RoteError } from '../../shared/result/result.ts';
import { type Endpoint, listEndpoints, removeEndpoint } from './endpoints.ts';
import { streamChannel } from './frames.ts';

const JOIN_MS = 5000;
const LOOK_AGAIN_MS = 50;

export interface Link {
  endpoint: Endpoint;
  peer: Peer;
}

/** This process's connections to the browsers that others offer. Each is made when it is first needed. */
export class Links {
  private readonly links = new Map<string, { socket: Socket; joined: Promise<Link | undefined> }>();

  constructor(private readonly home: string) {}

  async list(wanted: (endpoint: Endpoint) => boolean = (): boolean => true): Promise<Link[]> {
    const endpoints = listEndpoints(this.home).filter(wanted);
    const links = await Promise.all(
      endpoints.map((endpoint) => this.links.get(endpoint.id)?.joined ?? this.join(endpoint)),
    );
    return links.filter((link) => link !== undefined);
  }

  /** Like `list`, but while there is none it keeps looking for as long as `isExpected` holds, up to `ms`. */
  async waitFor(wanted: (endpoint: Endpoint) => boolean, ms: number, isExpected: () => boolean): Promise<Link[]> {
    const deadline = performance.now() + ms;
    for (;;) {
      const links = await this.list(wanted);
      if (links.length > 0 || performance.now() > deadline || !isExpected()) return links;
      await delay(LOOK_AGAIN_MS);
    }
  }

  close(): void {
    for (const { socket } of this.links.values()) socket.destroy();
  }

  private join(endpoint: Endpoint): Promise<Link | undefined> {
    const socket = connect(endpoint.address);
    const peer = new Peer(streamChannel(socket, socket), async (method: string): Promise<never> => {
      throw new RoteError('invalid_input', `A client offers no method "${method}".`, 'Run `rote doctor`.');
    });
    const patience = setTimeout(() => socket.destroy(new Error('The host does not answer.')), JOIN_MS);
    socket.on('error', ({ code }: NodeJS.ErrnoException) => {
      // The process id of a killed host can belong to another program by now.
      if (code === 'ECONNREFUSED' || code === 'ENOENT') removeEndpoint(this.home, endpoint);
    });
    socket.on('close', () => {
      this.links.delete(endpoint.id);
      peer.close('Contact with the browser was lost.');
    });
    const joined = Promise.all([once(socket, 'connect'), peer.request('join', endpoint.token)])
      .then((): Link => ({ endpoint, peer }))
      .catch((): undefined => void socket.destroy())
      .finally(() => clearTimeout(patience));
    this.links.set(endpoint.id, { socket, joined });
    return joined;
  }
}
