import { holdsRows, queryMariadb } from '../apps/mariadb.ts';
import { CREATE, DELETE, EVERY_ROW, fresh, listsExactly, type Plan, QUERY, seeded, type Task, UPDATE } from './task.ts';

/** A tool may be named in the interface's language. */
const POST = '(post|beitrag)';
const POSTS = '(posts|beitrae?ge)';
const COMMENT = '(comment|kommentar)';
const PUBLISHED = ['Published', 'Veröffentlicht', '公開済み'];
const ALL_POSTS = "wp_posts where post_type = 'post' and post_status in ('publish', 'draft')";

export const wordpressTasks: Task[] = [
  seeded(
    'Search posts',
    [{ tool: `(list|search)_${POSTS}`, needs: { [QUERY]: 'coffee' }, offers: EVERY_ROW }],
    async (server, result) =>
      listsExactly(
        result,
        await queryMariadb(server, `select post_title from ${ALL_POSTS} and post_content like '%coffee%'`),
        await queryMariadb(server, `select post_title from ${ALL_POSTS}`),
      ),
  ),
  {
    name: 'List pending comments',
    plan: () => ({
      ways: ['Pending', 'moderated'].map((status) => ({
        tool: `(list|search)_${COMMENT}[se]`,
        needs: { '\\w*status|filter': status },
      })),
      judge: (result) => listsExactly(result, ['Tom', 'Winner'], ['Tom', 'Winner', 'Maria']),
    }),
  },
  {
    name: 'Write and publish a post',
    plan({ app }): Plan {
      const title = fresh('Autumn menu ');
      return {
        ways: [
          {
            tool: `(publish|create_and_publish|${CREATE})_${POST}`,
            needs: { 'title|titel': title },
            offers: { 'content|text': 'Soup.' },
          },
        ],
        judge: () => holdsRows(app, 1, `wp_posts where post_title = '${title}' and post_status = 'publish'`),
      };
    },
  },
  {
    name: "Edit a post's text",
    plan({ app }): Plan {
      const text = fresh('We open at nine ');
      const offers = { 'id|post|post_id': 1, title: 'Spring opening hours' };
      return {
        ways: [{ tool: `${UPDATE}_${POST}`, needs: { 'content|text|body': text }, offers }],
        judge: () => holdsRows(app, 1, `wp_posts where ID = 1 and post_content like '%${text}%'`),
      };
    },
  },
  {
    name: 'Publish a draft',
    plan({ app }): Plan {
      const offers = { 'id|post|post_id': 5, 'title|titel': 'Summer party' };
      return {
        ways: [
          { tool: `publish_${POST}`, offers },
          ...PUBLISHED.map((status) => ({ tool: `${UPDATE}_${POST}`, needs: { status }, offers })),
        ],
        judge: () => holdsRows(app, 1, "wp_posts where ID = 5 and post_status = 'publish'"),
      };
    },
  },
  {
    name: 'Approve a comment',
    plan: ({ app }) => ({
      ways: [
        {
          tool: `approve_${COMMENT}`,
          offers: { 'id|c': 2, 'author|autor': 'Tom', 'comment|kommentar': 'Do you sell the beans?' },
        },
      ],
      judge: () => holdsRows(app, 1, "wp_comments where comment_ID = 2 and comment_approved = '1'"),
    }),
  },
  {
    name: 'Reply to a comment',
    plan({ app }): Plan {
      const text = fresh('Yes, for a month ');
      const offers = { 'id|c': 1, 'author|autor': 'Maria', 'comment|kommentar': 'Can I freeze it?' };
      return {
        ways: [
          {
            tool: `reply(_to)?_${COMMENT}`,
            needs: { 'content|text|reply|new_comment|replycontent|comment': text },
            offers,
          },
        ],
        judge: () => holdsRows(app, 1, `wp_comments where comment_parent = 1 and comment_content = '${text}'`),
      };
    },
  },
  {
    name: 'Add a category',
    plan({ app }): Plan {
      const name = fresh('Events ');
      return {
        ways: [{ tool: `${CREATE}_(category|kategorie)`, needs: { name } }],
        judge: () =>
          holdsRows(
            app,
            1,
            `wp_terms join wp_term_taxonomy using (term_id) where taxonomy = 'category' and name = '${name}'`,
          ),
      };
    },
  },
  seeded(
    'Trash a post',
    [{ tool: `(trash|${DELETE})_${POST}`, offers: { 'id|post|post_id': 2, 'title|titel': 'Lentil soup' } }],
    async (server) =>
      (await queryMariadb(server, "select ID from wp_posts where post_status = 'trash'")).join() === '2',
    'last',
  ),
];
