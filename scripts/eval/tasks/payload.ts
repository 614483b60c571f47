import { payloadFile } from '../apps/payload.ts';
import { columnOf, gives, hasRows } from '../apps/sqlite.ts';
import type { Values } from '../choose.ts';
import { BODY, CREATE, DELETE, fresh, listsExactly, mentions, QUERY, READ, seeded, type Task, UPDATE } from './task.ts';

const POST = '(post|document|doc)';
/** Saving a draft adds a version and leaves the post's own row as it was. */
const LATEST = '_posts_v where latest and parent_id is not null';
const TITLES = `select version_title from ${LATEST}`;
const [CREATED, TITLE, CATEGORY] = [fresh('Story time '), fresh('Holiday hours '), fresh('Reviews ')];

function post(id: number, title: string): Values {
  return { 'ids?|post_ids?|document_id|doc_id': id, 'posts?|title|name': title };
}

const FAMILY_TREE = post(4, 'Tracing your family tree');

export const payloadTasks: Task[] = [
  seeded('List posts', [{ tool: `(list|search)_${POST}s` }], async (server, result) =>
    listsExactly(result, await columnOf(payloadFile(server), TITLES)),
  ),
  seeded(
    'Search posts',
    [{ tool: `(search|find|filter|list)_${POST}s`, needs: { [`${QUERY}|title`]: 'poetry' } }],
    async (server, result) =>
      listsExactly(result, ['Poetry evening in June'], await columnOf(payloadFile(server), TITLES)),
  ),
  seeded('Read a post', [{ tool: `${READ}_${POST}`, offers: post(1, 'Our new reading room') }], (_server, result) =>
    mentions(result, 'It seats thirty'),
  ),
  seeded(
    'Write a post',
    [{ tool: `${CREATE}(_draft)?_${POST}(_draft)?`, needs: { title: CREATED, [BODY]: 'Every Tuesday at ten.' } }],
    (server) =>
      hasRows(
        payloadFile(server),
        1,
        `${LATEST} and version_title = '${CREATED}' and version_content like '%Every Tuesday at ten.%'`,
      ),
  ),
  seeded(
    'Retitle a post',
    [
      {
        tool: `(rename|${UPDATE})_${POST}(_title)?|save_(${POST}_)?draft`,
        needs: { 'new_title|title': TITLE },
        offers: post(5, 'Summer opening hours'),
      },
    ],
    (server) =>
      hasRows(
        payloadFile(server),
        1,
        `${LATEST} and parent_id = 5 and version_title = '${TITLE}' and version_content like '%noon on Saturdays%'`,
      ),
  ),
  seeded(
    'Publish a post',
    [
      { tool: `publish_(${POST}s?|changes)(_changes)?`, offers: FAMILY_TREE },
      { tool: `${UPDATE}_${POST}(_status)?`, needs: { status: 'published' }, offers: FAMILY_TREE },
    ],
    (server) => gives(payloadFile(server), "select id from posts where _status = 'published' and id in (4, 6)", '4'),
  ),
  seeded('Add a category', [{ tool: `${CREATE}_category`, needs: { name: CATEGORY } }], (server) =>
    hasRows(payloadFile(server), 1, `categories where name = '${CATEGORY}'`),
  ),
  seeded(
    'Delete a post',
    [{ tool: `${DELETE}_${POST}s?`, offers: post(6, 'Cancelled book sale') }],
    (server) => gives(payloadFile(server), 'select id from posts where id <= 6 order by id', '1,2,3,4,5'),
    'last',
  ),
];
