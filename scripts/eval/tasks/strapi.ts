import type { Success } from '../../../shared/result/result.ts';
import { columnOf, hasRows } from '../apps/sqlite.ts';
import { strapiFile } from '../apps/strapi.ts';
import type { Values, Way } from '../choose.ts';
import { BODY, CREATE, DELETE, fresh, listsExactly, mentions, QUERY, READ, seeded, type Task, UPDATE } from './task.ts';

/** An article has a draft row, and a second row once it is published. */
const TITLES = 'select distinct title from articles';
const [CREATED, TITLE, CATEGORY] = [fresh('Pruning roses '), fresh('Winter garden list '), fresh('Travel ')];

/** A task on one article, whose id is random. `from` selects its rows. */
function onArticle(
  name: string,
  title: string,
  way: Way,
  judge: (file: string, from: string, result: Success) => boolean | Promise<boolean>,
): Task {
  return {
    name,
    async plan({ app }) {
      const file = strapiFile(app);
      const [id] = await columnOf(file, `select document_id from articles where title = '${title}'`);
      const offers: Values = { 'id|document_id|article_id': id, 'title|article': title };
      return {
        ways: [{ ...way, offers }],
        judge: (result) => judge(file, `articles where document_id = '${id}'`, result),
      };
    },
  };
}

export const strapiTasks: Task[] = [
  seeded('List articles', [{ tool: '(list|search)_articles' }], async (server, result) =>
    listsExactly(result, await columnOf(strapiFile(server), TITLES)),
  ),
  seeded(
    'Search articles',
    [{ tool: '(search|list)_articles', needs: { [QUERY]: 'bicycle' } }],
    async (server, result) =>
      listsExactly(result, ['Repairing a bicycle puncture'], await columnOf(strapiFile(server), TITLES)),
  ),
  onArticle('Read an article', 'Winter garden checklist', { tool: `${READ}_article` }, (_file, _from, result) =>
    mentions(result, 'Mulch the beds'),
  ),
  seeded(
    'Draft an article',
    [{ tool: `${CREATE}(_draft)?_article`, needs: { title: CREATED, [BODY]: 'Cut above a bud.' } }],
    (server) =>
      hasRows(
        strapiFile(server),
        1,
        `articles where title = '${CREATED}' and body like '%Cut above a bud.%' and published_at is null`,
      ),
  ),
  onArticle(
    'Retitle an article',
    'Winter garden checklist',
    { tool: `(rename|${UPDATE})_article(_title)?`, needs: { 'new_title|title': TITLE } },
    (file, from) => hasRows(file, 1, `${from} and title = '${TITLE}' and body like '%Mulch the beds%'`),
  ),
  onArticle('Publish an article', 'Sourdough for beginners', { tool: 'publish_article' }, (file, from) =>
    hasRows(file, 1, `${from} and published_at is not null`),
  ),
  seeded('Add a category', [{ tool: `${CREATE}_category`, needs: { name: CATEGORY } }], (server) =>
    hasRows(strapiFile(server), 1, `categories where name = '${CATEGORY}'`),
  ),
  {
    ...onArticle(
      'Delete an article',
      'Holiday sale',
      { tool: `${DELETE}_article` },
      async (file, from) => (await hasRows(file, 0, from)) && hasRows(file, 2, "articles where title like '%bicycle%'"),
    ),
    last: true,
  },
];
