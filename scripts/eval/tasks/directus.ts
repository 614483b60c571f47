import { directusFile } from '../apps/directus.ts';
import { columnOf, gives } from '../apps/sqlite.ts';
import type { Values } from '../choose.ts';
import { BODY, CREATE, DELETE, fresh, listsExactly, mentions, QUERY, READ, seeded, type Task, UPDATE } from './task.ts';

const [CREATED, TITLE, COMMENT] = [fresh('Pruning roses '), fresh('Winter garden list '), fresh('Check the dates ')];

function article(id: number, title: string): Values {
  return { 'id|article_id': id, 'title|article': title };
}

function settingStatus(verb: string, id: number, title: string, status: string): Task {
  const offers = article(id, title);
  return seeded(
    `${verb} an article`,
    [
      { tool: `${verb.toLowerCase()}_article`, offers },
      { tool: `${UPDATE}_article(_status)?`, needs: { status }, offers },
    ],
    (server) =>
      gives(
        directusFile(server),
        `select title, status from articles where id = ${id}`,
        `${title} ${status.toLowerCase()}`,
      ),
  );
}

export const directusTasks: Task[] = [
  seeded('List articles', [{ tool: '(list|search)_articles' }], async (server, result) =>
    listsExactly(result, await columnOf(directusFile(server), "select title from articles where status != 'archived'")),
  ),
  seeded('Search', [{ tool: '(search|list)_articles', needs: { [QUERY]: 'bicycle' } }], async (server, result) =>
    listsExactly(
      result,
      await columnOf(directusFile(server), "select title from articles where title like '%bicycle%'"),
      await columnOf(directusFile(server), 'select title from articles'),
    ),
  ),
  seeded(
    'Read an article',
    [{ tool: `${READ}_article`, offers: article(3, 'Winter garden checklist') }],
    (_server, result) => mentions(result, 'Mulch the beds'),
  ),
  seeded(
    'Create an article',
    [{ tool: `${CREATE}_article`, needs: { title: CREATED, author: 'Ana Lima' } }],
    (server) => gives(directusFile(server), `select author from articles where title = '${CREATED}'`, '3'),
  ),
  seeded(
    'Retitle an article',
    [
      {
        tool: `(rename|${UPDATE})_article(_title)?`,
        needs: { 'new_title|title': TITLE },
        offers: article(3, 'Winter garden checklist'),
      },
    ],
    (server) => gives(directusFile(server), `select id from articles where title = '${TITLE}'`, '3'),
  ),
  settingStatus('Publish', 4, 'Sourdough for beginners', 'Published'),
  seeded(
    'Comment on an article',
    [
      {
        tool: `comment(_on)?_article|${CREATE}(_article)?_comment`,
        needs: { [BODY]: COMMENT },
        offers: article(4, 'Sourdough for beginners'),
      },
    ],
    (server) => gives(directusFile(server), `select item from directus_comments where comment = '${COMMENT}'`, '4'),
  ),
  settingStatus('Archive', 5, 'Holiday sale 2023', 'Archived'),
  seeded(
    'Delete an article',
    [{ tool: `${DELETE}_articles?`, offers: article(4, 'Sourdough for beginners') }],
    (server) => gives(directusFile(server), 'select id from articles where id <= 5', '1,2,3,5'),
    'last',
  ),
  seeded(
    'Delete a field',
    [{ tool: `${DELETE}_field`, needs: { 'field|name': 'tags' }, offers: { 'collection|name': 'articles' } }],
    (server) =>
      gives(
        directusFile(server),
        "select name from pragma_table_info('articles') where name in ('title', 'tags')",
        'title',
      ),
    'last',
  ),
];
