import type { Target } from 'puppeteer-core';
import { type Recipe, recipeSchema } from '../../shared/recipe/recipe.ts';
import { launchExtension } from '../../tests/support/extension.ts';
import { installLedger } from '../../tests/support/ledger.ts';
import type { McpClient } from '../../tests/support/mcp.ts';
import { withRoutes } from '../../tests/support/routes.ts';
import { type SiteRequest, serveSite } from '../../tests/support/site.ts';
import { holdTo, machine, table } from './figures.ts';

// Times one call for the last rows of a long list, which must turn every page before them.

const [ROWS, PAGE_ROWS] = [5000, 20];
const PAGES = ROWS / PAGE_ROWS;
const TARGETS = { timesFaster: 5, growth: 1.25 };
/** The memory in use is read while the app holds back each of these pages. */
const WEIGHED_PAGES = [PAGES / 10, PAGES];
const HEAD = '<table><thead><tr><th>Name<th>Shelf</thead><tbody>';

let beforePage: (page: number) => Promise<unknown> = async () => undefined;

async function pageFor({
  query,
}: SiteRequest): Promise<{ page: number; items: { id: number; name: string; shelf: string }[] }> {
  const page = Number(query.get('page') ?? 1);
  await beforePage(page);
  const ids = Array.from({ length: PAGE_ROWS }, (_, index) => (page - 1) * PAGE_ROWS + index + 1);
  return { page, items: ids.map((id) => ({ id, name: `Part ${id}`, shelf: `Shelf ${'ABCDEFG'[id % 7]}` })) };
}

const site = await serveSite({
  '/': '',
  async '/drawn'(request: SiteRequest): Promise<string> {
    const { page, items } = await pageFor(request);
    const next = page < PAGES ? `<a rel=next href="?page=${page + 1}">Next</a>` : '';
    return `<!doctype html>${HEAD}${items.map(({ name, shelf }) => `<tr><td>${name}<td>${shelf}`).join('')}</table>${next}`;
  },
  '/api/parts': async (request: SiteRequest) => ({ items: (await pageFor(request)).items, total: ROWS }),
  '/scripted': `<!doctype html><main></main><script>
    async function show(page) {
      const { items } = await (await fetch('/api/parts?page=' + page)).json();
      const next = page < ${PAGES} ? '<button onclick="show(' + (page + 1) + ')">Next</button>' : '';
      document.querySelector('main').innerHTML = '${HEAD}' + items.map(({ name, shelf }) => '<tr><td>' + name + '<td>' + shelf).join('') + '</table>' + next;
    }
    show(1);
  </script>`,
});

function listAt(name: string): Recipe {
  const fields = ['Name', 'Shelf'].map((label) => ({ name: label.toLowerCase(), label }));
  return recipeSchema.parse({
    id: name,
    name,
    description: 'Lists the parts.',
    kind: 'query',
    category: 'data_retrieval',
    intent: { effect: 'list', entity: 'part' },
    risk: 'safe',
    parameters: {
      type: 'object',
      properties: { limit: { type: 'integer' }, offset: { type: 'integer' } },
      required: [],
    },
    view: { url: `/${name}` },
    steps: [{ do: 'read', list: { rows: 'tbody > tr', key: 'name', fields } }],
    outcome: [],
    returns: 'read',
    confidence: { score: 1, proof: 'rehearsed', evidence: [] },
  });
}

async function secondsToEnd(mcp: McpClient, tool: string, via: string): Promise<number> {
  const start = performance.now();
  const result = await mcp.call(tool, { offset: ROWS - PAGE_ROWS });
  const isRight = result.total === ROWS && !result.total_is_minimum && result.items.at(-1).name === `Part ${ROWS}`;
  if (!isRight || result.via !== via) throw new Error(`${tool} gave ${JSON.stringify(result).slice(-300)}`);
  return (performance.now() - start) / 1000;
}

async function megabytesOf(target: Target): Promise<number> {
  const session = await target.createCDPSession();
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize, embedderHeapUsedSize } = await session.send('Runtime.getHeapUsage');
  await session.detach();
  return (usedSize + embedderHeapUsedSize) / 2 ** 20;
}

const chrome = await launchExtension();
try {
  const recipes = await withRoutes(site.url(), ['drawn', 'scripted'].map(listAt));
  const app = await installLedger(chrome.home, site.url(), { profile: chrome.profile, recipes });
  const [direct, byPage] = [await chrome.connect(), await chrome.connect({ env: { ROTE_DIRECT: '0' } })];
  const lines = [['List', 'Through the page', 'Direct', 'Memory a tenth of the way', 'At the end']];
  for (const { name } of recipes) {
    const tool = `${app}__${name}`;
    const weights: number[] = [];
    beforePage = async (page: number): Promise<void> => {
      if (!WEIGHED_PAGES.includes(page)) return;
      const targets = chrome.browser.targets().filter((each) => /^(page|service_worker)$/.test(each.type()));
      weights.push((await Promise.all(targets.map(megabytesOf))).reduce((sum, each) => sum + each));
    };
    await secondsToEnd(direct, tool, 'direct');
    beforePage = async (): Promise<undefined> => undefined;
    const [fast, slow] = [await secondsToEnd(direct, tool, 'direct'), await secondsToEnd(byPage, tool, 'page')];
    const [early = Number.NaN, late = Number.NaN] = weights;
    lines.push([
      name,
      `${slow.toFixed(1)} s`,
      `${fast.toFixed(1)} s`,
      `${early.toFixed(1)} MB`,
      `${late.toFixed(1)} MB`,
    ]);
    holdTo(
      `${name}: ${TARGETS.timesFaster} times as fast as the page`,
      (slow / fast).toFixed(1),
      slow >= fast * TARGETS.timesFaster,
    );
    holdTo(
      `${name}: memory grows by under ${TARGETS.growth} times`,
      (late / early).toFixed(2),
      late < early * TARGETS.growth,
    );
  }
  console.log(`\n${table(lines)}\n\n${machine()}`);
} finally {
  await chrome.close();
  await site.close();
}
