import type { RealApp } from '../apps/real-app.ts';
import { todomvc, VARIANTS } from '../apps/todomvc.ts';
import { airflowTasks } from './airflow.ts';
import { cactiTasks } from './cacti.ts';
import { directusTasks } from './directus.ts';
import { djangoAdminTasks } from './django-admin.ts';
import { dokuwikiTasks } from './dokuwiki.ts';
import { etherpadTasks } from './etherpad.ts';
import { fossilTasks } from './fossil.ts';
import { giteaTasks } from './gitea.ts';
import { jupyterlabTasks } from './jupyterlab.ts';
import { keystoneTasks } from './keystone.ts';
import { mailmanTasks } from './mailman.ts';
import { mailpitTasks } from './mailpit.ts';
import { n8nTasks } from './n8n.ts';
import { payloadTasks } from './payload.ts';
import { postfixadminTasks } from './postfixadmin.ts';
import { requestTrackerTasks } from './request-tracker.ts';
import { roundcubeTasks } from './roundcube.ts';
import { strapiTasks } from './strapi.ts';
import { supersetTasks } from './superset.ts';
import { syncthingTasks } from './syncthing.ts';
import type { Task } from './task.ts';
import { tiddlywikiTasks } from './tiddlywiki.ts';
import { todomvcTasks } from './todomvc.ts';
import { ttRssTasks } from './tt-rss.ts';
import { vendureTasks } from './vendure.ts';
import { verdaccioTasks } from './verdaccio.ts';
import { wagtailTasks } from './wagtail.ts';
import { wordpressTasks } from './wordpress.ts';

const BY_LAUNCHER: Record<string, Task[]> = {
  gitea: giteaTasks,
  'django-admin': djangoAdminTasks,
  mailpit: mailpitTasks,
  tiddlywiki: tiddlywikiTasks,
  jupyterlab: jupyterlabTasks,
  dokuwiki: dokuwikiTasks,
  wordpress: wordpressTasks,
  roundcube: roundcubeTasks,
  vendure: vendureTasks,
  directus: directusTasks,
  etherpad: etherpadTasks,
  postfixadmin: postfixadminTasks,
  fossil: fossilTasks,
  wagtail: wagtailTasks,
  'request-tracker': requestTrackerTasks,
  syncthing: syncthingTasks,
  strapi: strapiTasks,
  mailman: mailmanTasks,
  cacti: cactiTasks,
  'tt-rss': ttRssTasks,
  keystone: keystoneTasks,
  payload: payloadTasks,
  superset: supersetTasks,
  n8n: n8nTasks,
  airflow: airflowTasks,
  verdaccio: verdaccioTasks,
};

/** What people do in an app, whether or not Rote can. They are the same in every language. */
export function tasksOf({ name, launcher }: RealApp): Task[] {
  const variant = VARIANTS.find((each) => todomvc(each).name === name);
  return variant ? todomvcTasks(variant) : (BY_LAUNCHER[launcher] ?? []);
}
