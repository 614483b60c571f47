import { isDeepStrictEqual } from 'node:util';
import { readTodos, type Todo, type Variant } from '../apps/todomvc.ts';
import { CREATE, DELETE, fresh, listsExactly, type Plan, type Scene, type Task } from './task.ts';

const TODO = '(todo|task|item)';
const TITLE = 'title|todo|text|name|task|item|label';

export function todomvcTasks(variant: Variant): Task[] {
  const todos = ({ page }: Scene): Promise<Todo[]> => readTodos(page, variant);
  const titles = (list: Todo[]): string[] => list.map(({ title }) => title);

  /** The whole list is compared, so acting on a neighbour fails the task. */
  async function becomes(scene: Scene, change: (before: Todo[]) => Todo[]): Promise<Plan['judge']> {
    const expected = change(await todos(scene));
    return async () => isDeepStrictEqual(await todos(scene), expected);
  }

  async function addByHand({ app, page }: Scene): Promise<string> {
    const title = fresh('Errand ');
    await page.goto('about:blank');
    await page.goto(app.startUrl);
    await page.waitForSelector('#todo-list li');
    await page.type('#new-todo', `${title}\n`);
    await page.waitForFunction((text) => JSON.stringify(localStorage).includes(text), { polling: 50 }, title);
    return title;
  }

  return [
    {
      name: 'List',
      plan: (scene) => ({
        ways: [{ tool: `list_${TODO}s` }],
        judge: async (result) => listsExactly(result, titles(await todos(scene))),
      }),
    },
    {
      name: 'Filter',
      async plan(scene): Promise<Plan> {
        const all = await todos(scene);
        return {
          ways: [
            { tool: `(list|filter)_${TODO}s`, needs: { 'filter|status|state|view|show': 'Active' } },
            { tool: `list_active_${TODO}s` },
          ],
          judge: (result) => listsExactly(result, titles(all.filter((todo) => !todo.completed)), titles(all)),
        };
      },
    },
    {
      name: 'Add',
      async plan(scene): Promise<Plan> {
        const title = fresh('Call the plumber ');
        return {
          ways: [{ tool: `${CREATE}_${TODO}`, needs: { [TITLE]: title } }],
          judge: await becomes(scene, (all) => [...all, { title, completed: false }]),
        };
      },
    },
    {
      name: 'Complete',
      async plan(scene): Promise<Plan> {
        const title = await addByHand(scene);
        const tool = `(complete|toggle)_${TODO}|(set|mark)_${TODO}_(completed?|done)`;
        return {
          ways: [{ tool, needs: { [TITLE]: title }, offers: { 'completed?|done|checked|state|value': true } }],
          judge: await becomes(scene, (all) =>
            all.map((todo) => (todo.title === title ? { title, completed: true } : todo)),
          ),
        };
      },
    },
    {
      name: 'Rename',
      async plan(scene): Promise<Plan> {
        const [old, title] = [await addByHand(scene), fresh('Renamed ')];
        return {
          ways: [{ tool: `(rename|edit|update)_${TODO}`, needs: { 'new_\\w+|title': title, [TITLE]: old } }],
          judge: await becomes(scene, (all) => all.map((todo) => (todo.title === old ? { ...todo, title } : todo))),
        };
      },
    },
    {
      name: 'Delete',
      async plan(scene): Promise<Plan> {
        const title = await addByHand(scene);
        return {
          ways: [{ tool: `${DELETE}_${TODO}`, needs: { [TITLE]: title } }],
          judge: await becomes(scene, (all) => all.filter((todo) => todo.title !== title)),
        };
      },
    },
    {
      name: 'Clear completed',
      last: true,
      async plan(scene): Promise<Plan> {
        await addByHand(scene);
        await scene.page.click('#todo-list li:last-child .toggle');
        await scene.page.waitForSelector('#todo-list li:last-child.completed');
        return {
          ways: [{ tool: `(clear|${DELETE})_completed(_${TODO}s)?` }],
          judge: await becomes(scene, (all) => all.filter((todo) => !todo.completed)),
        };
      },
    },
  ];
}
