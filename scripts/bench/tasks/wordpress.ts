import type { Page } from 'puppeteer-core';
import { holdsRows, queryMariadb } from '../../eval/apps/mariadb.ts';
import type { Server } from '../../eval/apps/real-app.ts';
import { CREATE, fresh, QUERY } from '../../eval/tasks/task.ts';
import type { Peer } from '../peers.ts';
import { type BenchTask, clickToSave, namesExactly, PARSED, postForm, type Round, readingHtmlAt } from './task.ts';

function postTitles(server: Server, pattern: string): Promise<string[]> {
  const posts = "wp_posts where post_type = 'post' and post_status in ('publish', 'draft')";
  return queryMariadb(server, `select post_title from ${posts} and post_content like '${pattern}'`);
}

export const wordpressTasks: BenchTask[] = [
  {
    name: 'WordPress: search posts',
    app: 'wordpress-en',
    round(server: Server): Round {
      const [url, rows] = [`${server.origin}/wp-admin/edit.php?s=coffee`, '#the-list .row-title'];
      return {
        way: { tool: '(search|list)_posts', needs: { [QUERY]: 'coffee' } },
        ...readingHtmlAt(url, rows),
        judge: async (text): Promise<boolean> =>
          namesExactly(text, await postTitles(server, '%coffee%'), await postTitles(server, '%')),
      };
    },
  },
  {
    name: 'WordPress: add a category',
    app: 'wordpress-en',
    round(server: Server): Round {
      const name = fresh('Events ');
      const url = `${server.origin}/wp-admin/edit-tags.php?taxonomy=category`;
      return {
        way: { tool: `${CREATE}_category`, needs: { name } },
        async script(peer: Peer): Promise<void> {
          await peer.open(url);
          await peer.look();
          await peer.enter(/textbox "Name/, name);
        },
        async floor(page: Page): Promise<void> {
          await page.goto(url, PARSED);
          await page.type('#tag-name', name);
          await clickToSave(page, '#submit', 'add-tag');
        },
        requests: (page) => postForm(page, { url, form: '#addtag', action: 'admin-ajax.php' }, { 'tag-name': name }),
        judge: (): Promise<boolean> => holdsRows(server, 1, `wp_terms where name = '${name}'`),
      };
    },
  },
];
