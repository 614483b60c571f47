// Times the side panel on a large store: npm run bench:panel
import type { Page } from 'puppeteer-core';
import { approvalOf } from '../../host/lifecycle/approve.ts';
import { logCalls } from '../../host/store/call-log.ts';
import { openStore, type Store } from '../../host/store/store.ts';
import type { Activity } from '../../shared/protocol/activity.ts';
import type { App } from '../../shared/recipe/app.ts';
import { manyDrafts } from '../../tests/support/drafts.ts';
import { launchExtension } from '../../tests/support/extension.ts';

const SIZE = { apps: 50, tools: 20, drafts: 200, calls: 5000, rowsPerCall: 15 };
const ROUNDS = 5;

function appNumbered(index: number): App {
  return {
    name: `app-${index}`,
    displayName: `App ${index}`,
    url: `http://app-${index}.test/`,
    basePath: '/',
    frameOrigins: [],
  };
}

function callNumbered(index: number): Activity {
  const items = Array.from({ length: SIZE.rowsPerCall }, (_none, row) => ({
    title: `Book ${index} ${row}`,
    url: `http://app-0.test/books/${row}`,
  }));
  const at = new Date(Date.now() - (SIZE.calls - index) * 1000).toISOString();
  return {
    app: 'app-0',
    tool: 'list_books',
    at,
    milliseconds: 40,
    success: true,
    args: { query: `q${index}` },
    result: { success: true, items },
  };
}

async function fill(store: Store): Promise<void> {
  for (let index = 0; index < SIZE.apps; index += 1) {
    const { app, drafts } = await store.saveImported(appNumbered(index), manyDrafts(SIZE.tools), { separate: false });
    await store.approve(app.name, drafts.map(approvalOf));
  }
  await store.saveImported(appNumbered(0), manyDrafts(SIZE.drafts), { separate: false });
  await logCalls(
    store.home,
    Array.from({ length: SIZE.calls }, (_none, index) => callNumbered(index)),
  );
}

/** From a click, or from typing `text`, until the frame in which the page says `awaited`. */
function time(panel: Page, selector: string, awaited: string, text?: string): Promise<number> {
  return panel.$eval(
    selector,
    async (element, words, typed) => {
      const started = performance.now();
      if (typed === undefined) (element as HTMLElement).click();
      else Object.assign(element, { value: typed }).dispatchEvent(new Event('input'));
      do await new Promise(requestAnimationFrame);
      while (!document.body.textContent.includes(words));
      await new Promise((resolve) => setTimeout(resolve));
      return performance.now() - started;
    },
    awaited,
    text,
  );
}

const STEPS: [what: string, selector: string, awaited: string, text?: string][] = [
  ['Untick all 200 drafts', '.tick.many', 'Approve 0 tools'],
  ['Tick one', 'li .tick', 'Approve 1 tool'],
  ['Filter the drafts', '[type=search]', 'Enter ticks create_old2_tag', 'crold2tag'],
  ['Open the activity', '[role=tab]:last-child', '1–25 of'],
  ['Turn a page', '[role=tabpanel] .wide:last-child', '26–50 of'],
  ['Search 5,000 calls', '[type=search]', '1 call', 'q4321'],
  ['List 50 apps', 'header button', 'App 49'],
  ['Open the app with 200 drafts', '.opens button', 'Approve 1 tool'],
];

const rote = await launchExtension();
try {
  const store = openStore(rote.home);
  await fill(store);
  const panel = await rote.openSidePanel();
  await panel.waitForSelector('.tick');
  const times = STEPS.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round += 1)
    for (const [index, [, selector, awaited, text]] of STEPS.entries())
      times[index]?.push(await time(panel, selector, awaited, text));
  console.log('| In the panel | Median | Worst |\n| --- | --- | --- |');
  for (const [index, [what]] of STEPS.entries()) {
    const sorted = (times[index] ?? []).sort((one, other) => one - other).map(Math.round);
    console.log(`| ${what} | ${sorted[Math.floor(ROUNDS / 2)]} ms | ${sorted.at(-1)} ms |`);
  }
} finally {
  await rote.close();
}
