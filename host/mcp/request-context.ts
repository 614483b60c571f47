import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js';
import {
  type ElicitRequestFormParams,
  type ElicitResult,
  ElicitResultSchema,
  ErrorCode,
  McpError,
  type ServerNotification,
  type ServerRequest,
} from '@modelcontextprotocol/sdk/types.js';
import type { Progress, Question } from '../../shared/protocol/call.ts';
import { clip, LIMITS } from '../../shared/result/limits.ts';
import type { Form, FormAnswer, RequestContext } from './definition.ts';

export type RequestExtra = RequestHandlerExtra<ServerRequest, ServerNotification>;

/** No tool's name starts with an underscore, so this field cannot clash with a draft's tick. */
const CONSENT = '_yes';
/** No person reads a question and answers it in less. A refusal that comes sooner is the client's own. */
const READING_MS = 1000;

/** Maps one MCP request's progress, cancellation and elicitation onto a `Call`. */
export function createRequestContext(server: Server, client: string, extra: RequestExtra): RequestContext {
  let reported = 0;

  function progress({ message, fraction }: Progress): void {
    const progressToken = extra._meta?.progressToken;
    if (progressToken === undefined) return;
    // MCP wants every notification's number to be higher than the last.
    reported = Math.max(reported + 0.001, (fraction ?? 0) * 100);
    const total = fraction === undefined ? undefined : Math.max(100, reported);
    const params = { progressToken, progress: reported, total, message: clip(message, 500) };
    extra.sendNotification({ method: 'notifications/progress', params }).catch(() => undefined);
  }

  async function elicit(form: Form): Promise<FormAnswer | undefined> {
    if (!server.getClientCapabilities()?.elicitation?.form) return undefined;
    const { message, fields, consent, timeoutMs: timeout = LIMITS.questionMs, withdrawn } = form;
    const requestedSchema = {
      type: 'object',
      properties: { ...fields, ...(consent && { [CONSENT]: { type: 'boolean', title: consent } }) },
      ...(consent && { required: [CONSENT] }),
    } as ElicitRequestFormParams['requestedSchema'];
    const shownAt = Date.now();
    // The SDK cancels a request whenever its signal ends, even one that has been answered.
    const open = new AbortController();
    const ended = AbortSignal.any([extra.signal, ...(withdrawn ? [withdrawn] : [])]);
    const withdraw = (): void => open.abort();
    ended.addEventListener('abort', withdraw);
    try {
      ended.throwIfAborted();
      const result = await extra.sendRequest(
        { method: 'elicitation/create', params: { message, requestedSchema } },
        ElicitResultSchema,
        { signal: open.signal, timeout },
      );
      const values = result.action === 'accept' ? (result.content ?? {}) : undefined;
      return { verdict: verdictOf(result, Date.now() - shownAt), values };
    } catch (error) {
      const isUnanswered = ended.aborted || (error instanceof McpError && error.code === ErrorCode.RequestTimeout);
      return isUnanswered ? { verdict: 'none' } : undefined;
    } finally {
      ended.removeEventListener('abort', withdraw);
    }
  }

  async function ask({ text, detail }: Question, withdrawn: AbortSignal): Promise<boolean | undefined> {
    const message = detail ? `${text}\n\n${detail}` : text;
    const { verdict = 'none' } = (await elicit({ message, consent: 'Yes, go ahead', withdrawn })) ?? {};
    return verdict === 'none' ? undefined : verdict === 'yes';
  }

  return {
    call: { client, clientName: server.getClientVersion()?.name, by: 'agent', signal: extra.signal, progress, ask },
    elicit,
  };
}

function verdictOf({ action, content }: ElicitResult, shownMs: number): FormAnswer['verdict'] {
  const consent = action === 'accept' ? content?.[CONSENT] : undefined;
  if (consent === true) return 'yes';
  return (action === 'decline' || consent === false) && shownMs >= READING_MS ? 'no' : 'none';
}
