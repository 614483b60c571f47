import { Transform, type TransformCallback } from 'node:stream';
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { LIMITS } from '../../shared/result/limits.ts';
import { toFailure } from '../../shared/result/result.ts';
import { argumentsTooLarge } from './server.ts';

/** Some clients escape all that is not ASCII, which can triple arguments that are within the limit. */
const LONGEST_LINE = 3 * LIMITS.argumentBytes + 2 ** 20;
const NEWLINE = 0x0a;
/** How much of each end of a line is searched for the request's id. */
const EDGE = 256;
const ID = String.raw`"id"\s*:\s*(-?\d+|"[^"\\\p{Cc}]*")`;
const ID_AT_START = new RegExp(String.raw`^\s*\{[^{]*${ID}`, 'u');
const ID_AT_END = new RegExp(String.raw`${ID}[^{}]*\}\s*$`, 'u');

/** Serves one client, and resolves once it has closed stdin or `signal` has ended the server. */
export async function serveStdio(server: Server, signal: AbortSignal): Promise<void> {
  const lines = wholeLines((id, bytes) => {
    const text = JSON.stringify(toFailure(argumentsTooLarge(bytes)));
    void transport.send({ jsonrpc: '2.0', id, result: { content: [{ type: 'text', text }], isError: true } });
  });
  const transport = new StdioServerTransport(lines, process.stdout, { maxBufferSize: 2 * LONGEST_LINE });
  const ended = new Promise<void>((resolve) => {
    lines.once('end', resolve);
    for (const stream of [process.stdin, process.stdout]) stream.on('error', () => resolve());
    signal.addEventListener('abort', () => resolve());
    if (signal.aborted) resolve();
  });
  await server.connect(transport);
  process.stdin.pipe(lines);
  await ended;
  process.stdin.destroy();
  await server.close();
}

/**
 * The SDK's reader copies its buffer for every chunk, and closes the connection on a line that is too long. So it gets
 * each line in one piece, and a line that is too long is dropped here as it arrives, and refused.
 */
function wholeLines(refuse: (id: string | number, bytes: number) => void): Transform {
  let parts: Buffer[] = [];
  let bytes = 0;

  function add(part: Buffer): void {
    parts.push(part);
    bytes += part.length;
    if (bytes <= LONGEST_LINE) return;
    parts = [Buffer.concat(parts, EDGE), Buffer.concat(parts.slice(-2)).subarray(-EDGE)];
  }

  function finish(lines: Transform): void {
    const id = bytes > LONGEST_LINE && (ID_AT_START.exec(String(parts[0])) ?? ID_AT_END.exec(String(parts[1])))?.[1];
    if (bytes <= LONGEST_LINE) lines.push(Buffer.concat(parts));
    else if (id) refuse(id.startsWith('"') ? id.slice(1, -1) : Number(id), bytes);
    parts = [];
    bytes = 0;
  }

  return new Transform({
    transform(chunk: Buffer, _encoding: BufferEncoding, done: TransformCallback): void {
      let start = 0;
      for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
        add(chunk.subarray(start, end + 1));
        finish(this);
        start = end + 1;
      }
      if (start < chunk.length) add(chunk.subarray(start));
      done();
    },
  });
}
