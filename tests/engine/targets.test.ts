import { describe, expect, test } from 'vitest';
import { isAtLogin } from '../../shared/engine/view.ts';
import { applyRepairs } from '../../shared/recipe/repairs.ts';
import { navigate } from '../../shared/tab/waiting.ts';
import { Bench, click, commit, css, fill, named, SAVED, SHORT } from './harness.ts';
import { pagedList, rowsPage, virtualList } from './pages.ts';

const bench = new Bench();
const SHORTER = { ...SHORT, stepMs: 900 };
const button = (label: string, attributes = '') =>
  `<button ${attributes} onclick="save(textContent)">${label}</button>`;
const filler = (count: number) => Array.from({ length: count }, (_, index) => `Filler ${index}`);

describe('rows', () => {
  async function remove(page: Parameters<Bench['visit']>[0], title: string) {
    await bench.visit(page);
    return bench.write([commit(await bench.rowTarget('button'))], { title });
  }

  test.each([
    ['on one page', rowsPage(['Plan', 'Other', 'Plan'])],
    [
      'on different pages',
      pagedList([
        ['Plan', 'One'],
        ['Two', 'Three'],
        ['Four', 'Plan'],
      ]),
    ],
    ['far apart in a virtual list', virtualList(['Plan', ...filler(40), 'Plan'])],
  ])('two equal rows %s are ambiguous', async (_name, page) => {
    expect(await remove(page, 'Plan')).toMatchObject({ category: 'ambiguous_target' });
    expect(bench.saved()).toEqual([]);
  });

  test.each([
    [
      'on the first of several pages',
      pagedList([
        ['One', 'Plan'],
        ['Two', 'Three'],
      ]),
    ],
    [
      'on a later page, past one in another case',
      pagedList([
        ['plan', 'One'],
        ['Two', 'Plan'],
        ['Six', 'Ten'],
      ]),
    ],
    ['deep in a virtual list', virtualList([...filler(25), 'Plan', ...filler(25).map((name) => `${name}b`)])],
  ])('the named row is found %s', async (_name, page) => {
    expect(await remove(page, 'Plan')).toMatchObject({ success: true });
    expect(bench.saved()).toEqual(['Plan']);
  });

  test('the named row is found after its classes were hashed and its list wrapped', async () => {
    await bench.visit(rowsPage(['Keep', 'Plan']));
    const target = await bench.rowTarget('button');
    bench.serve(`<section>${rowsPage(['Plan', 'Keep']).replace(/(class|id)=\w+/g, 'class=css-1x2y3z')}</section>`);
    expect(await bench.write([commit(target)], { title: 'Plan' })).toMatchObject({ success: true });
    expect(bench.saved()).toEqual(['Plan']);
  });

  test('a list that has become empty is not sought in the one beside it', async () => {
    await bench.visit(rowsPage(['Keep', 'Plan']));
    const target = await bench.rowTarget('button');
    bench.serve(rowsPage([]) + rowsPage(['Plan', 'Keep']).replace('notes', 'archive'));
    expect(await bench.write([commit(target)], { title: 'Plan' }, SHORT)).toMatchObject({ success: false });
    expect(bench.saved()).toEqual([]);
  });

  test('a part of a name matches no row', async () => {
    const result = await remove(rowsPage(['Plan B', 'Other']), 'Plan');
    expect(result).toMatchObject({ category: 'selector_not_found', error: expect.stringContaining('"Plan B"') });
  });

  test('a row whose elements are given to another record under the pointer is not pressed', async () => {
    const swap = `<script>notes.addEventListener('pointermove', () => {
      const [first, second] = document.querySelectorAll('.title');
      [first.textContent, second.textContent] = [second.textContent, first.textContent];
    }, { once: true })</script>`;
    await bench.tab.send('Input.dispatchMouseEvent', { type: 'mouseMoved', x: 900, y: 500 });
    expect(await remove(rowsPage(['Plan', 'Keep']) + swap, 'Plan')).toMatchObject({ success: true });
    expect(bench.saved()).toEqual(['Plan']);
  });

  test('a control that shows only under the pointer', async () => {
    const page = `<style>li:not(:hover) button { display: none }</style>${rowsPage(['Keep', 'Plan'])}`;
    expect(await remove(page, 'Plan')).toMatchObject({ success: true });
    expect(bench.saved()).toEqual(['Plan']);
  });
});

describe('another control is never pressed', () => {
  const inForm = (id: string, inner: string) => `<form id=${id} onsubmit="return false">${inner}</form>`;
  const icon = (name: string) => button(`<svg class=${name} width=16 height=16></svg>`);
  const comment = (text: string) => `<div class=comment><p>${text}</p>${button('Delete')}</div>`;

  test.each([
    ['Submit in the place of Reset', button('Reset', 'class=go') + button('Submit'), button('Submit', 'class=go')],
    ['Reopen in the place of Close', button('Close issue', 'id=state'), button('Reopen issue', 'id=state')],
    ['a label that now undoes', button('Archive', 'id=act'), button('Undo archive', 'id=act')],
    ['a label that now does more', button('Save', 'id=act'), button('Save and publish', 'id=act')],
    ['the same verb on another thing', button('Delete comment', 'id=act'), button('Delete project', 'id=act')],
    ['a flipped text under a fixed label', button('Follow', 'aria-label=Ann'), button('Unfollow', 'aria-label=Ann')],
    [
      'the same label in another form',
      inForm('profile', `<input name=bio aria-label=Bio>${button('Save')}`),
      inForm('billing', `<input name=iban aria-label=IBAN>${button('Save')}`),
    ],
    ['the icon beside a removed icon', icon('trash') + icon('star'), icon('star')],
    ['a neighbour under a new label', button('Status') + button('Price'), button('Price overview')],
    [
      'the same control of another record',
      comment('First thoughts') + comment('Keep me'),
      comment('Keep me') + comment('A new one'),
    ],
  ])('%s', async (_name, learned, changed) => {
    await bench.visit(learned);
    const target = await bench.target('button');
    bench.serve(changed);
    expect(await bench.write([commit(target)], {}, SHORTER)).toMatchObject({ category: 'selector_not_found' });
    expect(bench.saved()).toEqual([]);
  });

  test('a flipped menu item before a confirmation', async () => {
    await bench.visit(`<button id=lock>Lock</button>${button('Confirm', 'id=yes')}`);
    const steps = [click(await bench.target('#lock')), commit(await bench.target('#yes'))];
    bench.serve(`<button id=lock>Unlock</button>${button('Confirm', 'id=yes')}`);
    expect(await bench.write(steps, {}, SHORTER)).toMatchObject({ category: 'selector_not_found' });
  });

  test('two matches of a written-out target', async () => {
    bench.serve(button('Save') + button('Save'));
    expect(await bench.write([commit(named('button', 'Save'))])).toMatchObject({ category: 'ambiguous_target' });
  });

  test.each([
    ['the server', '/notes/{id}', '<script>location.replace("/notes/1")</script>'],
    ['a query', '/notes?id={id}', '<script>history.replaceState(null, "", "/notes?id=1")</script>'],
    [
      'a late router',
      '/notes/{id}',
      '<script>document.write("<div hidden id=late>"); setTimeout(() => { history.replaceState(null, "", "/notes/1"); late.hidden = false }, 200)</script>',
    ],
  ])('a record that %s swaps for another', async (_name, url, redirect) => {
    for (const path of ['/notes/9', '/notes']) bench.serve(redirect + button('Delete'), path);
    bench.serve(button('Delete'), '/notes/1');
    const { result } = await bench.run(bench.recipe([commit(css('button'))], SAVED, { url }), { id: '9' });
    expect(result).toMatchObject({ category: 'state_error' });
    expect(bench.saved()).toEqual([]);
  });
});

test('a redesigned form is repaired, and the next call needs no repair', async () => {
  const send = `onclick="save(document.querySelector('input').value)"`;
  await bench.visit(
    `<form id=note><label>Title <input class=css-1a2b3c></label><button type=button class=css-9z8y7x ${send}>Save</button><a href=/>Cancel</a></form>`,
  );
  const recipe = bench.recipe([fill(await bench.target('input'), 'title'), commit(await bench.target('button'))]);
  bench.serve(`<form id=note><div><a href=/>Cancel</a><span><div role=button class=css-4d5e6f ${send}>Save changes</div></span></div>
    <div><label>Title <input class=css-7g8h9i></label></div></form>`);
  const { result, repairs } = await bench.run(recipe, { title: 'one' });
  expect(result).toMatchObject({ success: true });
  expect(repairs.map(({ path }) => path)).toEqual(['steps.1.target']);
  expect(await bench.run(applyRepairs(recipe, repairs), { title: 'two' })).toMatchObject({ repairs: [] });
  expect(bench.saved()).toEqual(['one', 'two']);
  bench.site.routes['/save'] = { error: 'No' };
  expect(await bench.run(recipe, { title: 'three' })).toMatchObject({ result: { success: false }, repairs: [] });
});

describe('what stands in the way', () => {
  const banner = (inner: string) => `<div style="position:fixed;inset:0;background:#fff">${inner}</div>`;

  test('a button below the fold, under a sticky bar, is scrolled to', async () => {
    bench.serve(`<div style="height:3000px"></div>${button('Save')}<div style="height:900px"></div>
      <div style="position:fixed;bottom:0;height:120px;width:100%;background:#eee"></div>`);
    expect(await bench.write([commit(css('button'))])).toMatchObject({ success: true });
  });

  test('a cookie banner is declined', async () => {
    bench.serve(
      button('Save') +
        banner(`We use cookies. ${button('Accept all')}<button onclick=parentNode.remove()>Reject</button>`),
    );
    expect(await bench.write([commit(named('button', 'Save'))])).toMatchObject({ success: true });
    expect(bench.saved()).toEqual(['Save']);
  });

  test('a fixed sidebar that lists a page named Welcome is not taken for a tour', async () => {
    const sidebar = `<div style="position:fixed;right:0"><a role=tab>Open</a> Welcome ${button('Close')}</div>`;
    bench.serve(button('Save') + banner('Loading') + sidebar);
    expect(await bench.write([commit(named('button', 'Save'))], {}, SHORT)).toMatchObject({ category: 'state_error' });
    expect(bench.saved()).toEqual([]);
  });

  test("a dialog of the app's is not answered for a cover elsewhere, nor when it is the cover", async () => {
    const dialog = (style: string) =>
      `<div role=dialog style="position:fixed;z-index:2;background:#fff;${style}">Parcel 7: the tracking number has changed. ${button('Approve')}${button('Reject')}</div>`;
    for (const html of [banner('Loading') + dialog('right:0;bottom:0'), dialog('inset:0')]) {
      bench.serve(button('Save') + html);
      const result = await bench.write([commit(named('button', 'Save'))], {}, SHORT);
      expect([result, bench.saved()]).toMatchObject([{ category: 'state_error' }, []]);
    }
  });

  test('a cookie banner that covers nothing is left alone', async () => {
    const notice = `<div style="position:fixed;z-index:2;bottom:0">We use cookies. ${button('Reject')}</div>`;
    bench.serve(button('Save') + banner('Loading') + notice);
    await bench.write([commit(named('button', 'Save'))], {}, SHORT);
    expect(bench.saved()).toEqual([]);
  });

  test('another banner is named', async () => {
    bench.serve(button('Save') + banner('Down for maintenance'));
    const result = await bench.write([commit(css('button'))], {}, SHORT);
    expect(result).toMatchObject({ category: 'state_error', error: expect.stringContaining('Down for maintenance') });
  });
});

describe('signing in', () => {
  const LOGIN =
    '<form><input aria-label=Email oninput=save(value)><input type=password><button>Sign in</button></form>';
  const STEPS = [fill(named('textbox', 'Email'), 'email'), commit(css('button'))];
  const INVITE = `<input aria-label=Email><button onclick=save(previousSibling.value)>Add</button>`;

  test.each([
    ['after a redirect', '<script>location.replace("/login")</script>'],
    ['drawn late by a script', `<body><script>setTimeout(() => document.body.innerHTML = '${LOGIN}', 200)</script>`],
  ])('nothing is typed into a login form %s', async (_name, page) => {
    bench.serve(page);
    bench.serve(LOGIN, '/login');
    expect(await bench.write(STEPS, { email: 'a@example.com' })).toMatchObject({ category: 'auth_required' });
    expect(bench.saved()).toEqual([]);
  });

  const LOGOUT = '<div hidden><a href=/logout>Log out</a></div>';

  test.each([
    ['a list with a search field', '/admin/auth/group/', '<form><input name=q><button>Go</button></form>', false],
    ['a form of one field', '/auth/group/add/', '<form><input name=name><button>Save</button></form>', false],
    ['a secret among settings', '/settings/sso/', '<form><input type=password><button>Save</button></form>', false],
    ['a record of logins', '/audit/login/', `<h1>Login attempts</h1>${LOGOUT}`, false],
    ['a first step that asks for a name', '/auth/start', '<form><input type=email><button>Next</button></form>', true],
    ['a choice of providers', '/login', '<button>Sign in with a passkey</button>', true],
    ['a password asked for again', '/sudo', LOGOUT + LOGIN, true],
  ])('%s at %s is told apart', async (_name, path, page, isLogin) => {
    bench.serve(page, path);
    await navigate(bench.tab, bench.site.url(path));
    expect(await isAtLogin(bench)).toBe(isLogin);
  });

  test.each([0, 150])('a sign-on at another origin, begun after %i ms, is waited through', async (delay) => {
    const { origin, crossOrigin } = bench.site;
    let isSignedIn = false;
    bench.serve(() =>
      isSignedIn ? INVITE : `<script>setTimeout(() => location = '${crossOrigin}/idp', ${delay})</script>`,
    );
    bench.site.routes['/idp'] = () => {
      isSignedIn = true;
      return `<script>setTimeout(() => location = '${origin}/view', 100)</script>`;
    };
    expect(await bench.write(STEPS, { email: 'a@example.com' })).toMatchObject({ success: true });
  });
});
