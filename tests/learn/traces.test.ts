import { expect, onTestFinished, test } from 'vitest';
import { draftsOf, proposalsOf } from '../../shared/draft/drafts.ts';
import { modelOf } from '../../shared/model/model.ts';
import { serveSite } from '../support/site.ts';
import { LEARNING_MS, setUpLearner, tickedNames } from './harness.ts';

const learner = setUpLearner();
const SECRETS = { cookie: 'c00kie-VALUE-17', meta: 'm3ta-VALUE-28', stored: 'st0red-VALUE-39', link: 'l1nk-VALUE-40' };
const PAGE = `<html lang=ja><meta name=csrf-token content=${SECRETS.meta}><title>受付</title><main><h1>受付</h1>
  <input aria-label="件名"><button>追加</button><table><thead><tr><th>件名<th>期限</thead><tbody></tbody></table></main>
  <script>
    localStorage.authToken = '${SECRETS.stored}';
    const ask = (query, variables) => fetch('/gql?k=' + localStorage.authToken, { method: 'POST', body: JSON.stringify({ query, variables, extensions: { k: localStorage.authToken } }) }).then((answer) => answer.json());
    ask('{ tickets { id subject due } }').then(({ data }) => {
      document.querySelector('tbody').innerHTML = data.tickets.map(({ subject, due }) => '<tr><td>' + subject + '<td>' + due).join('');
    });
    document.querySelector('button').onclick = () =>
      ask('mutation ($subject: String, $x: String) { createTicket(subject: $subject, x: $x) { id } }', { subject: document.querySelector('input').value, x: document.querySelector('meta').content });
  </script>`;

test('an app in Japanese is named by its traffic, and its traces hold no secret and give the same drafts again', {
  timeout: LEARNING_MS,
}, async () => {
  const tickets = ['請求書の確認', '議事録を送る', '見積もり'].map((subject, id) => ({
    id,
    subject,
    due: `2026-03-0${id + 1}`,
    seen_by: SECRETS.cookie,
    url: `/t?nonce=${SECRETS.link}`,
  }));
  const site = await serveSite({
    'GET /': (_request, response) =>
      response
        .writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'set-cookie': `s=${SECRETS.cookie}; HttpOnly` })
        .end(PAGE),
    'POST /gql': () => ({ data: { tickets } }),
  });
  onTestFinished(() => site.close());
  const learned = await learner.learn({ url: site.url() });
  expect(tickedNames(learned)).toEqual(['create_ticket', 'list_tickets']);
  expect(learned.drafts.map(({ recipe }) => recipe.description)).toEqual([
    "Create a ticket. Returns the page's URL, and any id or message from the app.",
    'List tickets. Each row has subject, due.',
  ]);
  expect(learned.log.types).toMatchObject([{ name: 'ticket', id: 'id', gaps: ['search', 'get', 'update', 'delete'] }]);
  expect(site.requests.filter(({ body }) => body.includes('mutation'))).toEqual([]);

  const stored = JSON.stringify(learned.evidence);
  expect(stored).not.toContain('VALUE');
  for (const source of ['<cookie s>', '<meta tag csrf-token>', '<storage authToken>']) expect(stored).toContain(source);
  const { traces, replays } = JSON.parse(stored);
  expect(draftsOf(proposalsOf(modelOf(learned.app, traces), replays))).toEqual(learned.drafts);
});
