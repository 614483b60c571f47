import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import type { Log } from '../log.ts';

export interface HttpOptions {
  transport: 'sse' | 'http';
  host: string;
  port: number;
  /** Makes the server for one client session. */
  createServer(): Server;
  log: Log;
  signal: AbortSignal;
}

/** Serves until `signal` aborts. */
export async function serveHttp(_options: HttpOptions): Promise<void> {}
