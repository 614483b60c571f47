import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openStore } from '../../host/store/store.ts';
import type { Effect } from '../../shared/recipe/recipe.ts';
import { launchBrowser } from '../support/browser.ts';
import { connectMcp, makeHome, runRote, type Variables } from '../support/mcp.ts';
import { addFirstTodos, serveTodoMvc, storedTitles } from '../support/todomvc.ts';
import { createNote, listNotes, startNotesApp } from './notes-app.ts';
import { saveApproved } from './stored.ts';
import { typeAtRote } from './terminal.ts';

const LEARNING_MS = 300_000;

function temporaryHome(): string {
  const home = makeHome();
  onTestFinished(() => home.remove());
  return home.path;
}

test(
  'a real app is learned, and a copy of its server works on another machine in every mode',
  async () => {
    const site = await serveTodoMvc();
    onTestFinished(() => site.close());
    const url = site.url('/examples/react/');
    const { browser, close } = await launchBrowser();
    onTestFinished(close);
    const page = await browser.newPage();
    await page.goto(url);
    await addFirstTodos(page);
    const remote = { BROWSER_WS_ENDPOINT: browser.wsEndpoint() };
    const [home, elsewhere] = [temporaryHome(), temporaryHome()];
    const learned = await runRote(['learn', url, '--name', 'todos', '--approve', 'all', '--json'], {
      home,
      env: remote,
    });
    expect(JSON.parse(learned.stdout)).toMatchObject({
      success: true,
      validation: { passRate: 1 },
      registration: { status: 'added' },
    });
    const { tools } = await openStore(home).getApp('todos');
    const toolTo = (effect: Effect) => tools.find(({ recipe }) => recipe.intent.effect === effect)?.recipe;
    cpSync(join(home, 'MCPs/todos/server'), join(elsewhere, 'server'), { recursive: true });

    /** Adds a todo through a new server process, and gives the titles that the app then lists. */
    async function addWith(env: Variables, title: string): Promise<string[]> {
      const client = await connectMcp({
        home: join(elsewhere, 'home'),
        program: join(elsewhere, 'server/index.mjs'),
        env,
      });
      try {
        const [create, list] = [toolTo('create'), toolTo('list')];
        expect(await client.call(`${create?.name}`, { [`${create?.parameters.required[0]}`]: title })).toMatchObject({
          success: true,
        });
        const { items } = await client.call(`${list?.name}`);
        return JSON.stringify(items).match(/Todo \d/g) ?? [];
      } finally {
        await client.close();
      }
    }

    expect(await addWith({ BROWSER_MODE: 'headless', DATA_MODE: 'user' }, 'Todo 1')).toEqual(['Todo 1']);
    expect(await addWith({ BROWSER_MODE: 'headless', DATA_MODE: 'sandbox' }, 'Todo 2')).toEqual(['Todo 2']);
    const { DISPLAY } = process.env;
    expect(await addWith({ DISPLAY, BROWSER_MODE: 'visible', DATA_MODE: 'sandbox' }, 'Todo 3')).toEqual(['Todo 3']);
    expect(await addWith({ DISPLAY, BROWSER_MODE: 'visible', DATA_MODE: 'user' }, 'Todo 4')).toEqual([
      'Todo 1',
      'Todo 4',
    ]);

    await addWith({ CHROME_CDP_URL: `http://${new URL(browser.wsEndpoint()).host}` }, 'Todo 5');
    await addWith(remote, 'Todo 6');
    expect(await storedTitles(page)).toEqual(['Buy oat milk', 'Renew passport', 'Todo 5', 'Todo 6']);
  },
  LEARNING_MS,
);

test(
  'repair brings an app back after a new look, and after its form has moved, and extend adds to it',
  async () => {
    const notes = await startNotesApp();
    const { browser, close } = await launchBrowser();
    onTestFinished(() => Promise.all([close(), notes.site.close()]).then(() => undefined));
    const home = temporaryHome();
    const env = { BROWSER_WS_ENDPOINT: browser.wsEndpoint(), ROTE_STEP_MS: '4000' };
    const rote = async (...args: string[]) => JSON.parse((await runRote([...args, '--json'], { home, env })).stdout);
    const commands = () => readFileSync(join(home, 'MCPs/notes/server/commands.mjs'), 'utf8');
    const jot = (title: string) => rote('call', 'notes', 'jot', '--args', JSON.stringify({ title }));
    await saveApproved(openStore(home), notes.app, [{ ...createNote, name: 'jot' }, listNotes]);

    notes.design = 'restyled';
    const { screen } = await typeAtRote(['learn', notes.app.url, '--no-register'], ['repair', 'approve'], home, env);
    expect(screen).toMatch(/jot .* changed[\s\S]*list_notes .* unchanged[\s\S]*notes 1\.0\.1/);
    expect(commands()).toContain("byRole('button', 'Add a note')");
    expect(existsSync(join(home, '.mcp.json'))).toBe(false);

    notes.design = 'rebuilt';
    expect(await jot('Lost')).toMatchObject({ category: 'selector_not_found' });
    const repaired = await rote('learn', notes.app.url, '--mode', 'repair', '--approve', 'all');
    expect(repaired).toMatchObject({
      version: '1.0.2',
      tools: [{ name: 'jot' }, { name: 'list_notes' }],
      validation: { passRate: 1 },
    });
    expect(notes.site.writes()).toEqual([]);
    expect(await jot('Found')).toMatchObject({ success: true });
    expect(notes.titles().slice(2)).toEqual(['Found']);

    const before = commands().slice(commands().indexOf('// ---- 3.'));
    const extended = await rote('learn', notes.app.url, '--mode', 'extend', '--approve', 'all');
    expect([extended.version, extended.tools.length > 2]).toEqual(['1.1.0', true]);
    // Extending may give the old tools direct routes. The rest of their text must stay as it was.
    expect(commands().replace(/^ {4}direct: \{(.*\},$|[\s\S]*?^ {4}\},$)\n/gm, '')).toContain(before);
  },
  LEARNING_MS,
);
