import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { FULL_BYTES, forgetCalls, logCalls, loggedCalls } from './call-log.ts';

let home: string;
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'rote-log-'));
});
afterEach(() => rmSync(home, { recursive: true }));

const call = (tool: string, app = 'notes') => ({ app, tool, at: '2027-01-02', milliseconds: 1, success: true });
const tools = async () => (await loggedCalls(home)).map(({ tool }) => tool);

test('a line that a kill cut short costs no other', async () => {
  await logCalls(home, [call('first')]);
  appendFileSync(join(home, 'calls.jsonl'), '\n{"app":"no');
  await logCalls(home, [call('second')]);
  expect(await tools()).toEqual(['second', 'first']);
});

test('the oldest calls go once the log is full, and an app takes its own along', async () => {
  for (const name of 'abcde') await logCalls(home, [{ ...call(name), padding: 'x'.repeat(FULL_BYTES * 0.6) }]);
  await logCalls(home, [call('f', 'shop')]);
  expect(await tools()).toEqual(['f', 'e', 'd', 'c']);
  await forgetCalls(home, ({ app }) => app === 'notes');
  expect(await tools()).toEqual(['f']);
});

test('a line that was half written when the log was read is read whole later', async () => {
  const line = `\n${JSON.stringify(call('slöw'))}`;
  await logCalls(home, [call('first')]);
  appendFileSync(join(home, 'calls.jsonl'), line.slice(0, 28));
  expect(await tools()).toEqual(['first']);
  appendFileSync(join(home, 'calls.jsonl'), line.slice(28));
  await logCalls(home, [call('last')]);
  expect(await tools()).toEqual(['last', 'slöw', 'first']);
});
