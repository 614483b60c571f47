import { directusTasks } from './directus.ts';
import { djangoTasks } from './django-admin.ts';
import { giteaTasks } from './gitea.ts';
import { roundcubeTasks } from './roundcube.ts';
import type { BenchTask } from './task.ts';
import { todomvcTasks } from './todomvc.ts';
import { vendureTasks } from './vendure.ts';
import { wordpressTasks } from './wordpress.ts';

/** One everyday read and one write on each app that has a server. TodoMVC is held only against the script. */
export const BENCH_TASKS: BenchTask[] = [
  ...giteaTasks,
  ...djangoTasks,
  ...wordpressTasks,
  ...vendureTasks,
  ...directusTasks,
  ...roundcubeTasks,
  ...todomvcTasks,
];
