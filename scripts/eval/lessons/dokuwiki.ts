import { appendFile } from 'node:fs/promises';
import { join } from 'node:path';
import { click, type Lesson } from './lesson.ts';

const START = '/doku.php?id=start';

export const dokuwikiLessons: Lesson[] = [
  {
    task: 'List pages',
    tool: 'list_pages',
    path: START,
    moves: [
      click('#dokuwiki__sitetools a[href*="do=index"]', 'link Sitemap'),
      click('#index__tree a.idx_dir[title=projects]', 'link projects'),
      { do: 'read_list', at: '#index__tree a.wikilink1[title=onboarding]', on: 'link onboarding' },
    ],
  },
  {
    task: 'Recent changes',
    tool: 'list_recent_changes',
    path: START,
    prepare: ({ state }) =>
      appendFile(
        join(state, 'data/meta/_dokuwiki.changes'),
        ['start', 'onboarding']
          .map((page) => `${Math.floor(Date.now() / 1000)}\t127.0.0.1\tE\t${page}\tdemo\tTidied\t\t4\n`)
          .join(''),
      ),
    moves: [
      click('#dokuwiki__sitetools a[href*="do=recent"]', 'link Recent Changes'),
      { do: 'read_list', at: '#dw__recent li a.wikilink1', on: 'link onboarding' },
    ],
  },
  {
    task: 'Upload media',
    tool: 'upload_media',
    path: START,
    moves: [
      click('#dokuwiki__sitetools a[href*="do=media"]', 'link Media Manager'),
      click('#mediamanager__page a[href*="tab_files=upload"]', 'link Upload'),
      {
        do: 'upload',
        at: 'input[type=file]',
        on: /\w+ (Select files|file)/i,
        value: { name: 'menu.pdf', text: '%PDF-1.4' },
      },
      click('#mediamanager__upload_button', 'button Upload'),
    ],
  },
  {
    task: 'Delete a user',
    tool: 'delete_user',
    path: '/doku.php?id=start&do=admin&page=usermanager',
    prepare: ({ state }) =>
      appendFile(join(state, 'www/conf/users.auth.php'), 'temp:x:Summer Help:temp@example.com:user\n'),
    moves: [
      { do: 'set_checked', at: '[name="delete[temp]"]', on: /checkbox[^\n]*temp/, value: true },
      click('#usrmgr__del', 'button Delete Selected'),
      { do: 'answer_dialog', value: true },
    ],
  },
];
