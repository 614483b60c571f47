import type { Page } from 'puppeteer-core';
import { directusFile } from '../../eval/apps/directus.ts';
import type { Server } from '../../eval/apps/real-app.ts';
import { columnOf, gives } from '../../eval/apps/sqlite.ts';
import { fresh, UPDATE } from '../../eval/tasks/task.ts';
import type { Peer } from '../peers.ts';
import { type BenchTask, clickToSave, namesExactly, PARSED, type Round, readingAt, retype } from './task.ts';

export const directusTasks: BenchTask[] = [
  {
    name: 'Directus: list articles',
    app: 'directus',
    round: (server: Server): Round => ({
      way: { tool: 'list_articles' },
      ...readingAt(`${server.origin}/admin/content/articles`, 'table tbody tr.table-row', /Sourdough/),
      requests: (page) => page.evaluate(async () => (await fetch('/items/articles?limit=25&page=1')).text()),
      async judge(text: string): Promise<boolean> {
        const titles = await columnOf(directusFile(server), 'select title from articles');
        return namesExactly(text, titles, titles);
      },
    }),
  },
  {
    name: 'Directus: retitle an article',
    app: 'directus',
    round(server: Server): Round {
      const title = fresh('Winter list ');
      const url = `${server.origin}/admin/content/articles/3`;
      return {
        way: { tool: `(rename|${UPDATE})_article(_title)?`, needs: { 'new_title|title': title, 'id|article_id': 3 } },
        async script(peer: Peer): Promise<void> {
          await peer.open(url);
          await peer.look(/textbox.*Winter/);
          await peer.fill([/textbox.*Winter/, title]);
          await peer.press('Control+s');
        },
        async floor(page: Page): Promise<void> {
          await page.goto(url, PARSED);
          await retype(page, '[data-field=title] input', title);
          await clickToSave(page, 'header [data-icon=check]', title);
        },
        requests: (page) =>
          page.evaluate(async (body) => {
            await (await fetch('/items/articles/3')).text();
            const headers = { 'content-type': 'application/json' };
            return (await fetch('/items/articles/3', { method: 'PATCH', headers, body })).text();
          }, JSON.stringify({ title })),
        judge: (): Promise<boolean> =>
          gives(directusFile(server), `select id from articles where title = '${title}'`, '3'),
      };
    },
  },
];
