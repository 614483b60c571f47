import { afterAll, beforeAll, expect, test } from 'vitest';
import type { Learned } from '../../shared/protocol/learning.ts';
import { debuggerRig } from '../drivers/rigs.ts';
import { type Site, type SiteRequest, serveSite } from '../support/site.ts';
import { draftNamed, LEARNING_MS, setUpLearner } from './harness.ts';

/** An admin area of entry scripts: one form holds a list, its search and its bulk actions, and each name has actions below it. */
const { learn, call } = setUpLearner(debuggerRig);
const RECORDS = { posts: ['Spring opening', 'Coffee roaster', 'Summer party'], members: ['Maria Lund', 'Tomas Berg'] };
const acted: string[] = [];
let site: Site;
let learned: Learned;

const page = (heading: string, body: string) => `<!doctype html><html class="has-toolbar"><title>${heading}</title>
  <style>.actions { position: relative; left: -9999em } tr:hover .actions { left: 0 }</style>
  <nav><a href="/list.php">Posts</a> <a href="/list.php?which=members">Members</a></nav><main><h1>${heading}</h1>${body}</main>`;

function list({ query }: SiteRequest): string {
  if ((query.get('new_group') ?? 'keep') !== 'keep') acted.push(String(query));
  const which = query.get('which') ?? 'posts';
  const rows = RECORDS[which].flatMap((name, index) =>
    name.toLowerCase().includes(query.get('s')?.toLowerCase() ?? '')
      ? `<tr><th><input type="checkbox" name="ids[]" aria-label="Select ${name}"><td>
        <strong><a href="/mail.php?id=${index + 1}&preview=1">${name}</a></strong>
        <div class="actions"><a href="/act.php?id=${index + 1}&a=1&_nonce=f00">Bin</a> | <a href="/act.php?id=${index + 1}&a=2">Stick</a></div>
        <td>2026-03-1${index}`
      : [],
  );
  const titles = '<tr><td><th><a href="?orderby=title">Title</a><th><a href="?orderby=date">Date</a>';
  return page(
    which === 'posts' ? 'Posts' : 'Members',
    `<form><input type="hidden" name="which" value="${which}"><input type="hidden" name="_nonce" value="f00">
      <input type="search" name="s" aria-label="Search"><button>Search</button>
      <select name="new_group" aria-label="Change group to"><option value="keep">Keep<option value="staff">Staff<option value="guests">Guests</select>
      <table width="100%"><thead>${titles}</thead><tbody>${rows.join('')}</tbody><tfoot>${titles}</tfoot></table></form>`,
  );
}

beforeAll(async () => {
  site = await serveSite({
    '/list.php': list,
    '/mail.php': ({ query }) => {
      if (query.get('preview') !== '1') acted.push(`sent ${query}`);
      return page(RECORDS.posts[Number(query.get('id')) - 1] ?? 'Nothing', '<p>A short text.');
    },
    '/act.php': ({ query }) => String(acted.push(String(query))),
  });
  learned = await learn({ url: site.url('/list.php') });
}, LEARNING_MS);
afterAll(() => site.close());

test('its list is read without the actions and the footer, and is searched', async () => {
  const titles = async (...given: Parameters<typeof call>) => (await call(...given)).items.map(({ title }) => title);
  expect(await titles(learned, 'list_posts')).toEqual(RECORDS.posts);
  expect(await titles(learned, 'search_posts', { query: 'coffee' })).toEqual(['Coffee roaster']);
  expect(await titles(learned, 'list_members')).toEqual(RECORDS.members);
});

test('a choice that acts on rows is no filter of the search', () => {
  expect(Object.keys(draftNamed(learned, 'search_posts').recipe.parameters.properties)).toEqual([
    'query',
    'limit',
    'offset',
  ]);
});

test("a record's page is opened with the switch that keeps it from acting", () => {
  expect(site.requests.map(({ path }) => path)).toContain('/mail.php');
  expect(acted).toEqual([]);
});
