import { giteaApi } from '../apps/gitea.ts';
import { click, fill, type Lesson } from './lesson.ts';

export const giteaLessons: Lesson[] = [
  {
    task: 'Delete a repository',
    tool: 'delete_repository',
    path: '/demo/leftovers/settings',
    prepare: (app) => giteaApi(app, 'user/repos', 'POST', { name: 'leftovers', auto_init: true, readme: 'Default' }),
    moves: [
      click('[data-modal="#delete-repo-modal"]', 'button Delete This Repository'),
      fill('#delete-repo-modal [name=repo_name]', 'leftovers', 'field Repository Name'),
      click('#delete-repo-modal button.red', 'button Delete Repository'),
    ],
  },
];
