import type { Page } from 'puppeteer-core';
import type { Server } from '../../eval/apps/real-app.ts';
import { columnOf, gives } from '../../eval/apps/sqlite.ts';
import { vendureFile } from '../../eval/apps/vendure.ts';
import { fresh, QUERY, UPDATE } from '../../eval/tasks/task.ts';
import type { Peer } from '../peers.ts';
import { type BenchTask, clickToSave, namesExactly, PARSED, type Round, retype, textsOf } from './task.ts';

const [PRODUCTS, ROWS] = ['/admin/catalog/products', 'table tbody tr a'];

/** Sends each operation in turn, and gives the last answer. */
function ask(page: Page, ...operations: string[]): Promise<string> {
  return page.evaluate(async (queries) => {
    const headers = { 'content-type': 'application/json' };
    let answer = '';
    for (const query of queries)
      answer = await (await fetch('/admin-api', { method: 'POST', headers, body: JSON.stringify({ query }) })).text();
    return answer;
  }, operations);
}

function productNames(server: Server, pattern: string): Promise<string[]> {
  return columnOf(vendureFile(server), `select name from product_translation where name like '${pattern}'`);
}

export const vendureTasks: BenchTask[] = [
  {
    name: 'Vendure: search products',
    app: 'vendure',
    round: (server: Server): Round => ({
      way: { tool: '(search|list)_products', needs: { [QUERY]: 'tea' } },
      async script(peer: Peer): Promise<void> {
        await peer.open(server.origin + PRODUCTS);
        await peer.look(/textbox "Search by/);
        await peer.type(/textbox "Search by/, 'tea');
        await peer.look(/^(?!.*Steel Kettle).*Green Tea/s);
      },
      async floor(page: Page): Promise<string> {
        await page.goto(server.origin + PRODUCTS, PARSED);
        await page.waitForSelector(ROWS);
        await page.type('.search-wrapper > input', 'tea');
        await page.waitForFunction(() => /^(?!.*Steel Kettle).*Green Tea/s.test(document.body.textContent));
        return textsOf(page, ROWS);
      },
      requests: (page) =>
        ask(
          page,
          `{ products(options: { filter: { name: { contains: "tea" } } }) {
            items { id createdAt updatedAt enabled name slug featuredAsset { preview } variantList { totalItems } } totalItems } }`,
        ),
      judge: async (text): Promise<boolean> =>
        namesExactly(text, await productNames(server, '%tea%'), await productNames(server, '%')),
    }),
  },
  {
    name: "Vendure: change a customer's phone",
    app: 'vendure',
    round(server: Server): Round {
      const phone = fresh('2025');
      const url = `${server.origin}/admin/customer/customers/2`;
      return {
        way: {
          tool: `${UPDATE}_customer(_phone\\w*)?`,
          needs: { phone },
          offers: { 'id|customer_id': 2, 'name|customer': 'Tom Becker' },
        },
        async script(peer: Peer): Promise<void> {
          await peer.open(url);
          await peer.look(/textbox "Phone/);
          await peer.activate(/button/, /textbox "Phone/);
          await peer.type(/textbox "Phone/, phone);
          await peer.activate(/button "Update"/);
        },
        async floor(page: Page): Promise<void> {
          await page.goto(url, PARSED);
          await page.locator('#phoneNumber ~ button').click();
          await retype(page, '#phoneNumber', phone, '#firstName');
          await clickToSave(page, 'vdr-action-bar button.btn-primary', phone);
        },
        requests: (page) =>
          ask(
            page,
            '{ customer(id: 2) { id title firstName lastName emailAddress phoneNumber } }',
            `mutation { updateCustomer(input: { id: 2, phoneNumber: "${phone}" }) { ... on Customer { id phoneNumber } } }`,
          ),
        judge: (): Promise<boolean> =>
          gives(
            vendureFile(server),
            `select firstName, lastName from customer where phoneNumber = '${phone}'`,
            'Tom Becker',
          ),
      };
    },
  },
];
