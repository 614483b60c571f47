import { click, type Lesson } from './lesson.ts';

export const djangoAdminLessons: Lesson[] = [
  {
    task: 'Log out',
    tool: 'log_out',
    path: '/admin/',
    moves: [click('a[href$="/logout/"]', /link Log out/i)],
    endsSession: true,
  },
];
