import type { ServerResponse } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import { type Site, type SiteRequest, serveSite } from '../../../tests/support/site.ts';
import { detail, form, framed, LOGIN, scripted, table } from './pages.ts';
import { Records } from './records.ts';

/** With `after`, the write is made first. `mute` is a page that never sends it. Asides are heartbeats and autosaves. */
export const FAULTS = [
  'expired',
  '429',
  '500',
  '500 after',
  'error in 200',
  'dropped',
  'dropped after',
  'slow',
  'mute',
  'failing asides',
  'move',
  'insert',
  'remove',
  'person',
] as const;

export interface Fault {
  kind: (typeof FAULTS)[number] | 'new token';
  /** It strikes at this request of the call, from 0, or at its write. */
  at: number | 'write';
  slowMs: number;
  hasStruck?: boolean;
}

export type Handled = string | object | undefined;
export type Values = Record<string, string>;
export type Redirect = (location: string) => undefined;

export interface Envelope {
  code: number;
  msg: string;
  data: object | null;
}

export function good(data: object | null): Envelope {
  return { code: 0, msg: '', data };
}

/** An app of records that misbehaves as it is told to: drawn by its server, or by a script. */
export class Desk {
  readonly records = new Records();
  site!: Site;
  protected fault?: Fault;
  private requests = 0;
  private flash = '';
  private readonly open = new Set<Promise<unknown>>();

  constructor(readonly isScripted: boolean) {}

  async start(): Promise<this> {
    this.site = await serveSite({
      '/login': LOGIN,
      '/favicon.ico': '',
      '*': (request: SiteRequest, response: ServerResponse): Promise<Handled> => {
        const work = this.handle(request, response).finally(() => this.open.delete(work));
        this.open.add(work);
        return work;
      },
    });
    return this;
  }

  /** Sets what the next call meets, once the last one's requests are done with. */
  async expect(fault?: Fault): Promise<void> {
    await Promise.allSettled(this.open);
    Object.assign(this, { fault, requests: 0, flash: '' });
    this.site.requests.length = 0;
  }

  private async handle(request: SiteRequest, response: ServerResponse): Promise<Handled> {
    const { fault } = this;
    const values =
      request.path === '/api'
        ? JSON.parse(request.body || '{}')
        : Object.fromEntries([...request.query, ...new URLSearchParams(request.body)]);
    const action: string = values.action ?? request.path.slice(1);
    const redirect = (location: string): undefined => void response.writeHead(303, { location }).end();
    if (fault?.kind === 'expired' && fault.hasStruck) return redirect('/login');
    if (/^(heartbeat|autosave)$/.test(action)) {
      if (fault?.kind !== 'failing asides') return good(null);
      fault.hasStruck = true;
      return { code: 503, msg: 'Busy', data: null };
    }
    const isWrite = /^(add|create|delete)$/.test(action);
    const refusal = this.refusalOf(request, response, values, isWrite);
    if (refusal) return void response.writeHead(refusal, { 'content-type': 'application/json' }).end('{"msg":"No"}');
    const serve = (): Handled =>
      request.path === '/api' ? this.answer(action, values) : this.render(action, values, redirect);
    const isDue = fault && !fault.hasStruck && (fault.at === 'write' ? isWrite : fault.at === this.requests);
    this.requests += 1;
    if (
      fault &&
      /^(move|insert|remove)$/.test(fault.kind) &&
      !fault.hasStruck &&
      Number(values.page) === 2 &&
      !isWrite
    ) {
      fault.hasStruck = true;
      this.records.shift(fault.kind as 'move');
    }
    if (!isDue || /^(mute|failing asides|move|insert|remove|person|new token)$/.test(fault.kind)) return serve();
    fault.hasStruck = true;
    if (fault.kind === 'expired') return redirect('/login');
    if (fault.kind === 'slow') return delay(fault.slowMs).then(serve);
    if (fault.kind === 'error in 200') {
      if (request.path === '/api') return { code: 4031, msg: 'Kontingent erschöpft', data: null };
      return framed(`<p class=error>Kontingent erschöpft</p>${isWrite ? form(values.name) : ''}`);
    }
    if (fault.kind.endsWith('after') && isWrite) this.answer(action, values);
    // Chrome sends a request again if its connection ends before any byte of an answer.
    if (fault.kind.startsWith('dropped'))
      return void response.socket?.end('HTTP/1.1 200 OK\r\ncontent-length: 5\r\ncontent-length: 6\r\n\r\n');
    return void response
      .writeHead(Number.parseInt(fault.kind, 10), { 'content-type': 'text/html' })
      .end('<h1>Later</h1>');
  }

  /** The status with which a request is turned away before anything is done. */
  protected refusalOf(
    _request: SiteRequest,
    _response: ServerResponse,
    _values: Values,
    _isWrite: boolean,
  ): number | undefined {
    return undefined;
  }

  protected answer(action: string, values: Values): Envelope {
    const { records } = this;
    if (action === 'list') return good({ html: table(records.page(Number(values.page))) });
    if (action === 'delete')
      return records.delete(Number(values.id)) ? good(null) : { code: 404, msg: 'Gone', data: null };
    // The amount is read as a German server reads it.
    const amount = Number(values.amount?.replaceAll('.', '').replace(',', '.'));
    if (action !== 'get') return good({ id: records.add(values.name ?? '', amount).id });
    const record = records.all.find(({ id }) => id === Number(values.id));
    return good(record ? { html: detail(record) } : null);
  }

  protected render(action: string, values: Values, redirect: Redirect): Handled {
    const { records, fault } = this;
    if (this.isScripted) {
      if (fault?.kind === 'mute') fault.hasStruck = true;
      return scripted(fault?.kind === 'mute');
    }
    if (action === 'person') {
      const record = records.all.find(({ id }) => id === Number(values.id));
      return framed(record ? detail(record) : '<h1>Person not found</h1>');
    }
    if (action !== '') {
      const { code, msg } = this.answer(action, values);
      this.flash = code === 0 ? '<p class=success role=status>Saved</p>' : `<p class=error>${msg}</p>`;
      return redirect(`/?page=${values.page ?? 1}`);
    }
    const { flash } = this;
    this.flash = '';
    return framed(flash + form() + table(records.page(Number(values.page ?? 1))));
  }
}
