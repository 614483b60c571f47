// The limits that no other test reaches, each just under and far over. Those on arguments, results and WebMCP are
// tested beside their features.
import { afterAll, describe, expect, test } from 'vitest';
import { createLearnService } from '../shared/learn/service.ts';
import scanScript from '../shared/page/scan/scan.gen.ts';
import { LIMITS } from '../shared/result/limits.ts';
import { TabPool } from '../shared/runtime/pool.ts';
import { Bench, commit, css } from './engine/harness.ts';
import { agentCall, MemoryAuthority } from './support/authority.ts';

const bench = new Bench();
const pools: TabPool[] = [];
afterAll(() => Promise.all(pools.map((pool) => pool.close())));

function learn(budgetSeconds?: number) {
  const { driver, site } = bench;
  const tabs = new TabPool(driver);
  pools.push(tabs);
  const service = createLearnService({ driver, tabs, authority: new MemoryAuthority(), browser: 'sandbox' });
  return service.learn({ url: site.url('/view'), budgetSeconds }, agentCall());
}

describe('a page of many elements', () => {
  const padded = (elements: number) => `<form><input name=q><button>Search</button></form><div hidden id=pad></div>
    <script>pad.innerHTML = '<i></i>'.repeat(${elements} - document.all.length)</script>`;

  test('is scanned at the limit', async () => {
    await bench.visit(padded(LIMITS.scannedElements));
    expect(await bench.evaluate('document.all.length')).toBe(LIMITS.scannedElements);
    expect(await bench.tab.mainFrame.use(scanScript).scan({})).toMatchObject({ forms: [expect.anything()] });
  });

  test('is refused far over it, by name', async () => {
    bench.serve(padded(LIMITS.scannedElements * 3));
    await expect(learn()).rejects.toThrow(`Rote scans at most ${LIMITS.scannedElements}`);
  });
});

describe('a step', () => {
  const SAVE = '<button onclick=save(1)>Save</button>';

  test('waits for a control that comes before its deadline', async () => {
    bench.serve(`<body><script>setTimeout(() => document.body.innerHTML = '${SAVE}', 1500)</script>`);
    expect(await bench.write([commit(css('button'))])).toMatchObject({ success: true });
    expect(bench.saved()).toEqual([1]);
  });

  test('gives up on a page that never comes, and names the deadline', async () => {
    bench.site.routes['/view'] = () => undefined;
    expect(await bench.write([commit(css('button'))], {}, { stepMs: 500 })).toMatchObject({
      category: 'timeout',
      error: expect.stringContaining('within 0.5 s'),
    });
  });
});

describe('learning', () => {
  test('ends by itself on a small app', async () => {
    bench.serve('<h1>Notes</h1><p>Nothing to do here.</p>');
    expect(await learn()).toMatchObject({ log: { unexplored: [] } });
  });

  test('ends at its budget on an endless app, and says what it did not reach', async () => {
    const words = ['notes', 'tasks', 'people', 'teams', 'files', 'events', 'orders', 'reports'];
    const links = (path: string) => words.map((word) => `<a href="${path}/${word}">${word.toUpperCase()}</a>`);
    bench.site.routes['*'] = ({ path }) => `<title>Maze</title><h1>${path}</h1><nav>${links(path).join(' ')}</nav>`;
    const { log, unfinished, rest } = await learn(1);
    expect(log.unexplored).not.toEqual([]);
    expect([unfinished, rest?.app.url]).toEqual([undefined, bench.site.url('/view')]);
  });
});
