import { escaped, serveSite } from '../support/site.ts';

const HEAD = `<!doctype html><title>Tracker</title><nav><a href=/issues>Issues</a> <a href=/wiki>Wiki</a> <a href=/account>Account</a></nav>`;
const LABELS = ['bug', 'idea', 'question'];

/** Its label is saved as it is chosen, and the page then loads again a moment later. */
const ISSUE_SCRIPT = `<script>
  const post = (path, values) => fetch(location.pathname + path, { method: 'POST', body: new URLSearchParams(values) });
  label.onchange = () => post('/label', { label: label.selectedIndex }).then(() => setTimeout(() => location.reload(), 20));
  mark.onclick = async () => {
    await post('/' + mark.textContent.toLowerCase(), {});
    mark.textContent = mark.textContent === 'Bookmark' ? 'Unbookmark' : 'Bookmark';
  };
  setInterval(() => fetch('/heartbeat', { method: 'POST' }), 1500);
</script>`;

/** An issue tracker with a wiki, whose pages are named in their addresses. */
export async function serveTracker() {
  const issues = ['Cart is slow', 'Logo is blurred', 'Search misses accents', 'Mail comes twice'].map(
    (title, index) => ({
      id: index + 1,
      title,
      body: `Seen by desk ${index + 1}`,
      priority: 'Low',
      label: '',
      isBookmarked: false,
      comments: [] as string[],
    }),
  );
  const pages = { kettle: 'Descale it monthly', printer: 'Tray two jams', window: 'Opens inwards' };
  const titleOf = (slug: string) => slug.replace(/./, (first) => first.toUpperCase());

  const list = (sought: string) => `${HEAD}<main><h1>Issues</h1><a href=/issues/new>New issue</a>
    <form><input type=search name=q aria-label="Search issues"></form>
    <table><thead><tr><th>Title<th>Opened</thead><tbody>${issues
      .filter(({ title }) => title.toLowerCase().includes(sought.toLowerCase()))
      .map(
        ({ id, title }) =>
          `<tr><td><a href=/issues/${id}>${escaped(title)}</a><td><time datetime=2026-03-0${id}T09:30:00Z>last month</time>`,
      )
      .join(
        '',
      )}</table><a href=/export.csv>Export</a> <button onclick="window.open('/issues/new')">Quick issue</button></main>`;

  const issuePage = ({ id, title, body, label, isBookmarked, comments }) => `${HEAD}<main><h1>${escaped(title)}</h1>
    <dl><dt>Report<dd>${escaped(body)}<dt>Views<dd><span title="1,23${id}">1.2k</span></dl>
    <table><thead><tr><th>Step<th>Result</thead><tbody><tr><td>Open ${id}<td>Fine<tr><td>Save ${id}<td>Broken<tr><td>Quit ${id}<td>Slow</table>
    <label>Label <select id=label>${['None', ...LABELS].map((each) => `<option ${each === label ? 'selected' : ''}>${each}`).join('')}</select></label>
    <button id=mark>${isBookmarked ? 'Unbookmark' : 'Bookmark'}</button>${comments.map((each) => `<p>${escaped(each)}`).join('')}
    <form method=post action=/issues/${id}/comments><label>Comment <textarea name=comment></textarea></label><button>Comment</button></form></main>${ISSUE_SCRIPT}`;

  const site = await serveSite({
    '/': (_request, response) => response.writeHead(302, { location: '/issues' }).end(),
    '/heartbeat': {},
    'GET /issues': ({ query }) => list(query.get('q') ?? ''),
    '/issues/new': `${HEAD}<main><h1>New issue</h1><form method=post action=/issues><label>Title <input name=title required></label>
      <label>Report <textarea name=body></textarea></label><label>Priority <select name=priority><option>Low<option>High<option>Urgent</select></label>
      <button>Create issue</button></form></main>`,
    '/wiki': `${HEAD}<main><h1>Wiki</h1><ul>${Object.keys(pages)
      .map((slug) => `<li><a href=/wiki/${slug}>${titleOf(slug)}</a>`)
      .join('')}</ul></main>`,
    '/account': `${HEAD}<main><h1>Account</h1><form method=post action=/account/key><label>Card number <input name=card_number value=4111111111111111 style="width:300px;font-size:30px"></label>
      <label>Nickname <input name=nickname value=Ada style="width:300px;font-size:30px"></label><button>Save</button></form></main>`,
    '/export.csv'(_request, response) {
      response.writeHead(200, {
        'content-type': 'text/csv',
        'content-disposition': 'attachment; filename="../../issues.csv"',
      });
      response.end('id,title\n'.repeat(10_000));
    },
    '*'({ method, path, body }, response) {
      const [, kind, id, action] = path.split('/');
      const sent = Object.fromEntries(new URLSearchParams(body));
      const back = (location: string) => response.writeHead(303, { location }).end();
      if (kind === 'wiki' && pages[id]) {
        if (method === 'POST') return back(Object.assign(pages, { [id]: sent.text }) && path);
        return `${HEAD}<main><h1>${titleOf(id)}</h1><form method=post><label>Text <textarea name=text>${escaped(pages[id])}</textarea></label><button>Save</button></form></main>`;
      }
      if (kind === 'account') return back('/account');
      if (path === '/issues')
        return back(
          `/issues/${issues.push({ id: issues.length + 1, label: '', isBookmarked: false, comments: [], ...sent })}`,
        );
      const issue = issues.find((each) => each.id === Number(id));
      if (!issue) return response.writeHead(404).end('Not found');
      if (method === 'GET') return issuePage(issue);
      if (action === 'comments') return back(issue.comments.push(sent.comment) && `/issues/${id}`);
      Object.assign(
        issue,
        action === 'label' ? { label: LABELS[Number(sent.label) - 1] } : { isBookmarked: action === 'bookmark' },
      );
      return { ok: true };
    },
  });
  return { ...site, issues, pages, changes: () => site.writes().filter(({ path }) => path !== '/heartbeat') };
}
