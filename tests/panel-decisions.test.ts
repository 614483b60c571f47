import { expect, onTestFinished, test } from 'vitest';
import { isActive } from '../extension/background/panel/api.ts';
import { openStore } from '../host/store/store.ts';
import { serveList, serveSections } from './learn/list-app.ts';
import { expectAccessible } from './support/accessibility.ts';
import { launchExtension, until } from './support/extension.ts';
import { approve, jobWhen, press, pressInPopup, shows } from './support/panel.ts';

const LEARNING_MS = 150_000;

test('what a person decides in the panel outlasts learning afresh, and a removal can be taken back', {
  timeout: LEARNING_MS,
}, async () => {
  const button = (id, verb) =>
    `<form method=post action=/tasks/${id}/${verb.toLowerCase()}><button>${verb}</button></form>`;
  const { url, changes } = await serveList({
    top: '<form method=post action=/tasks><label>Title <input name=title></label><button>Add task</button></form>',
    cell: (id) => button(id, 'Archive') + button(id, 'Duplicate'),
  });
  const rote = await launchExtension();
  onTestFinished(() => rote.close());
  const stored = () => openStore(rote.home).findApp(url);
  const draft = async (name) => (await stored()).drafts.find(({ recipe }) => recipe.name === name);
  await rote.openPage(url);
  const panel = await pressInPopup(rote, await rote.openPopup(), 'Learn this app');
  const nextEnd = (earlier) => jobWhen(panel, (job) => job.id !== earlier?.id && !isActive(job), LEARNING_MS);
  await nextEnd();

  await press(panel, 'Edit create_task');
  await panel.locator('input[name=name]').fill('jot');
  await panel.locator('input[name="parameter title"]').fill('subject');
  await press(panel, 'Save');
  // The closing form moves what lies below it.
  await panel.waitForSelector('input[name=name]', { hidden: true });
  await shows(panel, 'jot');
  await panel.locator('::-p-aria(archive_task[role="checkbox"])').click();
  await until('the untick', async () => !(await draft('archive_task')).ticked);
  await press(panel, 'Remove', 'li:has([aria-label="edit duplicate_task" i])');
  await press(panel, 'Really');
  // Until the panel has caught up with the store, Approve would still name the draft, and be refused.
  await shows(panel, 'no longer offers duplicate_task');
  const validated = await approve(panel, LEARNING_MS);

  const popup = await rote.openPopup();
  await popup.locator('input[value=fresh]').click();
  await pressInPopup(rote, popup, 'Learn this app');
  const relearned = await nextEnd(validated);
  expect(await draft('jot')).toMatchObject({
    change: 'unchanged',
    ticked: true,
    recipe: { parameters: { required: ['subject'] } },
  });
  expect([(await draft('archive_task')).ticked, await draft('duplicate_task')]).toEqual([false, undefined]);
  await shows(panel, 'no longer offers duplicate_task');
  await expectAccessible(panel);

  await press(panel, 'Learn them again');
  await nextEnd(relearned);
  expect([(await draft('duplicate_task'))?.ticked, changes]).toEqual([true, []]);
});

test('the panel says what was not found, and keeps learning where the time ran out', {
  timeout: LEARNING_MS,
}, async () => {
  const { url, orders, opened } = await serveSections();
  orders.before = () => new Promise(() => undefined);
  const rote = await launchExtension();
  onTestFinished(() => rote.close());
  await rote.openPage(url);
  const mcp = await rote.connect({ elicit: () => ({ action: 'accept', content: { _yes: true } }) });
  await mcp.call('learn_app', { url, budget_seconds: 10 });
  orders.before = undefined;
  const panel = await rote.openSidePanel();
  expect(await shows(panel, 'Learning ended with more to try')).toContain('Show me how you create a note');
  await expectAccessible(panel);
  await press(panel, 'Keep learning');
  await jobWhen(panel, (job) => !isActive(job), LEARNING_MS);
  expect(await shows(panel, 'list_orders')).toContain('list_notes');
  expect(opened('/team')).toBe(1);
});

test('the panel asks before a tool writes as another account than it was learned with', {
  timeout: LEARNING_MS,
}, async () => {
  const { site, url, changes } = await serveList({
    top: '<form method=post action=/tasks><label>Title <input name=title></label><button>Add task</button></form>',
  });
  const list = site.routes['GET /tasks'];
  const signIn = (name) => {
    site.routes['GET /tasks'] = `${list}<meta name=user-login content=${name}><nav class=user-menu>My account</nav>`;
  };
  signIn('ada');
  const rote = await launchExtension();
  onTestFinished(() => rote.close());
  const page = await rote.openPage(url);
  const panel = await pressInPopup(rote, await rote.openPopup(), 'Learn this app');
  const { app } = await jobWhen(panel, (job) => !isActive(job), LEARNING_MS);
  await approve(panel, LEARNING_MS);
  signIn('bob');
  await page.reload();
  const mcp = await rote.connect();
  const answered = async (answer) => {
    const result = mcp.call(`${app}__create_task`, { title: 'Oil the gate' });
    expect(await shows(panel, 'as "bob" from now on')).toContain('learned as "ada"');
    await press(panel, answer, '[role=alert]');
    return result;
  };
  expect([await answered('No'), changes]).toMatchObject([{ reason: 'account_changed' }, []]);
  expect([await answered('Yes'), changes]).toMatchObject([{ success: true }, ['POST /tasks?']]);
});
