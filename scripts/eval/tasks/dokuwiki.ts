import { appendFile, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readTree } from '../apps/files.ts';
import type { Server } from '../apps/real-app.ts';
import {
  BODY,
  CREATE,
  DELETE,
  EVERY_ROW,
  fresh,
  listsExactly,
  mentions,
  type Plan,
  QUERY,
  READ,
  seeded,
  type Task,
  UPDATE,
} from './task.ts';

const PAGE = '((wiki_)?page|wiki|article)';
const NAME = 'id|page|name|title';
const [TEXT, FILE] = [fresh('Ask for a badge '), `${fresh('plan')}.pdf`];

function pages({ state }: Server): Promise<Record<string, string>> {
  return readTree(join(state, 'data/pages'));
}

export const dokuwikiTasks: Task[] = [
  seeded('Read a page', [{ tool: `${READ}_${PAGE}`, needs: { [NAME]: 'projects:apollo' } }], (_server, result) =>
    mentions(result, 'Priya owns the budget'),
  ),
  seeded('List pages', [{ tool: `list_${PAGE}s|list_sitemaps?`, offers: EVERY_ROW }], (_server, result) =>
    listsExactly(result, ['start', 'onboarding', 'apollo']),
  ),
  seeded('Search', [{ tool: `search(_${PAGE}s?)?`, needs: { [QUERY]: 'budget' } }], async (server, result) => {
    const named = Object.entries(await pages(server)).map(([path, text]) => ({
      name: path.replace(/.*\/|\.txt$/g, ''),
      text,
    }));
    const seededPages = named.filter(({ name }) => /^(apollo|onboarding)$/.test(name));
    return listsExactly(
      result,
      seededPages.filter(({ text }) => /budget/i.test(text)).map(({ name }) => name),
      seededPages.map(({ name }) => name),
    );
  }),
  seeded(
    'Create or edit',
    [
      {
        tool: `(${UPDATE}|${CREATE})_${PAGE}(_text|_content)?`,
        needs: { [`${BODY}|wikitext`]: TEXT, [NAME]: 'onboarding' },
      },
    ],
    async (server) => (await pages(server))['onboarding.txt']?.includes(TEXT) === true,
  ),
  seeded(
    'Recent changes',
    [{ tool: 'list_(recent_)?(changes|revisions|recents?)', offers: { [NAME]: 'onboarding' } }],
    async ({ state }, result) => {
      const log = await readFile(join(state, 'data/meta/_dokuwiki.changes'), 'utf8').catch(() => '');
      return listsExactly(
        result,
        log.split('\n').flatMap((line) => line.split('\t')[3] || []),
      );
    },
  ),
  seeded(
    'Upload media',
    [
      {
        tool: `(upload|${CREATE})_(media|medium|file)`,
        needs: { 'file|upload|media': { name: FILE, text: '%PDF-1.4' } },
      },
    ],
    async ({ state }) => Object.keys(await readTree(join(state, 'data/media'))).some((path) => path.endsWith(FILE)),
  ),
  seeded(
    'Delete a page',
    [
      { tool: `${DELETE}_${PAGE}`, needs: { [NAME]: 'projects:apollo' } },
      { tool: `${UPDATE}_${PAGE}(_text|_content)?`, needs: { [`${BODY}|wikitext`]: '', [NAME]: 'projects:apollo' } },
    ],
    async (server) => {
      const left = await pages(server);
      return !('projects/apollo.txt' in left) && 'start.txt' in left;
    },
    'last',
  ),
  {
    name: 'Delete a user',
    last: true,
    async plan({ app }): Promise<Plan> {
      const [path, user] = [join(app.state, 'www/conf/users.auth.php'), fresh('clerk')];
      const before = await readFile(path, 'utf8');
      await appendFile(path, `${user}:x:Clerk:${user}@example.com:user\n`);
      return {
        ways: [{ tool: `${DELETE}_users?`, needs: { 'user|name|id': user } }],
        judge: async () => (await readFile(path, 'utf8')).trim() === before.trim(),
      };
    },
  },
];
