import { expect, onTestFinished, test, vi } from 'vitest';
import { MemoryAuthority } from '../support/authority.ts';
import { serveSite } from '../support/site.ts';
import { draftNamed, LEARNING_MS, setUpLearner } from './harness.ts';
import { NAMES } from './list-app.ts';

vi.setConfig({ testTimeout: LEARNING_MS });
const { learn, call } = setUpLearner();

const EXPENSES = `<!doctype html><html lang=de><header><span>ada</span> <a href=/logout>Abmelden</a></header>
  <main><h1>Expenses</h1><table><thead><tr><th>Name<th>Amount</thead><tbody></tbody></table>
  <form><label>Name <input name=title required></label>
    <label>Amount <input name=amount placeholder="0,00"></label>
    <label>Due <input name=due placeholder="TT.MM.JJJJ"></label><button>Add expense</button></form></main>
  <script>
    const api = async (body) => (await fetch('/api', { method: 'POST', body: JSON.stringify(body) })).json();
    const [form] = document.forms, values = () => Object.fromEntries(new FormData(form));
    async function draw() {
      const { data } = await api({ op: 'list' });
      document.querySelector('tbody').innerHTML = data.map(({ title, amount }) => '<tr><td>' + title + '<td>' + amount).join('');
    }
    form.oninput = () => api({ op: 'autosave', ...values() });
    form.onsubmit = async (event) => { event.preventDefault(); await api({ op: 'create', ...values() }); form.reset(); draw() };
    setInterval(() => api({ op: 'heartbeat' }), 700);
    draw();
  </script>`;

test('an app on one address is learned with its operation, its formats and its account', async () => {
  const expenses = NAMES.map((title) => ({ title, amount: '1,00' }));
  const site = await serveSite({
    '/': EXPENSES,
    '/api': ({ body }) => {
      const { op, ...values } = JSON.parse(body);
      if (op === 'create' && values.title === 'Yacht') return { code: 17, msg: 'Zu teuer', data: null };
      if (op === 'create') expenses.push(values);
      return { code: 0, msg: '', data: op === 'list' ? expenses : null };
    },
  });
  onTestFinished(site.close);
  const authority = new MemoryAuthority();
  const learned = await learn({ url: site.url() }, authority);
  const { outcome } = draftNamed(learned, 'create_expense').recipe;
  expect(outcome).toMatchObject([{ check: 'request', operation: 'create' }]);
  expect(authority.known.map(Object.values)).toEqual([['ada']]);

  const given = { amount: '12.50', due: '2027-03-04' };
  expect(await call(learned, 'create_expense', { title: 'Tea', ...given })).toMatchObject({ success: true });
  expect(await call(learned, 'create_expense', { title: 'Yacht', ...given })).toMatchObject({ reason: 'rejected' });
  expect(expenses.slice(NAMES.length)).toEqual([{ title: 'Tea', amount: '12,50', due: '04.03.2027' }]);
});
