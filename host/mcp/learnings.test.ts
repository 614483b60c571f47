import { setTimeout as delay } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import type { Call } from '../../shared/protocol/call.ts';
import { Learnings } from './learnings.ts';

const callThatSays = (answer: boolean) =>
  ({ signal: new AbortController().signal, progress() {}, ask: vi.fn(async () => answer) }) as unknown as Call;

async function askBetweenCalls(withdrawn: AbortSignal) {
  const learnings = new Learnings();
  const learn = vi.fn((_own: Call) => new Promise<never>(() => {}));
  await learnings.run('app', learn, callThatSays(false), 0);
  const answer = learn.mock.calls[0][0].ask({ text: 'May I?' }, withdrawn);
  return { answer, join: (call: Call) => learnings.run('app', learn, call, 0) };
}

test('a question that arises between two calls is asked through the next', async () => {
  const { answer, join } = await askBetweenCalls(new AbortController().signal);
  await join(callThatSays(true));
  expect(await answer).toBe(true);
});

test('one that is withdrawn before then has no answer, and is not asked', async () => {
  const withdrawn = new AbortController();
  const { answer, join } = await askBetweenCalls(withdrawn.signal);
  withdrawn.abort();
  expect(await answer).toBeUndefined();
  const next = callThatSays(true);
  await join(next);
  expect(next.ask).not.toHaveBeenCalled();
});

test.each([
  ['The person pressed Stop.', 2],
  ['McpError: MCP error -32001: Request timed out', 1],
])('after a call is cancelled with "%s", the same call has learned %i times', async (reason, times) => {
  const [learnings, first] = [new Learnings(), new AbortController()];
  const learn = vi.fn(({ signal }) => delay(20, { stored: true }, { signal }));
  const cancelled = learnings.run('app', learn, { ...callThatSays(true), signal: first.signal });
  first.abort(reason);
  await cancelled.catch(() => undefined);
  expect(await learnings.run('app', learn, callThatSays(true))).toMatchObject({ outcome: { stored: true } });
  expect(learn).toHaveBeenCalledTimes(times);
});
