import type { Page } from 'puppeteer-core';
import { djangoQuery } from '../eval/apps/django-admin.ts';
import { giteaApi } from '../eval/apps/gitea.ts';
import { type Message, mailpitApi, readMessages } from '../eval/apps/mailpit.ts';
import type { Server } from '../eval/apps/real-app.ts';
import { readTodos } from '../eval/apps/todomvc.ts';
import type { Way } from '../eval/choose.ts';
import { CREATE, fresh, QUERY } from '../eval/tasks/task.ts';
import type { Peer } from './peers.ts';

/** One task with fresh values, as each contender does it. */
export interface Round {
  /** The learned tool to call. */
  way: Way;
  /** The shortest sequence of a peer's tools. */
  script(peer: Peer): Promise<unknown>;
  /** The hand-written script. It resolves with what it read, once the app has shown the result. */
  floor(page: Page): Promise<string | undefined>;
  /** Whether the app's own data shows the change, or agrees with the text that was returned. */
  judge(text: string, inBrowser: InBrowser): Promise<boolean>;
}

/** Reads from the contender's own browser, where an app keeps its data there. */
export type InBrowser = <Value>(read: (page: Page) => Promise<Value>) => Promise<Value>;

export interface BenchTask {
  name: string;
  app: string;
  round(server: Server): Round;
}

const PARSED = { waitUntil: 'domcontentloaded' } as const;
const ISSUES = 'demo/storefront/issues';
const IN_REPOSITORY = { 'owner|user|org': 'demo', 'repo|repository|project': 'storefront' };

function namesExactly(text: string, wanted: string[], all: string[]): boolean {
  return wanted.length > 0 && all.every((name) => text.includes(name) === wanted.includes(name));
}

async function issueTitles(server: Server, query: string): Promise<string[]> {
  return (await giteaApi<{ title: string }[]>(server, `repos/${ISSUES}?${query}`)).map(({ title }) => title);
}

async function textsOf(page: Page, selector: string): Promise<string> {
  return page.$$eval(selector, (rows) => rows.map((row) => row.textContent).join('\n'));
}

export const BENCH_TASKS: BenchTask[] = [
  {
    name: 'TodoMVC: add a todo, page open',
    app: 'todomvc-react',
    round(): Round {
      const title = fresh('Errand ');
      return {
        way: { tool: `${CREATE}_todo`, needs: { 'title|text|todo': title } },
        async script(peer: Peer): Promise<void> {
          await peer.look();
          await peer.enter(/textbox "What needs/, title);
        },
        async floor(page: Page): Promise<undefined> {
          await page.type('#new-todo', `${title}\n`);
          await page.waitForFunction(
            (text) => document.querySelector('#todo-list')?.textContent?.includes(text),
            { polling: 'mutation' },
            title,
          );
        },
        judge: async (_text, inBrowser): Promise<boolean> =>
          (await inBrowser((page) => readTodos(page, 'react'))).filter((todo) => todo.title === title).length === 1,
      };
    },
  },
  {
    name: 'Gitea: search issues',
    app: 'gitea',
    round(server: Server): Round {
      const url = `${server.origin}/${ISSUES}?q=cart`;
      return {
        way: { tool: '(search|list|find)_issues', needs: { [QUERY]: 'cart' }, offers: IN_REPOSITORY },
        async script(peer: Peer): Promise<void> {
          await peer.open(url);
          await peer.look();
        },
        async floor(page: Page): Promise<string> {
          await page.goto(url, PARSED);
          return textsOf(page, '#issue-list .issue-title');
        },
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
        async floor(page: Page): Promise<undefined> {
          await page.goto(url, PARSED);
          await page.type('#issue_title', title);
          await page.type('textarea[name=content]', body);
          await Promise.all([page.waitForNavigation(PARSED), page.click('#new-issue button.primary')]);
        },
        async judge(): Promise<boolean> {
          const issues = await giteaApi<{ title: string; body: string }[]>(server, `repos/${ISSUES}`);
          return issues.filter((issue) => issue.title === title && issue.body === body).length === 1;
        },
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
        async floor(page: Page): Promise<undefined> {
          await page.goto(url, PARSED);
          await page.type('#id_name', name);
          await page.type('#id_email', email);
          await Promise.all([page.waitForNavigation(PARSED), page.click('[name=_save]')]);
        },
        async judge(): Promise<boolean> {
          const sql = `select 1 from shop_supplier where name = '${name}' and email = '${email}'`;
          return (await djangoQuery(server, sql)).length === 1;
        },
      };
    },
  },
  {
    name: 'Mailpit: search messages',
    app: 'mailpit',
    round(server: Server): Round {
      const url = `${server.origin}/search?q=invoice`;
      const subjects = (messages: Message[]): string[] => messages.map(({ Subject }) => Subject);
      return {
        way: { tool: '(search|list|find)_(messages|e?mails|mailbox)', needs: { [QUERY]: 'invoice' } },
        async script(peer: Peer): Promise<void> {
          await peer.open(url);
          await peer.look(/\/view\//);
        },
        async floor(page: Page): Promise<string> {
          await page.goto(url, PARSED);
          await page.waitForSelector('a.message');
          return textsOf(page, 'a.message');
        },
        async judge(text): Promise<boolean> {
          const found = await mailpitApi<{ messages: Message[] }>(server, 'search?query=invoice');
          return namesExactly(text, subjects(found.messages), subjects(await readMessages(server)));
        },
      };
    },
  },
];
