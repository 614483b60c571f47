import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { until } from '../support/extension.ts';
import { connectMcp, type McpClient, makeHome } from '../support/mcp.ts';
import { serveSections } from './list-app.ts';

const home = makeHome();
let mcp: McpClient;
const namesOf = ({ drafts }) => drafts.map(({ name }) => name).sort();
const BOTH = ['list_notes', 'list_orders'];

beforeAll(async () => {
  mcp = await connectMcp({ home: home.path, elicit: () => ({ action: 'accept', content: { _yes: true } }) });
});
afterAll(async () => {
  await mcp.close();
  home.remove();
});

test('after wait_seconds it answers with the drafts so far, and the same call joins it again', async () => {
  const { url, orders, opened } = await serveSections();
  const { promise, resolve } = deferred();
  orders.before = () => promise;
  const early = await until('a draft', async () => {
    const answer = await mcp.call('learn_app', { url, wait_seconds: 0.5 });
    expect(answer.success, JSON.stringify(answer)).toBe(true);
    return answer.drafts.length > 0 && answer;
  });
  expect(early).toMatchObject({ running: true, drafts: [{ name: 'list_notes' }] });
  expect(early.gaps).toContain('create note');
  await mcp.call('learn_app', { url, wait_seconds: 1 });
  expect(opened('/orders')).toBe(1);
  resolve();
  const final = await mcp.call('learn_app', { url, wait_seconds: 50 });
  expect([final.running, namesOf(final)]).toEqual([undefined, BOTH]);
});

test('learning that runs out of time says so, and goes on without repeating itself', async () => {
  const { url, orders, opened } = await serveSections();
  orders.before = () => deferred().promise;
  const first = await mcp.call('learn_app', { url, budget_seconds: 8 });
  expect([first.out_of_time, first.unfinished]).toEqual([expect.stringContaining('resume'), undefined]);
  expect(namesOf(first)).not.toContain('list_orders');
  orders.before = undefined;
  const rest = await mcp.call('learn_app', { url, resume: true });
  expect([namesOf(rest), rest.out_of_time, opened('/team')]).toEqual([BOTH, undefined, 1]);
});

test.each([
  ['stopped answering', (_request, response) => void response.destroy()],
  ['stopped answering', (_request, response) => void response.writeHead(502).end('<a href=/>Bad gateway</a>')],
  [
    'signed you out',
    () => '<form method=post><input name=user><input type=password name=pw><button>Sign in</button></form>',
  ],
])('learning ends early when the app has %s, and loses nothing by it (%#)', async (reason, broken) => {
  const { url, site, orders } = await serveSections();
  const working = { ...site.routes };
  orders.before = (request, response) => {
    for (const path of Object.keys(working)) site.routes[path] = broken;
    return broken(request, response) ?? response;
  };
  expect((await mcp.call('learn_app', { url })).unfinished).toContain(reason);
  orders.before = undefined;
  Object.assign(site.routes, working);
  expect(namesOf(await mcp.call('learn_app', { url, resume: true }))).toEqual(BOTH);
});

test('one broken page does not end learning', async () => {
  const { url, orders } = await serveSections();
  orders.before = (_request, response) => response.writeHead(500).end('Sorry');
  const learned = await mcp.call('learn_app', { url });
  expect([namesOf(learned), learned.unfinished]).toEqual([['list_notes'], undefined]);
});

function deferred() {
  let resolve: () => void;
  const promise = new Promise<void>((settle) => {
    resolve = settle;
  });
  onTestFinished(() => resolve());
  return { promise, resolve };
}
