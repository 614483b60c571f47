import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type { SiteRequest } from '../../../tests/support/site.ts';
import { form, framed } from './pages.ts';
import { type DeskRecord, PAGE_ROWS } from './records.ts';
import { Desk, type Envelope, good, type Handled, type Redirect, type Values } from './server.ts';

/** What the app calls a person's name and a list's rows, before and after it changes. */
const VERSIONS = [
  { name: 'name', rows: 'rows' },
  { name: 'full_name', rows: 'people' },
] as const;
type Version = (typeof VERSIONS)[number];

/** A desk whose tools can have direct routes. Its token changes with each write, and it can change its API. */
export class RoutedDesk extends Desk {
  private version: Version = VERSIONS[0];
  private token = randomUUID();

  get hasChanged(): boolean {
    return this.version !== VERSIONS[0];
  }

  change(): void {
    this.version = VERSIONS[1];
  }

  /** Cookies are shared among the ports of one host. */
  private get cookie(): string {
    return `xsrf-${new URL(this.site.origin).port}`;
  }

  protected override refusalOf(
    { method, headers }: SiteRequest,
    response: ServerResponse,
    values: Values,
    isWrite: boolean,
  ): number | undefined {
    const { fault } = this;
    if (fault?.kind === 'new token' && !fault.hasStruck && isWrite)
      [this.token, fault.hasStruck] = [randomUUID(), true];
    if (isWrite && (headers['x-xsrf-token'] ?? values.csrf) !== this.token) return 403;
    if (isWrite && 'amount' in values && !values[this.version.name]) return 422;
    if (isWrite) this.token = randomUUID();
    if (this.isScripted && (isWrite || method === 'GET'))
      response.setHeader('set-cookie', `${this.cookie}=${this.token}`);
    return undefined;
  }

  protected override answer(action: string, values: Values): Envelope {
    const { records, version } = this;
    const shown = ({ name, ...record }: DeskRecord): object => ({ ...record, [version.name]: name });
    if (action === 'delete') return super.answer(action, values);
    if (action === 'list') {
      const { rows, total } = records.page(Number(values.page));
      return good({ [version.rows]: rows.map(shown), total });
    }
    if (action !== 'get') return good(shown(records.add(values[version.name] ?? '', Number(values.amount))));
    const record = records.all.find(({ id }) => id === Number(values.id));
    return good(record ? shown(record) : null);
  }

  protected override render(action: string, values: Values, redirect: Redirect): Handled {
    const page = this.isScripted ? scripted(this.version, this.cookie) : super.render(action, values, redirect);
    if (typeof page !== 'string') return page;
    // A page that rewrites an amount, or shows a version that no answer holds, would get no route.
    const plain = page
      .replace('lang=de', 'lang=en')
      .replace(/ onblur="[^"]*"/, '')
      .replace(/<footer>.*<\/footer>/, '');
    if (this.isScripted) return plain;
    return plain
      .replace('name=name', `name=${this.version.name}`)
      .replaceAll('<button>', `<input type=hidden name=csrf value=${this.token}><button>`);
  }
}

/** Draws the same pages from JSON, and sends its cookie's token in a header. */
function scripted({ name, rows }: Version, cookie: string): string {
  return framed(`<div id=content>${form()}</div><div id=list></div><div id=toast></div><script>
    async function api(body) {
      const headers = { 'content-type': 'application/json' };
      if (/create|delete/.test(body.action)) headers['x-xsrf-token'] = /${cookie}=([\\w-]+)/.exec(document.cookie)[1];
      return (await fetch('/api', { method: 'POST', headers, body: JSON.stringify(body) })).json();
    }
    let page = 1;
    async function show(number) {
      const { data, msg } = await api({ action: 'list', page: number });
      if (!data) return void (toast.textContent = msg);
      page = Math.min(number, Math.ceil(data.total / ${PAGE_ROWS}));
      const lines = data.${rows}.map((each) => '<tr><td>' + each.team + '<td><a href="/person?id=' + each.id + '">' + each.${name}
        + '</a><td>' + each.manager + '<td><form><input type=hidden name=id value=' + each.id + '><button>Delete</button></form>');
      const first = (page - 1) * ${PAGE_ROWS};
      list.innerHTML = '<table><thead><tr><th>Team<th>Name<th>Manager<th><tbody>' + lines.join('') + '</table><p>' + (first + 1) + '–'
        + (first + lines.length) + ' of ' + data.total + '</p>' + (first + lines.length < data.total ? '<button onclick="show(page + 1)">Next</button>' : '');
    }
    const id = new URLSearchParams(location.search).get('id');
    if (!id) show(1);
    else {
      content.innerHTML = '';
      api({ action: 'get', id }).then(({ data }) => { if (data) content.innerHTML = '<h1>' + data.${name} + '</h1><dl><dt>Amount<dd>' + data.amount + '</dl>' });
    }
    onsubmit = async (event) => {
      event.preventDefault();
      const { id, name, amount } = Object.fromEntries(new FormData(event.target));
      const { msg } = await api(id ? { action: 'delete', id: Number(id) } : { action: 'create', ${name}: name, amount });
      toast.textContent = msg;
      if (!id) add.reset();
      show(page);
    };
  </script>`);
}
