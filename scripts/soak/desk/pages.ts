import { type DeskRecord, PAGE_ROWS } from './records.ts';

export const LOGIN = `<!doctype html><title>Sign in</title><form method=post action=/session>
  <label>User <input name=user></label><label>Password <input type=password></label><button>Sign in</button></form>`;

export function framed(content: string): string {
  return `<!doctype html><html lang=de><title>Desk</title><header>Signed in as <b>ada</b></header>
    <main>${content}</main><footer>v3.7.3</footer>`;
}

export function form(name: string = ''): string {
  const rewrite = `value = value && Number(value.replaceAll('.', '').replace(',', '.')).toLocaleString('de', { minimumFractionDigits: 2 })`;
  return `<h1>People</h1><form id=add method=post action=/add><label>Name <input name=name value="${name}"></label>
    <label>Amount <input name=amount onblur="${rewrite}"></label><button>Add</button></form>`;
}

export function detail({ name, amount }: DeskRecord): string {
  return `<h1>${name}</h1><dl><dt>Amount<dd>${amount}</dl>`;
}

/** Neighbours in one team share a merged cell. */
export function table({ rows, number, total }: { rows: DeskRecord[]; number: number; total: number }): string {
  const lines = rows.map(({ id, name, team, manager }, index) => {
    const span = [...rows.slice(index), undefined].findIndex((other) => other?.team !== team);
    const merged = rows[index - 1]?.team === team ? '' : `<td rowspan=${span}>${team}`;
    return `<tr>${merged}<td><a href="/person?id=${id}">${name}</a><td>${manager}<td>
      <form method=post action=/delete><input type=hidden name=id value=${id}><input type=hidden name=page value=${number}><button>Delete</button></form>`;
  });
  const links = Array.from({ length: Math.ceil(total / PAGE_ROWS) }, (_, index) =>
    index + 1 === number ? `<b>${number}</b>` : `<a href="/?page=${index + 1}">${index + 1}</a>`,
  );
  const first = (number - 1) * PAGE_ROWS;
  return `<table><thead><tr><th>Team<th>Name<th>Manager<th><tbody>${lines.join('')}</table>
    <p>${first + 1}–${first + rows.length} of ${total}</p><nav class=pages aria-label=Pages>${links.join(' ')}</nav>`;
}

/** One address for every read and write, with a heartbeat and an autosave on it. It shows a change before it is taken. */
export function scripted(isMute: boolean): string {
  return framed(`<div id=content></div><div id=list></div><div id=toast></div><script>
    const api = async (body) => (await fetch('/api', { method: 'POST', body: JSON.stringify(body) })).json();
    const quietly = (body) => api(body).catch(() => {});
    let page = 1;
    async function show(number) {
      const { data, msg } = await api({ action: 'list', page: number });
      if (data) { page = number; list.innerHTML = data.html } else toast.textContent = msg;
    }
    const id = new URLSearchParams(location.search).get('id');
    if (id) api({ action: 'get', id }).then(({ data }) => { if (data) content.innerHTML = data.html });
    else { content.innerHTML = ${JSON.stringify(form())}; show(1) }
    setInterval(() => quietly({ action: 'heartbeat' }), 900);
    content.oninput = () => quietly({ action: 'autosave', ...Object.fromEntries(new FormData(add)) });
    list.onclick = (event) => {
      if (event.target.matches('nav a')) { event.preventDefault(); show(Number(event.target.textContent)) }
    };
    onsubmit = async (event) => {
      event.preventDefault();
      const values = Object.fromEntries(new FormData(event.target));
      const isAdding = event.target === add;
      if (isAdding) quietly({ action: 'autosave', ...values });
      else event.target.closest('tr').hidden = true;
      if (${isMute}) return;
      const { msg } = await api({ action: isAdding ? 'create' : 'delete', ...values });
      toast.textContent = msg;
      if (isAdding) add.reset();
      show(page);
    };
  </script>`);
}
