import { expect, onTestFinished, test } from 'vitest';
import { serveSite } from '../support/site.ts';
import { draftNamed, LEARNING_MS, setUpLearner } from './harness.ts';

const learner = setUpLearner();
const RECORDS = { locker: ['North-1', 'North-2', 'South-1'], badge: ['Visitor-A', 'Visitor-B'] };

function page(body: string) {
  return `<!doctype html><title>Front desk</title><nav><a href=main.php>Start</a>
    <a href="edit.php?table=locker">Add locker</a> <a href="edit.php?table=badge">Add badge</a></nav>${body}`;
}

/** Its first row is a caption, and its last header spans the buttons. */
function table(kind: string, search: string) {
  const rows = RECORDS[kind]
    .filter((code) => code.includes(search))
    .map(
      (code) => `<tr><td>${code}<td>2026-03-1${code.length}<td><a href="edit.php?table=${kind}&edit=${code}">edit</a>
      <td><form method=post action=delete.php><input type=hidden name=${kind} value=${code}><button>del</button></form>`,
    );
  return `<table id=${kind}s width=100%><thead><tr><th colspan=4>:: ${kind}s</thead>
    <thead><tr><th>Code<th>Issued<th colspan=5></thead><tbody>${rows.join('')}</table>`;
}

test('an app of a few scripts, with two tables in a place that the query names', { timeout: LEARNING_MS }, async () => {
  const site = await serveSite({
    '/list-all.php': ({ body }) => {
      const search = new URLSearchParams(body).get('search') ?? '';
      return page(`<form method=post><input name=search></form>${table('locker', search)}${table('badge', search)}`);
    },
    '/main.php': page(`<table width=100%><tr><td><a href="list-all.php?site=oslo">Overview</a><td>All that is lent.
      <tr><td><a href="edit.php?table=badge">Add badge</a><td>For a visitor.<tr><td><a href=logout.php>Logout</a><td>Leave.</table>`),
    'GET /edit.php': ({ query }) =>
      page(`<form method=post><label>Holder <input name=holder value=${query.has('edit') ? 'Ada' : ''} ></label>
        <label>Note <input name=note></label><button>Save</button></form>`),
    '*': (_request, response) => response.writeHead(303, { location: '/list-all.php?site=oslo' }).end(),
  });
  onTestFinished(() => site.close());
  const written = () =>
    site
      .writes()
      .filter(({ path }) => path !== '/list-all.php')
      .map(({ path, query, body }) => `${path}?${query} ${body}`);

  const learned = await learner.learn({ url: site.url('/list-all.php?site=oslo') });
  expect(written()).toEqual([]);
  expect(learned.drafts.map(({ recipe }) => recipe.name).sort()).toEqual([
    'create_badge',
    'create_locker',
    'delete_badge',
    'delete_locker',
    'get_badge',
    'get_locker',
    'list_badges',
    'list_lockers',
    'search_lockers',
    'update_badge',
    'update_locker',
  ]);
  expect(draftNamed(learned, 'list_badges').recipe.parameters.properties.site).toMatchObject({ default: 'oslo' });
  expect(await learner.call(learned, 'search_lockers', { query: 'South' })).toMatchObject({
    items: [{ code: 'South-1', issued: '2026-03-17' }],
  });
  await learner.call(learned, 'update_badge', { id: 'Visitor-B', note: 'Lost' });
  await learner.call(learned, 'delete_locker', { code: 'North-2' });
  expect(written()).toEqual([
    '/edit.php?table=badge&edit=Visitor-B holder=Ada&note=Lost',
    '/delete.php? locker=North-2',
  ]);
});
