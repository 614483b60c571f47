import { randomUUID } from 'node:crypto';
import { createInterface } from 'node:readline';
import type { Call, Progress, Question } from '../../../shared/protocol/call.ts';
import { clip } from '../../../shared/result/limits.ts';

const NARROWEST_LAST_COLUMN = 30;

/** Page text must not be able to steer the terminal, or pass for another line. */
function plain(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, ' ');
}

/** A result, on stdout. */
export function print(...lines: string[]): void {
  for (const line of lines) process.stdout.write(`${plain(line)}\n`);
}

/** Progress or a prompt's context, on stderr. */
export function say(...lines: string[]): void {
  for (const line of lines) process.stderr.write(`${plain(line)}\n`);
}

export function printJson(data: unknown): void {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  process.stdout.write(`${JSON.stringify(data, null, 2).replace(/[\x7f-\x9f\p{Bidi_Control}]/gu, escaped)}\n`);
}

export function report(asJson: boolean | undefined, data: object, lines: string[]): void {
  if (asJson) printJson({ success: true, ...data });
  else print(...lines);
}

/** Aligned columns. On a terminal, the last is cut to fit. */
export function table(rows: string[][]): string[] {
  const widths = (rows[0] ?? [])
    .slice(0, -1)
    .map((_cell, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const used = widths.reduce((sum, width) => sum + width + 2, 0);
  const room = Math.max(NARROWEST_LAST_COLUMN, (process.stdout.columns || Number.POSITIVE_INFINITY) - used);
  const cell = (text: string, column: number): string =>
    column < widths.length ? text.padEnd(widths[column] ?? 0) : clip(text, room);
  return rows.map((row) => row.map(cell).join('  ').trimEnd());
}

export function hasTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}

/** Lines that were pasted together wait here for their prompts. */
const typed: string[] = [];

/** One typed line, or undefined after Ctrl-C or Ctrl-D. */
export async function askLine(prompt: string, signal: AbortSignal): Promise<string | undefined> {
  if (typed.length === 0 && !signal.aborted && !process.stdin.readableEnded) {
    // Open only while asking, because it takes Ctrl-C away from the rest of the program.
    const reader = createInterface({ input: process.stdin, output: process.stderr, prompt: plain(prompt), signal });
    reader.on('line', (line) => typed.push(line)).prompt();
    await new Promise((resolve) => reader.once('line', resolve).once('close', resolve));
    reader.close();
    if (typed.length === 0) say('');
  }
  return signal.aborted ? undefined : typed.shift()?.trim();
}

export async function confirm(text: string, signal: AbortSignal): Promise<boolean> {
  return /^y(es)?$/i.test((await askLine(`${text} [y/N] `, signal)) ?? '');
}

export function personCall(signal: AbortSignal): Call {
  let last = '';
  return {
    client: randomUUID(),
    clientName: 'the terminal',
    by: 'person',
    signal,
    progress({ message }: Progress): void {
      if (message !== last) say(message);
      last = message;
    },
    async ask({ text, detail }: Question, withdrawn: AbortSignal): Promise<boolean | undefined> {
      if (!hasTerminal()) return undefined;
      if (detail) say(...detail.split('\n'));
      return confirm(text, AbortSignal.any([signal, withdrawn]));
    },
  };
}
