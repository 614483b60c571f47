import { columnOf, hasRows } from '../apps/sqlite.ts';
import { wagtailFile } from '../apps/wagtail.ts';
import { BODY, CREATE, DELETE, fresh, listsExactly, QUERY, seeded, type Task, UPDATE } from './task.ts';

const PAGE = '(page|article(_page)?|child_page)';
const TITLES = 'select title from wagtailcore_page where depth = 3';
const REVISIONS = 'wagtailcore_revision where';
const [TITLE, TEXT, AUTHOR] = [fresh('Autumn menu '), fresh('We open at nine '), fresh('Lars Berg ')];

export const wagtailTasks: Task[] = [
  seeded('List the pages under Home', [{ tool: `list_${PAGE}s` }], async (server, result) =>
    listsExactly(result, await columnOf(wagtailFile(server), TITLES)),
  ),
  seeded('Search pages', [{ tool: `(search|list)_${PAGE}s`, needs: { [QUERY]: 'coffee' } }], async (server, result) =>
    listsExactly(result, ['Coffee from Huila', 'Iced coffee'], await columnOf(wagtailFile(server), TITLES)),
  ),
  seeded(
    'Draft a page',
    [{ tool: `${CREATE}(_draft)?_${PAGE}`, needs: { title: TITLE }, offers: { [BODY]: 'Soup.' } }],
    (server) => hasRows(wagtailFile(server), 1, `wagtailcore_page where title = '${TITLE}' and not live`),
  ),
  seeded(
    "Edit a page's text",
    [
      {
        tool: `${UPDATE}_${PAGE}`,
        needs: { [BODY]: TEXT },
        offers: { 'id|page|page_id': 4, title: 'Spring opening hours' },
      },
    ],
    async (server) =>
      (
        await columnOf(wagtailFile(server), `select distinct object_id from ${REVISIONS} content like '%${TEXT}%'`)
      ).join() === '4',
  ),
  seeded(
    'Publish a draft',
    [{ tool: `publish_${PAGE}`, offers: { 'id|page|page_id': 8, title: 'Summer party' } }],
    (server) => hasRows(wagtailFile(server), 1, 'wagtailcore_page where id = 8 and live'),
  ),
  seeded(
    'Unpublish a page',
    [{ tool: `unpublish_${PAGE}`, offers: { 'id|page|page_id': 7, title: 'Iced coffee' } }],
    (server) => hasRows(wagtailFile(server), 1, 'wagtailcore_page where id = 7 and not live'),
  ),
  seeded('Add an author', [{ tool: `${CREATE}_author`, needs: { name: AUTHOR } }], (server) =>
    hasRows(wagtailFile(server), 1, `home_author where name = '${AUTHOR}'`),
  ),
  seeded(
    'Delete a page',
    [{ tool: `${DELETE}_${PAGE}`, offers: { 'id|page|page_id': 5, title: 'Lentil soup' } }],
    async (server) =>
      (await columnOf(wagtailFile(server), 'select id from wagtailcore_page where id between 4 and 8')).join() ===
      '4,6,7,8',
    'last',
  ),
];
