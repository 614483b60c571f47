import type { Page } from 'puppeteer-core';
import type { RealApp, Server, Snapshot } from './real-app.ts';

export interface Todo {
  title: string;
  completed: boolean;
}

const STORAGE_KEYS = {
  react: 'react-todos',
  vue: 'todos-vuejs',
  angularjs: 'todos-angularjs',
  backbone: 'todos-backbone',
  vanillajs: 'todos-vanillajs',
};
export type Variant = keyof typeof STORAGE_KEYS;
export const VARIANTS = Object.keys(STORAGE_KEYS) as Variant[];

export async function readTodos(page: Page, variant: Variant): Promise<Todo[]> {
  const storage: Record<string, string> = await page.evaluate(() => ({ ...localStorage }));
  const key = STORAGE_KEYS[variant];
  const stored = storage[key];
  if (!stored) return [];
  const todos: Todo[] =
    variant === 'backbone'
      ? stored.split(',').map((id) => JSON.parse(storage[`${key}-${id}`] ?? '{}'))
      : (JSON.parse(stored).todos ?? JSON.parse(stored));
  return todos.map(({ title, completed }) => ({ title, completed }));
}

export function todomvc(variant: Variant): RealApp {
  return {
    name: `todomvc-${variant}`,
    launcher: 'todomvc',
    startPath: `/examples/${variant}/`,
    ready: '#todo-list li',
    async prepare(page: Page, { origin }: Server): Promise<void> {
      await page.goto(`${origin}/seed.html`);
    },
    async snapshot(_server: Server, page: Page): Promise<Snapshot> {
      return Object.fromEntries((await readTodos(page, variant)).map((todo, index) => [`todo ${index + 1}`, todo]));
    },
  };
}
