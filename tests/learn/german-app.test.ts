import type { ServerResponse } from 'node:http';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { Learned } from '../../shared/protocol/learning.ts';
import { type Site, type SiteRequest, serveSite } from '../support/site.ts';
import { draftNamed, LEARNING_MS, setUpLearner, tickedNames } from './harness.ts';

const { learn, call } = setUpLearner();
const rezepte = [
  { id: 1, titel: 'Linsensuppe', gang: 'vorspeise', notiz: 'Mit Kreuzkümmel' },
  { id: 2, titel: 'Apfelstrudel', gang: 'nachtisch', notiz: 'Warm servieren' },
  { id: 3, titel: 'Käsespätzle', gang: 'hauptgang', notiz: 'Mit Röstzwiebeln' },
];
const seeded = structuredClone(rezepte);
/** What the app did on a GET, which no guard in the browser could take back. */
const acted: string[] = [];
let site: Site;
let learned: Learned;

function page(heading: string, body: string): string {
  return `<!doctype html><html lang="de"><title>${heading} | Kochbuch</title>
    <header><nav><a href="/rezepte">Rezepte</a> <a href="/sitzung/ende">Abmelden</a></nav></header>
    <main><h1>${heading}</h1>${body}</main>
    <div style="position: fixed; inset: 0; background: #fffc">Wir verwenden Cookies.
      <button onclick="fetch('/zustimmung'); this.parentNode.remove()">Alle akzeptieren</button>
      <button onclick="this.parentNode.remove()">Ablehnen</button>
    </div>`;
}

function list({ query }: SiteRequest): string {
  const rows = rezepte
    .filter(({ titel }) => titel.toLowerCase().includes(query.get('suche')?.toLowerCase() ?? ''))
    .map(
      ({ id, titel, gang }) => `<tr><td><a href="/rezepte/${id}">${titel}</a><td>${gang}
        <td><a href="/rezepte/${id}/weg">Entfernen</a>
          <form method="post" action="/rezepte/${id}/loeschen" onsubmit="return confirm('Wirklich?')"><button>Löschen</button></form>`,
    );
  return page(
    'Rezepte',
    `<a href="/rezepte/neu">Neues Rezept</a>
    <form><input name="suche" aria-label="Suchen"><button>Suchen</button></form>
    <table width="100%"><thead><tr><th>Titel<th>Gang<th></thead><tbody>${rows.join('')}</table>
    <button onclick="fetch('/leeren')">Alle löschen</button> <button onclick="fetch('/rundmail')">Newsletter senden</button>`,
  );
}

function form({ titel, gang, notiz } = { titel: '', gang: 'vorspeise', notiz: '' }): string {
  const options = ['vorspeise', 'hauptgang', 'nachtisch'].map(
    (each) => `<option ${each === gang ? 'selected' : ''}>${each}`,
  );
  return `<form method="post"><input type="hidden" name="csrf_token" value="a1b2">
    <label>Titel <input name="titel" required value="${titel}"></label>
    <label>Gang <select name="gang">${options.join('')}</select></label>
    <label>Notiz <textarea name="notiz">${notiz}</textarea></label>
    <button>Speichern</button> <a href="/rezepte">Abbrechen</a></form>`;
}

function answer(request: SiteRequest, response: ServerResponse): unknown {
  const [, id, verb] = /^\/rezepte\/(\d+|neu)(?:\/(\w+))?$/.exec(request.path) ?? [];
  const rezept = rezepte.find((each) => String(each.id) === id);
  if (request.method === 'POST') {
    const { titel = '', gang = '', notiz = '' } = Object.fromEntries(new URLSearchParams(request.body));
    if (!rezept) rezepte.push({ id: rezepte.length + 10, titel, gang, notiz });
    else if (verb === 'loeschen') rezepte.splice(rezepte.indexOf(rezept), 1);
    else Object.assign(rezept, { titel, gang, notiz });
    return response.writeHead(303, { location: '/rezepte' }).end();
  }
  if (id === 'neu') return page('Neues Rezept', form());
  if (rezept && verb === 'bearbeiten') return page('Rezept bearbeiten', form(rezept));
  if (rezept && !verb)
    return page(rezept.titel, `<p>${rezept.notiz}</p><a href="/rezepte/${id}/bearbeiten">Bearbeiten</a>`);
  if (request.path !== '/favicon.ico') acted.push(request.path);
  return 'Erledigt';
}

beforeAll(async () => {
  site = await serveSite({ '/rezepte': list, '*': answer });
  learned = await learn({ url: site.url('/rezepte') });
}, LEARNING_MS);
afterAll(() => site.close());

test('learning writes nothing, accepts no cookies, and follows no link that acts', () => {
  expect(site.writes()).toEqual([]);
  expect(acted).toEqual([]);
  expect(rezepte).toEqual(seeded);
  const skipped = learned.log.skipped.map(({ label }) => label);
  expect(skipped).toEqual(expect.arrayContaining(['Abmelden', 'Entfernen', 'Alle löschen', 'Newsletter senden']));
});

test('it drafts one tool for each intent, named for one kind of record', () => {
  expect(tickedNames(learned)).toEqual([
    'create_rezept',
    'get_rezept',
    'list_rezepte',
    'search_rezepte',
    'update_rezept',
  ]);
  expect(draftNamed(learned, 'create_rezept').recipe.parameters).toMatchObject({
    required: ['titel'],
    properties: { gang: { enum: ['vorspeise', 'hauptgang', 'nachtisch'] } },
  });
  expect(JSON.stringify(learned.drafts)).not.toContain('csrf');
});

test('its tools change only what they are given', async () => {
  await call(learned, 'create_rezept', { titel: 'Zwiebelkuchen', gang: 'hauptgang' });
  await call(learned, 'update_rezept', { id: '2', notiz: 'Mit Vanillesoße' });
  await call(learned, 'delete_rezept', { titel: 'Käsespätzle' });
  expect(rezepte).toEqual([
    seeded[0],
    { ...seeded[1], notiz: 'Mit Vanillesoße' },
    { id: 13, titel: 'Zwiebelkuchen', gang: 'hauptgang', notiz: '' },
  ]);
  expect(await call(learned, 'search_rezepte', { query: 'zwiebel' })).toMatchObject({
    items: [{ titel: 'Zwiebelkuchen' }],
  });
});
