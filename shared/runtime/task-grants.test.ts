import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { TaskGrants } from './task-grants.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test('a task ends once it has been idle, but not while a call is at work', async () => {
  const tasks = new TaskGrants(undefined, 1000);
  tasks.open('agent', 'https://app.test', 'Tidy up');
  const end = tasks.endOf('agent');
  await tasks.during('agent', () => vi.advanceTimersByTimeAsync(5000));
  vi.advanceTimersByTime(999);
  expect([tasks.of('agent')?.task, tasks.of('other')]).toEqual(['Tidy up', undefined]);
  vi.advanceTimersByTime(1);
  expect([tasks.of('agent'), end.reason]).toEqual([undefined, 'it was idle for too long']);
});
