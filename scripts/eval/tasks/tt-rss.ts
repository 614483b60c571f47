import { holdsRows, queryMariadb } from '../apps/mariadb.ts';
import type { Values } from '../choose.ts';
import { CREATE, DELETE, fresh, listsExactly, mentions, QUERY, READ, seeded, type Task, UPDATE } from './task.ts';

const ARTICLE = '(article|headline|entry|item|post)';
const ARTICLES = '(articles|headlines|entries|items|posts)';
const FEED = '(feed|subscription)';
const TITLES = 'select title from ttrss_entries';
const [ADDRESS, TITLE, LABEL] = [`https://${fresh('cycling')}.example.org/rss`, fresh('Suppers '), fresh('Later ')];

function feed(id: number, title: string): Values {
  return { 'feed_ids?|ids?': id, 'feeds?|title|name': title };
}

function article(id: number, title: string): Values {
  return { 'ids?|article_ids?|headline_id': id, 'title|articles?|headline': title };
}

const FERRY = article(5, 'Ferry timetable changes');

export const ttRssTasks: Task[] = [
  seeded(
    "List a feed's articles",
    [
      { tool: `(list|search|get)(_feed)?_${ARTICLES}`, needs: { 'feed_ids?|id': 1 } },
      { tool: `(list|search|get)(_feed)?_${ARTICLES}`, needs: { 'feeds?|title|name': 'Allotment Diary' } },
      { tool: `${READ}_feed`, offers: feed(1, 'Allotment Diary') },
    ],
    async (server, result) =>
      listsExactly(result, await queryMariadb(server, `${TITLES} where id <= 2`), await queryMariadb(server, TITLES)),
  ),
  seeded(
    'Search articles',
    [{ tool: `(search|find|list)_${ARTICLES}|search(_feeds?)?`, needs: { [QUERY]: 'bicycle' } }],
    async (server, result) => listsExactly(result, ['New bicycle lanes open'], await queryMariadb(server, TITLES)),
  ),
  seeded(
    'Read an article',
    [{ tool: `${READ}_${ARTICLE}`, offers: article(4, 'Sourdough for beginners') }],
    (_server, result) => mentions(result, 'Feed the starter twice a day'),
  ),
  seeded(
    'Star an article',
    [
      {
        tool: `(toggle_)?(star|favou?rite)(red)?(_${ARTICLE}s?)?|(toggle|set|mark)_${ARTICLE}_(as_)?(star|starred|marked)`,
        offers: { ...FERRY, 'starred|star|marked|on': true },
      },
      { tool: `(${UPDATE}|mark)_${ARTICLE}`, needs: { 'starred|star|marked': true }, offers: FERRY },
    ],
    async (server) => (await queryMariadb(server, 'select ref_id from ttrss_user_entries where marked')).join() === '5',
  ),
  seeded(
    'Subscribe to a feed',
    [{ tool: `${CREATE}_${FEED}|subscribe(_to)?(_feed)?`, needs: { 'feed_url|url|feed|address': ADDRESS } }],
    (server) => holdsRows(server, 1, `ttrss_feeds where feed_url = '${ADDRESS}'`),
  ),
  seeded(
    'Rename a feed',
    [
      {
        tool: `(rename|${UPDATE})_${FEED}(_title)?`,
        needs: { 'new_title|new_name|title|name': TITLE },
        offers: feed(2, 'Weeknight Kitchen'),
      },
    ],
    (server) => holdsRows(server, 1, `ttrss_feeds where id = 2 and title = '${TITLE}' and feed_url like '%kitchen%'`),
  ),
  seeded('Create a label', [{ tool: `${CREATE}_label`, needs: { 'caption|name|label|title': LABEL } }], (server) =>
    holdsRows(server, 1, `ttrss_labels2 where caption = '${LABEL}'`),
  ),
  seeded(
    'Unsubscribe from a feed',
    [{ tool: `${DELETE}_${FEED}s?|unsubscribe(_from)?(_feeds?)?`, offers: feed(4, 'Daily Deals') }],
    async (server) =>
      (await holdsRows(server, 0, 'ttrss_feeds where id = 4')) && holdsRows(server, 3, 'ttrss_feeds where id < 4'),
    'last',
  ),
];
