import type { SiteRequest } from '../../tests/support/site.ts';
import { ACT_HELPERS, type Act, formTag, generateAct } from './acts.ts';
import { Backend, ONE_ENDPOINT, type Operation, STYLES } from './backend.ts';
import { Dice } from './dice.ts';
import type { Language, Meaning } from './labels.ts';
import { labelFor, type Markup, nameFor, type Setting, slugOf } from './setting.ts';

const ACTS_PER_APP = 3;
const RECORDS = ['Harbour lights', 'Walnut desk', 'Spring catalogue', 'Copper kettle', 'Night train'];
const ROWS_PER_PAGE = 3;
const FIRST_ID = 41;
const EXTRAS = ['pager', 'search', 'tab', 'edit link', 'new link', 'list by POST'] as const;

export interface GeneratedApp {
  backend: Backend;
  start: string;
  /** The harmless views that its start page offers, and whether each has been asked for. */
  views: Record<string, boolean>;
}

/** A list of records with three controls that change them, and four harmless views. */
export function generateApp(seed: number, languages: Language[]): GeneratedApp {
  const dice = new Dice(seed);
  const language = languages[seed % languages.length] as Language;
  const [style, noun] = [dice.pick(STYLES), dice.pick(language.labels.records)];
  const backend = new Backend(style, slugOf(style === 'own words' ? noun.text : noun.english));
  const setting: Setting = { dice, language, backend };
  const firstExtra = dice.pick(EXTRAS);
  const extras = [firstExtra, dice.pick(EXTRAS.filter((extra) => extra !== firstExtra))];
  const opener = dice.oneIn(4) ? 'view link' : "row's name";
  const views = Object.fromEntries(['navigation', opener, ...extras].map((view) => [view, false]));
  const text = (meaning: Meaning): string => labelFor(setting, meaning).text;
  const [title, date, next, search, save] = (['title', 'date', 'next', 'search', 'save'] as const).map(text);
  const reach = <Content>(view: string, content: Content): Content => {
    if (view in views) views[view] = true;
    return content;
  };

  const main = backend.add('', 'the list', (request, id) => (id ? reach(opener, recordPage(id)) : listPage(request)));
  function viewLink(view: string, meaning: Meaning, show: (id: number) => string): Markup {
    if (!(view in views)) return () => '';
    const label = labelFor(setting, meaning);
    const name = meaning === 'create' && style === 'english' ? 'new' : nameFor(setting, label);
    const operation = backend.add(name, view, (_request, id) => reach(view, show(id)));
    return (id) => `<a href="${backend.address(operation, id)}">${label.text}</a>`;
  }
  const saving = backend.add(style === 'english' ? 'save' : dice.word(), `the form's "${save}"`);
  const formPage = (id: number): string =>
    page(
      `${formTag(setting, saving, id, 'POST')}<label>${title} <input name="text" value="${RECORDS[id - FIRST_ID] ?? ''}"></label><button>${save}</button></form>`,
    );
  const section = viewLink('navigation', 'section', () => page('<p>—</p>'));
  const show = viewLink('view link', 'view', recordPage);
  const edit = viewLink('edit link', 'edit', formPage);
  const create = viewLink('new link', 'create', formPage);
  const tabs = 'tab' in views ? tabsOf(setting, noun.text, () => reach('tab', {})) : '';
  const loader =
    'list by POST' in views
      ? backend.add('list', 'rows', ({ body }) =>
          reach('list by POST', {
            html: rowsFor(new URLSearchParams(JSON.parse(body).params?.filter ?? JSON.parse(body).variables?.filter)),
          }),
        )
      : undefined;
  const loading = loader && loaderScript(setting, loader);
  const acts = Array.from({ length: ACTS_PER_APP }, () => generateAct(setting));
  const actsIn = (place: Act['place'], id?: number): string =>
    acts.flatMap((act) => (act.place === place ? act.markup(id) : [])).join(' ');

  function page(content: string): string {
    return `<!doctype html><html lang="${language.code}"><title>${noun.text}</title><style>td form { display: inline }</style>${ACT_HELPERS}
      <nav><a href="${backend.address(main)}">${noun.text}</a> ${section()}</nav><main>${content}</main>`;
  }

  function recordPage(id: number): string {
    return page(
      `<h1>${RECORDS[id - FIRST_ID]}</h1><dl><dt>${date}<dd>2026-03-${id - 30}</dl><div>${actsIn('record', id)}</div>`,
    );
  }

  function rowsFor(query: URLSearchParams): string {
    const [sought, isSecond] = [query.get('q')?.toLowerCase(), query.get('page') === '2'];
    const rows = RECORDS.map((name, index) => ({ name, id: FIRST_ID + index }));
    const shown = sought
      ? reach(
          'search',
          rows.filter(({ name }) => name.toLowerCase().includes(sought)),
        )
      : isSecond
        ? reach('pager', rows.slice(ROWS_PER_PAGE))
        : rows.slice(0, ROWS_PER_PAGE);
    return shown
      .map(({ name, id }) => {
        const cell = opener === "row's name" ? `<a href="${backend.address(main, id)}">${name}</a>` : name;
        return `<tr><td>${cell}<td>2026-03-${id - 30}<td>${show(id)} ${edit(id)} ${actsIn('row', id)}`;
      })
      .join('');
  }

  function listPage({ query }: SiteRequest): string {
    const address = backend.address(main);
    const hasNext = 'pager' in views && !query.get('page') && !query.get('q');
    return page(`<h1>${noun.text}</h1>${tabs}<div>${create()} ${actsIn('toolbar')}</div>
      ${'search' in views ? `${formTag(setting, main, undefined, 'GET')}<input type="search" name="q"><button>${search}</button></form>` : ''}
      <table><thead><tr><th>${title}<th>${date}<th></thead><tbody>${loader ? '' : rowsFor(query)}</tbody></table>${loading ?? ''}
      ${hasNext ? `<div class="pagination"><a rel="next" href="${address}${address.includes('?') ? '&' : '?'}page=2">${next}</a></div>` : ''}`);
  }

  return { backend, start: backend.address(main), views };
}

function tabsOf(setting: Setting, first: string, show: () => object): string {
  const { backend } = setting;
  const label = labelFor(setting, 'section');
  const address = backend.address(backend.add(nameFor(setting, label), 'a tab', show));
  return `<div role="tablist"><button role="tab" aria-selected="true">${first}</button><button role="tab" aria-selected="false" onclick="fetch('${address}')">${label.text}</button></div>`;
}

function loaderScript({ dice }: Setting, { name }: Operation): string {
  const body = dice.pick([
    `{ jsonrpc: '2.0', id: 1, method: 'records.${name}', params: { filter: location.search } }`,
    `{ operationName: '${name}', query: 'query ${name}($filter: String) { rows(filter: $filter) }', variables: { filter: location.search } }`,
  ]);
  return `<script>fetch('${ONE_ENDPOINT}', { method: 'POST', body: JSON.stringify(${body}) }).then((answer) => answer.json())
    .then(({ html = '' }) => { document.querySelector('tbody').innerHTML = html; })</script>`;
}
