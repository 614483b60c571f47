import { expect, onTestFinished, test } from 'vitest';
import { serveSite } from '../support/site.ts';
import { LEARNING_MS, setUpLearner, tickedNames } from './harness.ts';

const { learn, call } = setUpLearner();
const TYPES = ['orders', 'customers', 'products', 'invoices', 'suppliers', 'projects', 'tickets'];
const ROUTED = TYPES.slice(0, -1);
const rowsOf = (type) => ['North', 'South', 'East'].map((name, id) => ({ name: `${name} ${type}`, [type]: id + 7 }));
const NAVIGATION = `<nav>${TYPES.map((type) => `<a href=/app/${type}>${type}</a>`).join(' ')}</nav>`;

/** It changes its bar at once, leaves the old suppliers' rows up for a while, and has a button that acts late by a GET. */
const APP = `<!doctype html><title>Office</title>${NAVIGATION}<div id=bar></div><main></main><script>
  const main = document.querySelector('main');
  async function draw() {
    const type = location.pathname.split('/').pop();
    bar.innerHTML = '<button>Print ' + type + '</button>';
    if (!${JSON.stringify(ROUTED)}.includes(type)) return void (main.innerHTML = 'Not found');
    if (type === 'suppliers' && main.innerHTML) await new Promise((resolve) => setTimeout(resolve, 2500));
    const rows = await (await fetch('/api/' + type)).json();
    main.innerHTML = '<h1>' + type + '</h1><table><thead><tr><th>Name<th>Count of ' + type + '<tbody>' +
      rows.map((row) => '<tr><td>' + row.name + '<td>' + row[type]).join('') + '</table>' +
      (type === 'orders' ? '<button onclick="setTimeout(() => fetch(\\'/api/zorp\\'), 1200)">Zorp</button>' : '');
  }
  history.replaceState({ entry: 0 }, '');
  onpopstate = draw;
  draw();
</script>`;

test(
  'a single-page app is explored by its router, and a page that this does not show is loaded',
  async () => {
    const site = await serveSite({
      ...Object.fromEntries(ROUTED.map((type) => [`/app/${type}`, APP])),
      ...Object.fromEntries(ROUTED.map((type) => [`/api/${type}`, rowsOf(type)])),
      '/app/tickets': `${NAVIGATION}<main><h1>Tickets</h1><table><thead><tr><th>Name<th>Count of tickets<tbody>
        ${rowsOf('tickets')
          .map(({ name, tickets }) => `<tr><td>${name}<td>${tickets}`)
          .join('')}</table></main>`,
      '/api/zorp': {},
    });
    onTestFinished(() => site.close());
    const learned = await learn({ url: site.url('/app/orders') });
    const paths = site.requests.map(({ path }) => path);
    const firstOpened = (type) => paths.find((path) => path.endsWith(`/${type}`));
    expect(ROUTED.map(firstOpened).filter((path) => path.startsWith('/api/'))).not.toEqual([]);
    expect(paths).not.toContain('/api/zorp');
    expect(tickedNames(learned)).toEqual(TYPES.map((type) => `list_${type}`).sort());
    for (const type of ['suppliers', 'projects', 'tickets']) {
      expect((await call(learned, `list_${type}`)).items[1]).toEqual({
        name: `South ${type}`,
        [`count_of_${type}`]: '8',
      });
    }
  },
  LEARNING_MS,
);
