import type { Page } from 'puppeteer-core';
import type { Server } from '../../eval/apps/real-app.ts';
import { readMails, roundcubeQuery } from '../../eval/apps/roundcube.ts';
import { CREATE, fresh, QUERY } from '../../eval/tasks/task.ts';
import type { Peer } from '../peers.ts';
import { type BenchTask, namesExactly, PARSED, postForm, type Round, textsOf } from './task.ts';

const ROWS = '#messagelist tr.message';

export const roundcubeTasks: BenchTask[] = [
  {
    name: 'Roundcube: search mail',
    app: 'roundcube-en',
    round(server: Server): Round {
      const url = `${server.origin}/?_task=mail&_mbox=INBOX`;
      return {
        way: { tool: '(search|list)_(messages|e?_?mails?|inbox)', needs: { [QUERY]: 'invoice' } },
        async script(peer: Peer): Promise<void> {
          await peer.open(url);
          await peer.look();
          await peer.enter(/textbox( "Search|\s*$)/, 'invoice');
          await peer.look(/1 to 2 of 2/);
        },
        async floor(page: Page): Promise<string> {
          await page.goto(url, PARSED);
          await page.waitForSelector(ROWS);
          const found = page.waitForResponse((response) => response.url().includes('_action=search'));
          await page.type('#mailsearchform', 'invoice\n');
          await found;
          return textsOf(page, ROWS);
        },
        requests: (page) =>
          page.evaluate(async () =>
            (await fetch('/?_task=mail&_action=search&_q=invoice&_headers=subject,from&_mbox=INBOX&_remote=1')).text(),
          ),
        async judge(text: string): Promise<boolean> {
          const all = (await readMails(server))
            .filter(({ folder }) => folder === 'INBOX')
            .map(({ subject }) => subject);
          return namesExactly(
            text,
            all.filter((subject) => /invoice/i.test(subject)),
            all,
          );
        },
      };
    },
  },
  {
    name: 'Roundcube: add a contact',
    app: 'roundcube-en',
    round(server: Server): Round {
      const [first, last] = ['Lars', fresh('Berg')];
      const url = `${server.origin}/?_task=addressbook&_action=add&_source=0`;
      return {
        way: { tool: `${CREATE}_contact`, needs: { 'first_?name': first, 'surname|last_?name': last } },
        async script(peer: Peer): Promise<void> {
          await peer.open(url);
          await peer.look();
          await peer.fill([/textbox "First Name/, first], [/textbox "Last Name/, last]);
          await peer.click(/button ".?.?Save/);
        },
        async floor(page: Page): Promise<void> {
          await page.goto(url, PARSED);
          await page.type('[name=_firstname]', first);
          await page.type('[name=_surname]', last);
          await Promise.all([page.waitForNavigation(PARSED), page.click('.formbuttons button.submit')]);
        },
        requests: (page) =>
          postForm(page, { url, form: 'form:has([name=_surname])' }, { _firstname: first, _surname: last }),
        judge: async (): Promise<boolean> =>
          (await roundcubeQuery(server, `select 1 from contacts where name = '${first} ${last}'`)).length === 1,
      };
    },
  },
];
