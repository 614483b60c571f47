import type { Page } from 'puppeteer-core';
import { readTodos } from '../../eval/apps/todomvc.ts';
import { CREATE, fresh } from '../../eval/tasks/task.ts';
import type { Peer } from '../peers.ts';
import type { BenchTask, Round } from './task.ts';

export const todomvcTasks: BenchTask[] = [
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
        async floor(page: Page): Promise<void> {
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
];
