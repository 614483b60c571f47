import { type BirpcReturn, createBirpc } from 'birpc';
import type { Call, Progress, Question } from '../protocol/call.ts';
import { type Failure, RoteError, toFailure } from '../result/result.ts';

/** Carries JSON messages, in order. */
export interface Channel {
  post(message: unknown): void;
  listen(receive: (message: unknown) => void): void;
}

/** Answers the other side's requests. */
export type Handler = (method: string, request: unknown, call: Call) => Promise<unknown>;

/** The request may or may not have been carried out. */
export class ContactLost extends RoteError {
  constructor(reason: string) {
    super('browser_unavailable', reason, 'Try again. If it keeps happening, run `rote doctor`.');
  }
}

type Caller = Pick<Call, 'client' | 'clientName' | 'by'>;
type Reply = { value?: unknown; failure?: Failure };

interface Wire {
  request(id: number, method: string, request: unknown, caller: Caller): Promise<Reply>;
  cancel(id: number): void;
  progress(id: number, progress: Progress): void;
  /** Null stands for undefined, which JSON lacks. */
  ask(id: number, question: Question, askId: number): Promise<boolean | null>;
  withdraw(askId: number): void;
}

/** For requests that are Rote's own housekeeping. */
const PLAIN_CALL: Call = {
  client: 'bridge',
  by: 'agent',
  signal: new AbortController().signal,
  progress: (): void => undefined,
  ask: async (): Promise<undefined> => undefined,
};

/** One end of a link. Either end makes requests, and a request's whole `Call` and its errors cross with it. */
export class Peer {
  private readonly wire: BirpcReturn<Wire, Wire>;
  private readonly outgoing = new Map<number, Call>();
  private readonly incoming = new Map<number, AbortController>();
  /** The questions that the other end has put through this end's calls. */
  private readonly questions = new Map<number, AbortController>();
  private nextId = 0;
  private lost?: ContactLost;

  constructor(
    channel: Channel,
    private readonly handler: Handler,
  ) {
    const functions: Wire = {
      request: (id, method, request, caller) => this.answer(id, method, request, caller),
      cancel: (id) => this.incoming.get(id)?.abort(),
      progress: (id, progress) => this.outgoing.get(id)?.progress(progress),
      ask: (id, question, askId) => this.askCaller(id, question, askId),
      withdraw: (askId) => this.questions.get(askId)?.abort(),
    };
    this.wire = createBirpc<Wire, Wire>(functions, {
      post: (message) => this.lost ?? channel.post(message),
      on: (receive) => channel.listen(receive),
      eventNames: ['cancel', 'progress', 'withdraw'],
      timeout: -1,
    });
  }

  async request<Value>(method: string, request: unknown, call: Call = PLAIN_CALL): Promise<Value> {
    if (this.lost) throw this.lost;
    if (call.signal.aborted) throw new RoteError('state_error', 'The call was cancelled.', 'Nothing was done.');
    const id = this.nextId++;
    const cancel = (): void => void this.wire.cancel(id).catch(() => undefined);
    this.outgoing.set(id, call);
    if (call !== PLAIN_CALL) call.signal.addEventListener('abort', cancel);
    try {
      const { value, failure } = await this.wire.request(id, method, request, {
        client: call.client,
        clientName: call.clientName,
        by: call.by,
      });
      if (failure) throw RoteError.from(failure);
      return value as Value;
    } finally {
      this.outgoing.delete(id);
      call.signal.removeEventListener('abort', cancel);
    }
  }

  /** Rejects this end's requests, and cancels those that it was answering. */
  close(reason: string): void {
    if (this.lost) return;
    this.lost = new ContactLost(reason);
    this.wire.$close(this.lost);
    for (const controller of [...this.incoming.values(), ...this.questions.values()]) controller.abort();
  }

  private async askCaller(id: number, question: Question, askId: number): Promise<boolean | null> {
    const controller = new AbortController();
    this.questions.set(askId, controller);
    try {
      return (await this.outgoing.get(id)?.ask(question, controller.signal)) ?? null;
    } finally {
      this.questions.delete(askId);
    }
  }

  private async askAcross(id: number, question: Question, withdrawn: AbortSignal): Promise<boolean | undefined> {
    const askId = this.nextId++;
    withdrawn.addEventListener('abort', () => void this.wire.withdraw(askId).catch(() => undefined));
    return (await this.wire.ask(id, question, askId).catch(() => null)) ?? undefined;
  }

  private async answer(
    id: number,
    method: string,
    request: unknown,
    { client, clientName, by }: Caller,
  ): Promise<Reply> {
    const controller = new AbortController();
    if (this.lost) controller.abort();
    this.incoming.set(id, controller);
    const call: Call = {
      client,
      clientName,
      by,
      signal: controller.signal,
      progress: (progress) => void this.wire.progress(id, progress).catch(() => undefined),
      ask: (question, withdrawn) => this.askAcross(id, question, withdrawn),
    };
    try {
      return { value: await this.handler(method, request, call) };
    } catch (error) {
      return { failure: toFailure(error) };
    } finally {
      this.incoming.delete(id);
    }
  }
}

/** An object whose every method is `send` with the method's name. */
export function remoteObject<Api>(send: (method: string, args: unknown[]) => Promise<unknown>): Api {
  const method = (_target: object, name: string | symbol): unknown =>
    // With a `then`, awaiting the object would call it.
    typeof name === 'string' && name !== 'then' ? (...args: unknown[]) => send(name, args) : undefined;
  return new Proxy({}, { get: method }) as Api;
}

/** Calls a method that the other side named. What every object inherits is not offered. */
export async function callMethod(api: object, method: string, args: unknown[]): Promise<unknown> {
  const found: unknown = method in Object.prototype ? undefined : Reflect.get(api, method);
  if (typeof found === 'function') return found.apply(api, args);
  throw new RoteError('invalid_input', `The bridge offers no method "${method}".`, 'Run `rote doctor`.');
}
