import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import type { Recipe } from '../../shared/recipe/recipe.ts';
import { TabPool } from '../../shared/runtime/pool.ts';
import { createToolService } from '../../shared/tools/tool-service.ts';
import { RIGS, type Rig } from '../drivers/rigs.ts';
import { agentCall, MemoryAuthority } from '../support/authority.ts';
import { serveSite } from '../support/site.ts';
import { listNotes, makeRecipe } from './notes-app.ts';

const { list } = listNotes.steps[0];
const openNote = makeRecipe('get_note', {
  parameters: { type: 'object', properties: { title: { type: 'string' } }, required: ['title'] },
  steps: [
    { do: 'click', target: { description: 'the name', locators: [], row: { list, key: { param: 'title' } } } },
    { do: 'read', fields: [{ name: 'text', selector: 'aside' }] },
  ],
});

describe.each(RIGS)('a safe tool on the %s driver', (_name, launch) => {
  let rig: Rig;
  beforeAll(async () => {
    rig = await launch();
  });
  afterAll(() => rig.close());

  /** Calls the tool on a list whose names run `onClick`, and gives what reached the server beside the page. */
  async function call(recipe: Recipe, onClick: string, onLoad = '') {
    const site = await serveSite({
      '/': `<title>Notes</title><ul id=notes><li><a href="#" onclick="${onClick}; aside.textContent = 'Ferns like rain'; return false">Ferns</a></ul>
        <aside id=aside></aside><script>${onLoad}</script>`,
      '*': {},
    });
    const [authority, tabs] = [new MemoryAuthority(), new TabPool(rig.driver)];
    onTestFinished(() => Promise.all([tabs.close(), site.close()]));
    const app = { name: 'notes', displayName: 'Notes', url: site.url(), basePath: '/', frameOrigins: [] };
    authority.approve(app, recipe);
    const service = createToolService({ driver: rig.driver, tabs, authority, browser: 'sandbox' });
    const args = recipe === openNote ? { title: 'Ferns' } : {};
    const result = await service.runTool({ app, recipe, args }, agentCall());
    return { result, arrived: site.requests.flatMap(({ method, path }) => (path === '/' ? [] : `${method} ${path}`)) };
  }

  test('reads what a click fetches', async () => {
    expect(await call(openNote, "fetch('/notes/1')")).toMatchObject({
      result: { success: true, item: { text: 'Ferns like rain' } },
      arrived: ['GET /notes/1'],
    });
  });

  test('whose click now deletes sends nothing, and says so', async () => {
    expect(await call(openNote, "fetch('/notes/1', { method: 'DELETE' })")).toMatchObject({
      result: { success: false, error: expect.stringContaining('DELETE /notes/1') },
      arrived: [],
    });
  });

  test('leaves a record unmarked when it opens it', async () => {
    expect(await call(openNote, "fetch('/notes/1/seen', { method: 'PUT' })")).toMatchObject({
      result: { success: true },
      arrived: [],
    });
  });

  test('does not let the page save as it loads', async () => {
    expect(await call(listNotes, '', "fetch('/workspace', { method: 'PUT', body: '{}' })")).toMatchObject({
      result: { success: true, total: 1 },
      arrived: [],
    });
  });
});
