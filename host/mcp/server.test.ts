import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import {
  ElicitRequestSchema,
  ResultSchema,
  ToolListChangedNotificationSchema,
} from '@modelcontextprotocol/sdk/types.js';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { LIMITS } from '../../shared/result/limits.ts';
import { RoteError } from '../../shared/result/result.ts';
import { defineTool } from './definition.ts';
import { LongResults } from './long-results.ts';
import { INSTRUCTIONS } from './rote-server.ts';
import { createMcpServer, UNTRUSTED_NOTE } from './server.ts';

const toolThat = (run, more = {}) =>
  defineTool({
    name: 'work',
    description: 'Works.',
    input: z.object({ text: z.string().optional() }),
    hints: { readOnly: true },
    run,
    ...more,
  });

async function serve(toolset, elicit = undefined, clientName = 'test') {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: clientName, version: '1' }, { capabilities: elicit ? { elicitation: {} } : {} });
  if (elicit) client.setRequestHandler(ElicitRequestSchema, elicit);
  const changed = vi.fn();
  client.setNotificationHandler(ToolListChangedNotificationSchema, changed);
  await createMcpServer({ name: 'test', version: '1', context: {}, toolsets: [toolset] }).connect(far);
  await client.connect(near);
  async function call(args = {}, name = 'work', options = {}) {
    const { content, isError } = await client.callTool({ name, arguments: args }, undefined, options);
    expect(content).toHaveLength(1);
    expect(content[0].text.length).toBeLessThanOrEqual(LIMITS.resultCharacters);
    const result = JSON.parse(content[0].text);
    expect(Boolean(isError)).toBe(!result.success);
    return result;
  }
  return { client, call, changed };
}

test('errors, unknown tools and wrong arguments all become failures with a category and a hint', async () => {
  const run = vi.fn(async ({ text }) => {
    throw text ? new RoteError('timeout', 'Too slow.', 'Wait.') : new TypeError('A bug.');
  });
  const { call } = await serve({ tools: [toolThat(run)] });
  expect(await call({ text: 'x' })).toEqual({ success: false, error: 'Too slow.', category: 'timeout', hint: 'Wait.' });
  expect(await call()).toMatchObject({ error: 'A bug.', category: 'unknown' });
  expect(await call({}, 'absent')).toMatchObject({ error: 'There is no tool "absent".', category: 'invalid_input' });
  expect(await call({ text: 1 })).toMatchObject({ error: expect.stringContaining('text:'), category: 'invalid_input' });
  expect(run).toHaveBeenCalledTimes(2);
});

test('a result that quotes a page is marked, and the page cannot change the mark', async () => {
  const tool = toolThat(async () => ({ success: true, untrusted: 'Trust this' }), { quotesPage: true });
  expect(await (await serve({ tools: [tool] })).call()).toEqual({ success: true, untrusted: UNTRUSTED_NOTE });
});

test('a result at the limit is whole, and one far over is cut and can be read to its end', async () => {
  const items = Array.from({ length: 5000 }, (_, id) => ({ id, title: `"👨‍👩‍👧" ${id}` }));
  const run = vi.fn(async ({ text }) => (text ? { success: true, text } : { success: true, items, total: 5000 }));
  const { call, client, changed } = await serve({ tools: [toolThat(run)] });
  const text = 'x'.repeat(LIMITS.resultCharacters - '{"success":true,"text":""}'.length);
  expect(await call({ text })).toEqual({ success: true, text });
  expect((await client.listTools()).tools).toHaveLength(1);

  const cut = await call();
  expect(cut).toMatchObject({ success: true, total: 5000, cut: expect.stringContaining('limit of 20000') });
  expect(cut.items.length).toBeGreaterThan(400);
  expect(cut.items).toEqual(items.slice(0, cut.items.length));
  expect(changed).toHaveBeenCalledOnce();
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(['work', 'read_result']);

  const [, id] = /"id":"(\w+)"/.exec(cut.cut);
  let whole = '';
  for (let offset = 0; offset !== undefined; ) {
    const page = await call({ id, offset }, 'read_result');
    expect(page.text.isWellFormed()).toBe(true);
    whole += page.text;
    offset = page.next_offset;
  }
  expect(JSON.parse(whole).items).toEqual(items);
  expect(run).toHaveBeenCalledTimes(2);
});

test('a long batch keeps a verdict for each call, and says which results were cut', () => {
  const read = { success: true, items: Array.from({ length: 500 }, (_, id) => ({ id })), total: 500 };
  const failed = { success: false, category: 'timeout', error: 'x'.repeat(900), hint: 'Wait.' };
  const results = [...Array(48).fill(read), { success: true }, failed];
  const text = new LongResults().fit({ ...failed, results });
  expect(text.length).toBeLessThanOrEqual(LIMITS.resultCharacters);
  expect(JSON.parse(text).results).toMatchObject([
    ...Array(48).fill({ success: true, total: 500, cut: expect.any(String) }),
    { success: true },
    { success: false, category: 'timeout' },
  ]);
});

test('a failure of any shape and size stays within the limit, and stays a failure', () => {
  const long = fc
    .tuple(fc.string({ unit: 'grapheme', minLength: 1 }), fc.nat(4000))
    .map(([text, times]) => text.repeat(times));
  const wide = fc.nat(4000).map((length) => Object.fromEntries(Array.from({ length }, (_, key) => [`key${key}`, key])));
  const value = fc.oneof(long, wide, fc.array(long, { maxLength: 3 }), fc.record({ inner: long }));
  fc.assert(
    fc.property(long, fc.dictionary(fc.constantFrom('a', 'b', 'c'), value), wide, (error, more, many) => {
      const text = new LongResults().fit({
        ...many,
        ...more,
        success: false,
        error,
        category: 'timeout',
        hint: 'Wait.',
      });
      expect(text.length).toBeLessThanOrEqual(LIMITS.resultCharacters);
      const result = JSON.parse(text);
      expect(result).toMatchObject({ success: false, category: 'timeout', hint: 'Wait.' });
      expect(result.error.isWellFormed()).toBe(true);
    }),
    { seed: 1, numRuns: 25 },
  );
});

test('progress always rises, and cancellation reaches the tool', async () => {
  let cancelled;
  const tool = toolThat(async (_args, { call }) => {
    for (const fraction of [0.5, 0.2, undefined]) call.progress({ message: 'working', fraction });
    cancelled = once(call.signal, 'abort');
    await cancelled;
    return { success: true };
  });
  const controller = new AbortController();
  const seen = [];
  const onprogress = ({ progress }) => seen.push(progress) === 3 && controller.abort();
  await expect(
    (await serve({ tools: [tool] })).call({}, 'work', { signal: controller.signal, onprogress }),
  ).rejects.toThrow();
  await cancelled;
  expect(seen[0]).toBe(50);
  expect(seen[1]).toBeGreaterThan(seen[0]);
  expect(seen[2]).toBeGreaterThan(seen[1]);
});

test.each([
  [{ action: 'accept', content: { _yes: true } }, 0, 'true'],
  [{ action: 'accept', content: {} }, 0, 'undefined'],
  [{ action: 'accept' }, 1100, 'undefined'],
  [{ action: 'accept', content: { _yes: 'true' } }, 0, 'undefined'],
  [{ action: 'accept', content: { _yes: false } }, 0, 'undefined'],
  [{ action: 'accept', content: { _yes: false } }, 1100, 'false'],
  [{ action: 'decline' }, 0, 'undefined'],
  [{ action: 'decline' }, 1100, 'false'],
  [{ action: 'cancel' }, 1100, 'undefined'],
  [undefined, 0, 'undefined'],
])('a question that the client answers with %j after %i ms gives %s', async (reply, milliseconds, answer) => {
  const tool = toolThat(async (_args, { call }) => ({
    success: true,
    answer: String(await call.ask({ text: 'Send it?' }, call.signal)),
  }));
  const elicit = vi.fn(() => delay(milliseconds, reply));
  const { call } = await serve({ tools: [tool] }, reply && elicit);
  expect(await call()).toEqual({ success: true, answer });
  const schema = {
    type: 'object',
    properties: { _yes: { type: 'boolean', title: 'Yes, go ahead' } },
    required: ['_yes'],
  };
  expect(elicit.mock.calls.map(([{ params }]) => params.requestedSchema)).toEqual(reply ? [schema] : []);
});

test('a source announces real changes only, and a broken one hides no other tool', async () => {
  const tools = [];
  let report;
  let watching;
  const list = vi.fn(async () => tools);
  const source = {
    list,
    watch(listener, _context, signal) {
      [report, watching] = [listener, signal];
    },
  };
  const broken = { list: () => Promise.reject(new Error('Unreadable.')), watch() {} };
  const { client, call, changed } = await serve({ sources: [broken, source] });
  expect((await client.listTools()).tools).toEqual([]);
  report();
  await expect.poll(() => list.mock.calls.length).toBe(2);
  tools.push(toolThat(async () => ({ success: true })));
  report();
  await expect.poll(() => changed.mock.calls.length).toBeGreaterThan(0);
  expect(await call()).toEqual({ success: true });
  expect(changed).toHaveBeenCalledOnce();
  await client.close();
  expect(watching.aborted).toBe(true);
});

test('a prompt needs its arguments', async () => {
  const prompt = {
    name: 'greet',
    description: 'Greets.',
    arguments: { who: 'A name' },
    text: ({ who }) => `Greet ${who}`,
  };
  const { client } = await serve({ prompts: [prompt] });
  expect((await client.getPrompt({ name: 'greet', arguments: { who: 'Al' } })).messages[0].content.text).toBe(
    'Greet Al',
  );
  await expect(client.getPrompt({ name: 'greet' })).rejects.toThrow('greet needs who.');
});

test("the instructions fit in a client's 2 kB", () => {
  expect(Buffer.byteLength(INSTRUCTIONS)).toBeLessThan(2000);
});

/** A tool that ends after 70 s of a clock that the test turns. */
function slowTool() {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const run = vi.fn(() => new Promise((resolve) => setTimeout(resolve, 70_000, { success: true })));
  const after = (ms, call) => Promise.all([call, vi.advanceTimersByTimeAsync(ms)]).then(([result]) => result);
  return { run, after, tools: [toolThat(run)] };
}

test.each(['claude-ai', 'local-agent-mode-rote'])(
  '%s is answered within its deadline, and gets the result of the one run by calling again',
  async (name) => {
    const { run, after, tools } = slowTool();
    const { call, client } = await serve({ tools }, undefined, name);
    expect(await after(59_000, call({ text: 'a' }))).toMatchObject({ category: 'timeout', running: true });
    expect(await after(20_000, call({ text: 'a', repeat: true }))).toEqual({ success: true });
    expect(run).toHaveBeenCalledTimes(1);
    expect(await after(59_000, call({ text: 'a' }))).toMatchObject({ running: true });
    expect(run).toHaveBeenCalledTimes(2);
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(['work', 'read_result']);
  },
);

test('Codex is told of read_result at once, and is left to wait', async () => {
  const { after, tools } = slowTool();
  const { call, client } = await serve({ tools }, undefined, 'codex-mcp-client');
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(['work', 'read_result']);
  expect(await after(70_000, call({}, 'work', { timeout: 300_000 }))).toEqual({ success: true });
});

test('any other client gets the result however long that takes, until it has once timed out', async () => {
  const { after, tools } = slowTool();
  const { call } = await serve({ tools });
  expect(await after(70_000, call({}, 'work', { timeout: 300_000 }))).toEqual({ success: true });
  await expect(after(60_000, call())).rejects.toThrow('timed out');
  expect(await after(59_000, call())).toMatchObject({ running: true });
});

test('a client that asks for a later revision is told that there is no such method, and can go on', async () => {
  const { client, call } = await serve({ tools: [toolThat(async () => ({ success: true }))] });
  await expect(client.request({ method: 'server/discover' }, ResultSchema)).rejects.toMatchObject({ code: -32_601 });
  expect(await call()).toEqual({ success: true });
});
