import { airflow } from './airflow.ts';
import { cacti } from './cacti.ts';
import { directus } from './directus.ts';
import { djangoAdmin } from './django-admin.ts';
import { dokuwiki } from './dokuwiki.ts';
import { etherpad } from './etherpad.ts';
import { fossil } from './fossil.ts';
import { gitea } from './gitea.ts';
import { jupyterlab } from './jupyterlab.ts';
import { keystone } from './keystone.ts';
import { mailman } from './mailman.ts';
import { mailpit } from './mailpit.ts';
import { n8n } from './n8n.ts';
import { payload } from './payload.ts';
import { postfixadmin } from './postfixadmin.ts';
import type { RealApp } from './real-app.ts';
import { requestTracker } from './request-tracker.ts';
import { roundcube } from './roundcube.ts';
import { strapi } from './strapi.ts';
import { superset } from './superset.ts';
import { syncthing } from './syncthing.ts';
import { tiddlywiki } from './tiddlywiki.ts';
import { todomvc, VARIANTS } from './todomvc.ts';
import { ttRss } from './tt-rss.ts';
import { vendure } from './vendure.ts';
import { verdaccio } from './verdaccio.ts';
import { wagtail } from './wagtail.ts';
import { wordpress } from './wordpress.ts';

/** The twelve apps whose scores are summed. TodoMVC counts once. */
export const COUNTED_APPS: RealApp[] = [
  todomvc('react'),
  gitea,
  djangoAdmin,
  mailpit,
  tiddlywiki,
  jupyterlab,
  dokuwiki,
  wordpress(),
  roundcube(),
  vendure,
  directus,
  etherpad,
];
/** Each of these is reported alone, outside the sum. */
const FURTHER_APPS: RealApp[] = [
  postfixadmin,
  fossil,
  wagtail,
  requestTracker,
  syncthing,
  strapi,
  mailman,
  cacti,
  ttRss,
  keystone,
  payload,
  superset,
  n8n,
  airflow,
  verdaccio,
];
const TRANSLATED_APPS: RealApp[] = ['de', 'ja'].flatMap((language) => [wordpress(language), roundcube(language)]);

export const REAL_APPS: RealApp[] = [
  ...COUNTED_APPS,
  ...TRANSLATED_APPS,
  ...FURTHER_APPS,
  ...VARIANTS.filter((variant) => variant !== 'react').map(todomvc),
];

/** The apps whose names start with one of `names`. When none is given, all but TodoMVC's further variants. */
export function chooseApps(names: string[]): RealApp[] {
  if (names.length === 0) return [...COUNTED_APPS, ...TRANSLATED_APPS, ...FURTHER_APPS];
  return names.flatMap((name) => {
    const apps = REAL_APPS.filter((app) => app.name.startsWith(name.toLowerCase()));
    if (apps.length > 0) return apps;
    throw new Error(`There is no app "${name}". Choose from ${REAL_APPS.map((app) => app.name).join(', ')}.`);
  });
}
