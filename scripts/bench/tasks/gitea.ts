import type { Page } from 'puppeteer-core';
import { giteaApi } from '../../eval/apps/gitea.ts';
import type { Server } from '../../eval/apps/real-app.ts';
import { CREATE, fresh, QUERY } from '../../eval/tasks/task.ts';
import type { Peer } from '../peers.ts';
import { type BenchTask, namesExactly, PARSED, postForm, type Round, readingHtmlAt } from './task.ts';

const ISSUES = 'demo/storefront/issues';
const IN_REPOSITORY = { 'owner|user|org': 'demo', 'repo|repository|project': 'storefront' };

async function issueTitles(server: Server, query: string): Promise<string[]> {
  return (await giteaApi<{ title: string }[]>(server, `repos/${ISSUES}?${query}`)).map(({ title }) => title);
}

export const giteaTasks: BenchTask[] = [
  {
    name: 'Gitea: search issues',
    app: 'gitea',
    round(server: Server): Round {
      const [url, rows] = [`${server.origin}/${ISSUES}?q=cart`, '#issue-list .issue-title'];
      return {
        way: { tool: '(search|list|find)_issues', needs: { [QUERY]: 'cart' }, offers: IN_REPOSITORY },
        ...readingHtmlAt(url, rows),
        judge: async (text): Promise<boolean> =>
          namesExactly(text, await issueTitles(server, 'q=cart'), await issueTitles(server, '')),
      };
    },
  },
  {
    name: 'Gitea: create an issue',
    app: 'gitea',
    round(server: Server): Round {
      const [title, body] = [fresh('Slow '), fresh('Since ')];
      const url = `${server.origin}/${ISSUES}/new`;
      return {
        way: { tool: `${CREATE}_issue`, needs: { title, 'body|content|description': body }, offers: IN_REPOSITORY },
        async script(peer: Peer): Promise<void> {
          await peer.open(url);
          await peer.look();
          await peer.fill([/textbox "Title/, title], [/textbox "Leave a comment/, body]);
          await peer.click(/button "Create Issue/);
        },
        async floor(page: Page): Promise<void> {
          await page.goto(url, PARSED);
          await page.type('#issue_title', title);
          await page.type('textarea[name=content]', body);
          await Promise.all([page.waitForNavigation(PARSED), page.click('#new-issue button.primary')]);
        },
        requests: (page) => postForm(page, { url, form: '#new-issue' }, { title, content: body }),
        async judge(): Promise<boolean> {
          const issues = await giteaApi<{ title: string; body: string }[]>(server, `repos/${ISSUES}`);
          return issues.filter((issue) => issue.title === title && issue.body === body).length === 1;
        },
      };
    },
  },
];
