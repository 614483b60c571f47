import { expect, onTestFinished, test, vi } from 'vitest';
import { serveSite } from '../support/site.ts';
import { draftNamed, LEARNING_MS, setUpLearner } from './harness.ts';
import { BACK, NAMES } from './list-app.ts';

vi.setConfig({ testTimeout: LEARNING_MS });
const { learn, call } = setUpLearner();

/** An app on one script. `answer` gives the page for a request that names an action, or nothing to go back to the list. */
async function serveHosts({ cell = (_id) => '', below = '', answer }) {
  const hosts = new Map(NAMES.map((name, index) => [String(index + 1), name]));
  const row = ([id, name]) =>
    `<tr><td><input type=checkbox name=ids value=${id}><td>${name}<td>Rack ${id}<td>${cell(id)}`;
  const site = await serveSite({
    '/hosts.php': ({ query, body }, response) => {
      const sent = new URLSearchParams(`${query}&${body}`);
      if (sent.has('action')) return answer(sent, hosts) ?? response.writeHead(303, { location: '/hosts.php' }).end();
      return `<!doctype html><main><h1>Hosts</h1><form method=post action=/hosts.php><table>
        <thead><tr><th><input type=checkbox><th>Name<th>Place<th></thead><tbody>${[...hosts].map(row).join('')}</table>${below}</form></main>`;
    },
  });
  onTestFinished(() => site.close());
  return { url: site.url('/hosts.php'), left: () => [...hosts.values()] };
}

const link = (id) => `<a href="/hosts.php?action=delete&id=${id}">Delete</a>`;
const question = (id, buttons = '<button>Continue</button>') => `<!doctype html><form method=post action=/hosts.php>
  <p>Are you sure that you want to delete this host?</p><input type=hidden name=action value=sure>
  <input type=hidden name=id value=${id}>${buttons} <a href=/hosts.php>Cancel</a></form>`;
const askFirst = (buttons?) => (sent, hosts) =>
  sent.get('action') === 'sure'
    ? void hosts.delete(sent.get('id'))
    : question(sent.get('id') ?? sent.get('ids'), buttons);

test.each([
  ['a link that asks on a page of its own', { cell: link, answer: askFirst() }],
  ['a link that acts at once', { cell: link, answer: (sent, hosts) => void hosts.delete(sent.get('id')) }],
  [
    'a dropdown of actions that asks on a page of its own',
    {
      below: '<select name=action><option value="">Choose<option value=delete>Delete</select><button>Go</button>',
      answer: askFirst(),
    },
  ],
  [
    'a form that a script sends, and whose question it puts into the page',
    {
      below: `<select name=action><option value="">Choose<option value=delete>Delete</select><button>Go</button><script>
        onsubmit = (event) => {
          event.preventDefault();
          fetch('/hosts.php', { method: 'POST', body: new URLSearchParams(new FormData(event.target)) })
            .then((answer) => answer.text()).then((html) => (document.body.innerHTML = html));
        }</script>`,
      answer: askFirst(),
    },
  ],
  [
    'a button for the ticked rows',
    {
      below: '<button name=action value=delete>Remove selected</button>',
      answer: (sent, hosts) => void hosts.delete(sent.get('ids')),
    },
  ],
])('one row is deleted by %s', async (_way, app) => {
  const { url, left } = await serveHosts(app);
  const learned = await learn({ url });
  expect([left(), draftNamed(learned, 'delete_host').ticked]).toEqual([NAMES, false]);
  expect(await call(learned, 'delete_host', { name: NAMES[1] })).toMatchObject({ success: true });
  expect(left()).toEqual([NAMES[0], NAMES[2]]);
});

test.each([
  ['has two buttons that say yes', askFirst('<button>Delete</button> <button name=graphs>Delete with graphs</button>')],
  [
    'is in words that Rote does not know',
    () => `<!doctype html><p>Oletko varma?<form method=post><button>Kyllä</button></form>`,
  ],
])('a question that %s is not answered, and the call is no success', async (_kind, answer) => {
  const { url, left } = await serveHosts({ cell: link, answer });
  const result = await call(await learn({ url }), 'delete_host', { name: NAMES[1] });
  expect([result, left()]).toMatchObject([{ success: false, category: 'outcome_unknown' }, NAMES]);
});

test('a question on the page that a finished action leads to is left alone', async () => {
  const deleted = [];
  const site = await serveSite({
    '/mails': `<!doctype html><main><h1>Mails</h1><table><thead><tr><th>Subject<th>Day<th></thead><tbody>${NAMES.map(
      (name, id) => `<tr><td>${name}<td>2026-03-1${id}<td><a href="/mails/${id}/remove">Delete</a>`,
    ).join('')}</table></main>`,
    '/next': `<p>Do you really want to delete it?</p><form method=post action=/mails/2/remove><button>Delete</button></form>${BACK}`,
    '*': ({ path }, response) => {
      if (path.endsWith('/remove')) deleted.push(path);
      response.writeHead(303, { location: '/next' }).end();
    },
  });
  onTestFinished(() => site.close());
  await call(await learn({ url: site.url('/mails') }), 'delete_mail', { subject: NAMES[1] });
  expect(deleted).toEqual(['/mails/1/remove']);
});
