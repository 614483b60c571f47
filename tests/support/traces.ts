import { draftsOf, proposalsOf } from '../../shared/draft/drafts.ts';
import { modelOf } from '../../shared/model/model.ts';
import { appAt } from '../../shared/recipe/app.ts';
import { exchangeOf } from '../../shared/trace/exchange.ts';
import { Secrets } from '../../shared/trace/secrets.ts';

/** Small traces, written as the explorer would have kept them. */

export const ORIGIN = 'https://app.test';
const place = (path, more = {}) => ({ url: ORIGIN + path, weight: 1, via: '', ...more });
const target = (name, role = 'button') => ({
  description: `the "${name}" ${role}`,
  locators: [{ by: 'role', role, name }],
  fingerprint: { tag: role, role, name },
});
const text = (body) => (typeof body === 'string' ? body : JSON.stringify(body));

/** Rows are given by their fields, of which the first is the key. */
export function list(rows, selector = 'tbody tr') {
  const fields = Object.keys(rows[0]).map((name) => ({ name, read: name === 'url' ? 'href' : 'text' }));
  const linked = rows.map((row) => (row.url ? { ...row, url: ORIGIN + row.url } : row));
  return {
    list: { rows: selector, key: fields[0].name, fields },
    rows: linked,
    count: rows.length,
    score: 8,
    title: '',
    hint: '',
  };
}

/** A read with its answer. With a body, it is a POST. */
export function fetched(path, answer, body = '') {
  const request = { method: body ? 'POST' : 'GET', url: ORIGIN + path, body: text(body), isRead: true };
  return { ...exchangeOf(request, { steps: [], values: {} }, new Secrets()), answer };
}

export function view(path, { opened = [], record, weight = 1, ...scan } = {}) {
  const blank = {
    title: '',
    heading: '',
    language: 'en',
    lists: [],
    namedLinks: [],
    navigation: [],
    filters: [],
    creators: [],
  };
  return {
    source: 'explored',
    place: place(path, { record, weight }),
    scan: { ...blank, ...scan },
    opened,
    steps: [],
    values: {},
  };
}

export function fill(label, value, facts = {}) {
  const field = {
    kind: 'text',
    label,
    name: '',
    hint: '',
    type: 'text',
    placeholder: '',
    value: '',
    limits: {},
    ...facts,
  };
  return { value, step: { do: 'fill', target: target(label, 'textbox') }, field, form: { title: '' } };
}

/** `sends` are requests such as `['POST /notes', body]`. */
export function click(label, ...sends) {
  return { sends, label, step: { do: 'click', target: target(label) }, control: { kind: 'button', hint: '' } };
}

/** The step, taken in the first row of the list. */
export function inRow({ list: rows, rows: all }, taken) {
  const keys = all.map((row) => row[rows.key]);
  const step = { ...taken.step, target: { ...taken.step.target, row: { list: rows, key: { param: '#row' } } } };
  return {
    ...taken,
    step,
    key: keys[0],
    row: { others: keys.slice(-1), hint: '' },
    before: { rows: keys },
    after: { rows: keys },
  };
}

/** A trace of the steps on the page at `path`. What they send is held. */
export function doing(path, given, { source = 'explored', ...more } = {}) {
  const values = {};
  const steps = [];
  for (const [index, { value, key, sends = [], ...taken }] of given.entries()) {
    if (key) values['#row'] = key;
    if (value !== undefined) values[`#${index}`] = value;
    steps.push({ ...taken, step: { ...taken.step, ...(value !== undefined && { value: { param: `#${index}` } }) } });
    steps[index].exchanges = sends.map(([line, body = '']) => {
      const [method, address] = line.split(' ');
      return exchangeOf(
        { method, url: method === 'STORAGE' ? address : ORIGIN + address, body: text(body), state: 'held' },
        { steps, values },
        new Secrets(),
      );
    });
  }
  return { source, place: place(path, more), opened: [], steps, values };
}

export const modelFrom = (...traces) => modelOf(appAt(traces[0].place.url), traces);
export const draftsFrom = (...traces) => draftsOf(proposalsOf(modelFrom(...traces), {}));
export const namesFrom = (...traces) =>
  draftsFrom(...traces)
    .map(({ recipe }) => recipe.name)
    .sort();
