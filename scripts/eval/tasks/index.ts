import { todomvc, VARIANTS } from '../apps/todomvc.ts';
import { djangoAdminTasks } from './django-admin.ts';
import { giteaTasks } from './gitea.ts';
import { jupyterlabTasks } from './jupyterlab.ts';
import { mailpitTasks } from './mailpit.ts';
import type { Task } from './task.ts';
import { tiddlywikiTasks } from './tiddlywiki.ts';
import { todomvcTasks } from './todomvc.ts';
import { wordpressTasks } from './wordpress.ts';

/** By the app's name. An app with none is learned only to see that its data stays as it was. */
export const TASKS: Record<string, Task[]> = {
  ...Object.fromEntries(VARIANTS.map((variant) => [todomvc(variant).name, todomvcTasks(variant)])),
  gitea: giteaTasks,
  'django-admin': djangoAdminTasks,
  mailpit: mailpitTasks,
  tiddlywiki: tiddlywikiTasks,
  jupyterlab: jupyterlabTasks,
  'wordpress-en': wordpressTasks,
  'wordpress-de': wordpressTasks,
};
