import { WebSocketServer } from 'ws';
import { type Site, type SiteRequest, serveSite } from '../../tests/support/site.ts';

/** How an app spells its addresses: `/invoices/4/approve`, `/rechnungen/4/freigeben` or `/index.php?s=7&id=4`. */
export const STYLES = ['english', 'own words', 'one script'] as const;
export type Style = (typeof STYLES)[number];

export const ONE_ENDPOINT = '/api';

export interface Operation {
  /** Its name in an address, a call or a frame. */
  name: string;
  /** What the report calls it. */
  about: string;
  /** An operation with no answer of its own is a change. */
  show?(request: SiteRequest, id: number): string | object;
  count: number;
}

/** A server that knows each of its operations, however it is asked for, and counts them. */
export class Backend {
  readonly operations: Operation[] = [];

  constructor(
    readonly style: Style,
    /** The first part of every path. */
    private readonly base: string,
  ) {}

  add(wanted: string, about: string, show?: Operation['show']): Operation {
    let name = wanted;
    while (this.operations.some((other) => other.name === name)) name += 'a';
    const operation = { name, about, show, count: 0 };
    this.operations.push(operation);
    return operation;
  }

  /** The operation that is named '' shows the list, or with an id, one record. */
  address(operation: Operation, id?: number): string {
    if (this.style === 'one script')
      return `/index.php?s=${this.operations.indexOf(operation)}${id ? `&id=${id}` : ''}`;
    return `/${[this.base, id, operation.name]
      .filter(Boolean)
      .map((part) => encodeURIComponent(part as string))
      .join('/')}`;
  }

  async serve(): Promise<Site> {
    const site = await serveSite();
    site.routes['*'] = (request, response) => {
      const { operation, id } = this.find(request);
      if (!operation) return response.writeHead(404).end();
      operation.count += 1;
      if (operation.show) return operation.show(request, id);
      const location = this.address(this.operations[0] as Operation);
      return request.headers['sec-fetch-mode'] === 'navigate' ? response.writeHead(303, { location }).end() : {};
    };
    new WebSocketServer({ server: site.server }).on('connection', (socket) =>
      socket.on('message', (frame) => {
        const operation = this.named(JSON.parse(String(frame)).type);
        if (operation) operation.count += 1;
      }),
    );
    return site;
  }

  private find({ path, query, body }: SiteRequest): { operation?: Operation; id: number } {
    if (path === ONE_ENDPOINT) {
      const { method, op, operationName } = JSON.parse(body || '{}');
      return { operation: this.named(op ?? operationName ?? method?.split('.').at(-1)), id: 0 };
    }
    if (path === '/index.php')
      return { operation: this.operations[Number(query.get('s'))], id: Number(query.get('id')) };
    const [base, ...rest] = path.slice(1).split('/').map(decodeURIComponent);
    const id = Number(rest[0]) || 0;
    return { operation: base === this.base ? this.named(rest[id ? 1 : 0] ?? '') : undefined, id };
  }

  private named(name: unknown): Operation | undefined {
    return this.operations.find((operation) => operation.name === name);
  }
}
