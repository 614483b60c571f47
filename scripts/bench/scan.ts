// Times the learner's scan of a page, from the request to the finished map, at two sizes of three layouts.
import scanScript from '../../shared/page/scan/scan.gen.ts';
import { navigate, settle } from '../../shared/tab/waiting.ts';
import { evaluate, launchBrowser } from '../../tests/support/browser.ts';
import { serveSite } from '../../tests/support/site.ts';
import { holdTo, machine, median, table } from './figures.ts';

const ELEMENTS = 10_000;
const RUNS = 3;
const LOAD_MS = 120_000;
const TARGETS = { milliseconds: 250, growth: 12 };

const HEAD = `<title>Orders</title><nav><a href=/>Home</a> <a href=/orders>Orders</a></nav><h1>Orders</h1>
  <form><label>Search <input name=q></label><button>Search</button></form>`;
/** Leaves room for the elements around the blocks. */
const SPARE_ELEMENTS = 100;

/** Each block has ten elements. */
const LAYOUTS: Record<string, { start: string; block(index: number): string; end: string }> = {
  table: {
    start: '<table><thead><tr><th>Pick<th>Order<th>Customer<th>State<th>Actions<tbody>',
    block: (index): string => `<tr><td><input type=checkbox><td><a href=/orders/${index}>Order ${index}</a>
      <td>Customer ${index % 97}<td><span class=state>Open</span><td><button>Delete</button>`,
    end: '</table>',
  },
  cards: {
    start: '<div class=cards>',
    block: (index): string => `<div class=card><div class=top><h3><a href=/orders/${index}>Order ${index}</a></h3></div>
      <p>Placed by <b>Customer ${index % 97}</b></p><div class=tools><span class=state>Open</span>
      <button>Edit</button><button>Delete</button></div></div>`,
    end: '</div>',
  },
  prose: {
    start: '<article>',
    block: (index): string => `<h2>Part ${index}</h2><p>Some <em>words</em> and <a href=/notes/${index}>a link</a>.</p>
      <ul><li>One<li>Two <code>x</code></ul><blockquote><p>A quotation.</p></blockquote>`,
    end: '</article>',
  },
};

const [site, browser] = await Promise.all([serveSite(), launchBrowser()]);
const tab = await browser.open(site.page(''));

/** Each run scans a freshly loaded page, so it includes injecting the script and has nothing cached. */
async function timeScan(layout: string, elements: number): Promise<number> {
  const { start, block, end } = LAYOUTS[layout] as (typeof LAYOUTS)[string];
  const blocks = Array.from({ length: (elements - SPARE_ELEMENTS) / 10 }, (_, index) => block(index));
  const padding = `<script>while (document.all.length < ${elements}) document.body.append(document.createElement('i'))</script>`;
  const url = site.page(`${HEAD}<main>${start}${blocks.join('')}${end}</main>${padding}`);
  const times: number[] = [];
  for (let run = 0; run < RUNS; run += 1) {
    await navigate(tab, url, LOAD_MS);
    await evaluate(tab, 'new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))');
    await settle(tab, LOAD_MS);
    if ((await evaluate(tab, 'document.all.length')) !== elements) throw new Error(`${layout} has another size.`);
    const started = performance.now();
    const map = await tab.mainFrame.use(scanScript).scan({});
    times.push(performance.now() - started);
    const isWhole =
      'lists' in map && map.forms.length > 0 && (layout === 'prose' || map.lists[0]?.count === blocks.length);
    if (!isWhole) throw new Error(`The scan of ${layout} missed its form or its rows.`);
  }
  console.error(`${layout}, ${elements} elements: ${times.map(Math.round).join(', ')} ms`);
  return median(times);
}

try {
  const rows: [string, number, number][] = [];
  for (const layout of Object.keys(LAYOUTS)) {
    rows.push([layout, await timeScan(layout, ELEMENTS), await timeScan(layout, ELEMENTS * 10)]);
  }
  const cells = rows.map(([layout, ...times]) => [layout, ...times.map((time) => `${time.toFixed(0)} ms`)]);
  console.log(table([['Layout', '10,000 elements', '100,000 elements'], ...cells]));
  console.log(`\nMedians of ${RUNS}. ${machine()}`);
  for (const [layout, small, large] of rows) {
    holdTo(`${layout}, under ${TARGETS.milliseconds} ms`, `${small.toFixed(0)} ms`, small < TARGETS.milliseconds);
    const growth = large / small;
    holdTo(`${layout}, at most ${TARGETS.growth} times as long`, growth.toFixed(1), growth <= TARGETS.growth);
  }
} finally {
  await Promise.all([browser.close(), site.close()]);
}
