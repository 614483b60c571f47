import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { VERSION } from '../../shared/bridge/messages.ts';
import { ROTE_PROGRAM } from '../package-paths.ts';

/** Starts `rote serve` as a client would, and counts its tools. */
export async function listOwnTools(): Promise<number> {
  const client = new Client({ name: 'rote doctor', version: VERSION });
  const env = process.env as Record<string, string>;
  try {
    await client.connect(new StdioClientTransport({ command: process.execPath, args: [ROTE_PROGRAM, 'serve'], env }));
    return (await client.listTools()).tools.length;
  } finally {
    await client.close();
  }
}
