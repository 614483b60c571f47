import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js';
import {
  type ElicitRequestFormParams,
  ElicitResultSchema,
  ErrorCode,
  McpError,
  type ServerNotification,
  type ServerRequest,
} from '@modelcontextprotocol/sdk/types.js';
import type { Progress, Question } from '../../shared/protocol/call.ts';
import { clip, LIMITS } from '../../shared/protocol/limits.ts';
import type { FormAnswer, FormFields, RequestContext } from './definition.ts';

export type RequestExtra = RequestHandlerExtra<ServerRequest, ServerNotification>;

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

  async function elicit(
    message: string,
    fields: FormFields,
    timeout: number = LIMITS.questionMs,
  ): Promise<FormAnswer | undefined> {
    if (!server.getClientCapabilities()?.elicitation?.form) return undefined;
    const requestedSchema = { type: 'object', properties: fields } as ElicitRequestFormParams['requestedSchema'];
    try {
      const { action, content } = await extra.sendRequest(
        { method: 'elicitation/create', params: { message, requestedSchema } },
        ElicitResultSchema,
        { signal: extra.signal, timeout },
      );
      return action === 'accept' ? { accepted: true, values: content ?? {} } : { accepted: false };
    } catch (error) {
      const isUnanswered =
        extra.signal.aborted || (error instanceof McpError && error.code === ErrorCode.RequestTimeout);
      return isUnanswered ? { accepted: false } : undefined;
    }
  }

  /** Accepting the form is the yes. */
  async function ask({ text, detail }: Question): Promise<boolean | undefined> {
    return (await elicit(detail ? `${text}\n\n${detail}` : text, {}))?.accepted;
  }

  return { call: { client, by: 'agent', signal: extra.signal, progress, ask }, elicit };
}
