import type { Driver } from '../driver/driver.ts';
import type { AskPerson, Authority } from '../protocol/authority.ts';
import type { TabPool } from './pool.ts';
import type { TaskGrants } from './task-grants.ts';

/** What every service beside a driver is built from. */
export interface Runtime {
  driver: Driver;
  tabs: TabPool;
  authority: Authority;
  /** `personal` holds the person's logins, so an agent needs an allowed origin there. */
  browser: 'personal' | 'sandbox' | 'remote';
  askPerson?: AskPerson;
  /** The tasks under way, where a side panel shows them. Otherwise teaching keeps its own list. */
  tasks?: TaskGrants;
  /** Given while the person works in the app beside Rote: when they last acted or their tabs wrote, in epoch milliseconds. */
  personBusyAt?(): number;
  /** The addresses of a host name. An extension cannot look them up. */
  lookup?(hostname: string): Promise<string[]>;
  /** Replaces the default deadline of a step. */
  stepMs?: number;
  /** No tool takes its direct route. */
  byPage?: boolean;
  /** The folder for downloads, where that is not the usual one. */
  downloads?: string;
}
