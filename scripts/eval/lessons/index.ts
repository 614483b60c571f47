import { directusLessons, directusShift } from './directus.ts';
import { djangoAdminLessons } from './django-admin.ts';
import { dokuwikiLessons } from './dokuwiki.ts';
import { etherpadLessons } from './etherpad.ts';
import { giteaLessons } from './gitea.ts';
import { jupyterlabLessons } from './jupyterlab.ts';
import type { Lesson, Shift } from './lesson.ts';
import { roundcubeShift } from './roundcube.ts';
import { vendureShift } from './vendure.ts';
import { wordpressShift } from './wordpress.ts';

export const LESSONS: Record<string, Lesson[]> = {
  directus: directusLessons,
  'django-admin': djangoAdminLessons,
  dokuwiki: dokuwikiLessons,
  etherpad: etherpadLessons,
  gitea: giteaLessons,
  jupyterlab: jupyterlabLessons,
};

export const SHIFTS: Record<string, Shift> = {
  directus: directusShift,
  'roundcube-en': roundcubeShift,
  vendure: vendureShift,
  'wordpress-en': wordpressShift,
};
