import { readFiles } from '../apps/jupyterlab.ts';
import { fresh } from '../tasks/task.ts';
import type { Teaching, Use } from './scenario.ts';

export const renamedFile: Teaching = {
  app: 'jupyterlab',
  name: 'Renaming a file',

  async teach(agent, app): Promise<void> {
    await agent.look({ url: app.startUrl });
    await agent.act({ do: 'right_click', on: /\w+\]? notes\.md/, row: 'file' });
    await agent.act({ do: 'click', on: 'menuitem Rename' });
    await agent.act(
      { do: 'fill', on: /field [^\]]*= notes\.md/, value: 'taught.md', param: 'new_name' },
      { do: 'press', value: 'Enter' },
    );
  },

  async show(page): Promise<void> {
    await page.waitForSelector('#jupyterlab-splash', { hidden: true });
    await page.locator('.jp-DirListing-itemText::-p-text(notes.md)').click({ button: 'right' });
    await page.locator('.lm-Menu [data-command="filebrowser:rename"]').click();
    await page.waitForSelector('.jp-DirListing-editor');
    await page.keyboard.down('Control');
    await page.keyboard.press('a', { commands: ['selectAll'] });
    await page.keyboard.up('Control');
    await page.keyboard.type('shown.md');
    await page.keyboard.press('Enter');
    await page.waitForSelector('.jp-DirListing-itemText::-p-text(shown.md)');
  },

  use(app): Use {
    const name = `${fresh('figures ')}.csv`;
    const before = readFiles(app);
    return {
      needs: { 'file|name|title': 'sales.csv', 'new_.*': name },
      async judge(): Promise<boolean> {
        const [was, now] = [await before, await readFiles(app)];
        return now[name] !== undefined && now[name] === was['sales.csv'] && !('sales.csv' in now);
      },
    };
  },
};
