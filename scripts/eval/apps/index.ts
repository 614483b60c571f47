import { directus } from './directus.ts';
import { djangoAdmin } from './django-admin.ts';
import { dokuwiki } from './dokuwiki.ts';
import { etherpad } from './etherpad.ts';
import { gitea } from './gitea.ts';
import { jupyterlab } from './jupyterlab.ts';
import { mailpit } from './mailpit.ts';
import type { RealApp } from './real-app.ts';
import { roundcube } from './roundcube.ts';
import { tiddlywiki } from './tiddlywiki.ts';
import { todomvc, VARIANTS } from './todomvc.ts';
import { vendure } from './vendure.ts';
import { wordpress } from './wordpress.ts';

export const REAL_APPS: RealApp[] = [
  ...VARIANTS.map(todomvc),
  gitea,
  djangoAdmin,
  mailpit,
  tiddlywiki,
  jupyterlab,
  wordpress(),
  wordpress('de'),
  roundcube,
  dokuwiki,
  vendure,
  directus,
  etherpad,
];

/** The apps whose names start with one of `names`; all of them when none is given. */
export function chooseApps(names: string[]): RealApp[] {
  if (names.length === 0) return REAL_APPS;
  return names.flatMap((name) => {
    const apps = REAL_APPS.filter((app) => app.name.startsWith(name.toLowerCase()));
    if (apps.length > 0) return apps;
    throw new Error(`There is no app "${name}". Choose from ${REAL_APPS.map((app) => app.name).join(', ')}.`);
  });
}
