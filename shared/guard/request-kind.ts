export interface OutgoingRequest {
  method: string;
  url: string;
  body: string;
}

/** `session` keeps the person signed in, such as a token refresh. It changes none of their data. */
export type RequestKind = 'read' | 'write' | 'session';

const READING_METHODS = new Set(['GET', 'HEAD', 'OPTIONS']);

export function classifyRequest({ method }: OutgoingRequest): RequestKind {
  return READING_METHODS.has(method.toUpperCase()) ? 'read' : 'write';
}

/** Whether a WebSocket frame may change data. Heartbeats do not. */
export function isWritingFrame(payload: string): boolean {
  return !/^(\d*|ping|pong)$/i.test(payload);
}
