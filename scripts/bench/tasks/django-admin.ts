import type { Page } from 'puppeteer-core';
import { djangoQuery } from '../../eval/apps/django-admin.ts';
import type { Server } from '../../eval/apps/real-app.ts';
import { CREATE, fresh, QUERY } from '../../eval/tasks/task.ts';
import type { Peer } from '../peers.ts';
import { type BenchTask, namesExactly, PARSED, postForm, type Round, readingHtmlAt } from './task.ts';

async function productNames(server: Server, pattern: string): Promise<string[]> {
  const sql = `select name from shop_product where name like '${pattern}'`;
  return (await djangoQuery<{ name: string }>(server, sql)).map(({ name }) => name);
}

export const djangoTasks: BenchTask[] = [
  {
    name: 'Django: search products',
    app: 'django-admin',
    round(server: Server): Round {
      const [url, rows] = [`${server.origin}/admin/shop/product/?q=tea`, '#result_list tbody tr'];
      return {
        way: { tool: '(search|list)_products', needs: { [QUERY]: 'tea' } },
        ...readingHtmlAt(url, rows),
        judge: async (text): Promise<boolean> =>
          namesExactly(text, await productNames(server, '%tea%'), await productNames(server, '%')),
      };
    },
  },
  {
    name: 'Django: add a supplier',
    app: 'django-admin',
    round(server: Server): Round {
      const [name, email] = [fresh('Mill '), `${fresh('m')}@example.test`];
      const url = `${server.origin}/admin/shop/supplier/add/`;
      return {
        way: { tool: `${CREATE}_supplier`, needs: { name, email } },
        async script(peer: Peer): Promise<void> {
          await peer.open(url);
          await peer.look();
          await peer.fill([/textbox "Name/, name], [/textbox "Email/, email]);
          await peer.click(/button "Save"/i);
        },
        async floor(page: Page): Promise<void> {
          await page.goto(url, PARSED);
          await page.type('#id_name', name);
          await page.type('#id_email', email);
          await Promise.all([page.waitForNavigation(PARSED), page.click('[name=_save]')]);
        },
        requests: (page) => postForm(page, { url, form: '#supplier_form' }, { name, email }),
        async judge(): Promise<boolean> {
          const sql = `select 1 from shop_supplier where name = '${name}' and email = '${email}'`;
          return (await djangoQuery(server, sql)).length === 1;
        },
      };
    },
  },
];
