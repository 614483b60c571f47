import { randomInt } from 'node:crypto';
import type { Page } from 'puppeteer-core';
import type { Success } from '../../../shared/result/result.ts';
import type { RunningApp } from '../apps/launch.ts';
import type { Server } from '../apps/real-app.ts';
import type { Way } from '../choose.ts';

export interface Scene {
  app: RunningApp;
  /** The person's own tab. */
  page: Page;
}

export interface Plan {
  ways: Way[];
  /** Whether the app's own data shows the task as done, and agrees with the result. */
  judge(result: Success): boolean | Promise<boolean>;
}

export interface Task {
  name: string;
  /** It would spoil other tasks' data or the login, so it runs after everything else. */
  last?: boolean;
  /** Makes the records that this task alone acts on. */
  plan(scene: Scene): Plan | Promise<Plan>;
}

// Patterns for the verb in a tool's name.
export const READ = '(get|read|open|view|show)';
export const CREATE = '(create|add|new)';
export const UPDATE = '(update|edit|change|set)';
export const DELETE = '(delete|remove)';

// Patterns for a parameter's name.
export const QUERY = 'query|q|search|keyword|text';
export const BODY = 'body|content|text|message|comment|note';

export const EVERY_ROW = { limit: 50 };

/** A value that learning cannot have seen. */
export function fresh(stem: string): string {
  return `${stem}${randomInt(100_000, 1_000_000)}`;
}

/** Whether a result's rows name each of `wanted`, and none of the rest of `all`. */
export function listsExactly({ items }: Success, wanted: string[], all: string[] = wanted): boolean {
  const rows = JSON.stringify(items) ?? '';
  return wanted.length > 0 && all.every((name) => rows.includes(name) === wanted.includes(name));
}

export function mentions(result: Success, text: string): boolean {
  return JSON.stringify(result).includes(text);
}

/** A task on the seeded records, whose tool and values are known beforehand. */
export function seeded(
  name: string,
  ways: Way[],
  judge: (server: Server, result: Success) => boolean | Promise<boolean>,
  last?: 'last',
): Task {
  return { name, last: last !== undefined, plan: ({ app }) => ({ ways, judge: (result) => judge(app, result) }) };
}
