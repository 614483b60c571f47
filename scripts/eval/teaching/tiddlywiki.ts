import { readNotes } from '../apps/tiddlywiki.ts';
import { fresh } from '../tasks/task.ts';
import { type Teaching, typeInto, type Use } from './scenario.ts';

export const taggedNote: Teaching = {
  app: 'tiddlywiki',
  name: 'A note with a body and a tag',

  async teach(agent, app): Promise<void> {
    await agent.look({ url: app.startUrl });
    await agent.act({ do: 'click', on: /button (new tiddler|Create a new tiddler)/ });
    await agent.act(
      { do: 'fill', on: /field [^\]]*= New Tiddler/, value: 'Taught note', param: 'title' },
      { do: 'fill', on: /\w+ tag name/, value: 'taught', param: 'tag' },
      { do: 'press', value: 'Enter' },
      { do: 'fill', on: /field Type the text/, value: 'Taught body', param: 'body' },
      { do: 'click', on: /button (ok|Confirm changes)/ },
    );
  },

  async show(page): Promise<void> {
    await page.locator('button[title="Create a new tiddler"]').click();
    // The editor slides in with its title selected, and a click on the way would miss it.
    await page.waitForSelector('input.tc-titlebar:focus');
    await page.waitForFunction(() => document.getAnimations().length === 0);
    await page.keyboard.type('Shown note');
    await typeInto(page, '.tc-edit-add-tag input', 'shown');
    await page.keyboard.press('Enter');
    await page.locator('.tc-site-subtitle').click();
    const editor = await (await page.waitForSelector('iframe.tc-edit-texteditor'))?.contentFrame();
    if (editor) await typeInto(editor, 'textarea', 'Shown body\nin two lines');
    await page.locator('button[title="Confirm changes to this tiddler"]').click();
  },

  use(app): Use {
    const [title, text, tag] = [fresh('Trip plan '), fresh('Pack "light"\nand <early> '), fresh('travel')];
    return {
      needs: { title, 'body|text': text, 'tag.*': tag },
      judge: async () =>
        (await readNotes(app)).some((note) => note.title === title && note.text === text && note.tags === tag),
    };
  },
};
