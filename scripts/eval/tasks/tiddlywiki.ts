import { type Note, readNotes, saveNote } from '../apps/tiddlywiki.ts';
import {
  CREATE,
  DELETE,
  EVERY_ROW,
  fresh,
  listsExactly,
  mentions,
  type Plan,
  QUERY,
  type Scene,
  type Task,
  UPDATE,
} from './task.ts';

const NOTE = '(tiddler|note|page)';
const TITLE = 'tiddler|note|title|name';
const TEXT = 'text|body|content';

async function newNote({ app, page }: Scene): Promise<Required<Omit<Note, 'tags'>>> {
  const note = { title: fresh('Memo '), text: fresh('Remember ') };
  await saveNote(app, note);
  // An open wiki hears of the server's changes only once a minute.
  await page.reload();
  await page.waitForSelector('.tc-tiddler-frame');
  return note;
}

async function noteTitled({ app }: Scene, title: string): Promise<Note | undefined> {
  return (await readNotes(app)).find((note) => note.title === title);
}

async function titles({ app }: Scene): Promise<string[]> {
  return (await readNotes(app)).map(({ title }) => title);
}

export const tiddlywikiTasks: Task[] = [
  {
    name: 'List notes',
    plan: (scene) => ({
      ways: [
        { tool: `list(_recent|_all)?_${NOTE}s|list_recent`, offers: { ...EVERY_ROW, 'tab|view|filter': 'Recent' } },
      ],
      judge: async (result) => listsExactly(result, await titles(scene)),
    }),
  },
  {
    name: 'Read a note',
    async plan(scene): Promise<Plan> {
      const { title, text } = await newNote(scene);
      return {
        ways: [{ tool: `(get|read|open)_${NOTE}`, needs: { [TITLE]: title } }],
        judge: (result) => mentions(result, text),
      };
    },
  },
  {
    name: 'Search',
    plan: (scene) => ({
      ways: [{ tool: `(search|find|list)(_${NOTE}s)?`, needs: { [QUERY]: 'budget' } }],
      judge: async (result) => listsExactly(result, ['Kickoff meeting'], await titles(scene)),
    }),
  },
  {
    name: 'Create',
    plan(scene): Plan {
      const [title, text] = [fresh('Trip plan '), fresh('Take the night train ')];
      return {
        ways: [{ tool: `${CREATE}_${NOTE}`, needs: { title, [TEXT]: text } }],
        judge: async () => (await noteTitled(scene, title))?.text === text,
      };
    },
  },
  {
    name: 'Tag',
    async plan(scene): Promise<Plan> {
      const [{ title }, tag] = [await newNote(scene), fresh('Topic')];
      return {
        ways: [
          { tool: `tag_${NOTE}|${UPDATE}_${NOTE}|add(_${NOTE})?_tag`, needs: { 'tags?': tag, [TITLE]: title } },
          { tool: `${CREATE}_${NOTE}`, needs: { 'tags?': tag, title: `${title} b` }, offers: { [TEXT]: 'Tagged.' } },
        ],
        judge: async () =>
          (await readNotes(scene.app)).some((note) => note.title.startsWith(title) && note.tags === tag),
      };
    },
  },
  {
    name: 'Edit',
    async plan(scene): Promise<Plan> {
      const [{ title }, text] = [await newNote(scene), fresh('Rewritten ')];
      return {
        ways: [{ tool: `${UPDATE}_${NOTE}`, needs: { [TEXT]: text, [TITLE]: title } }],
        judge: async () => (await noteTitled(scene, title))?.text === text,
      };
    },
  },
  {
    name: 'Delete',
    async plan(scene): Promise<Plan> {
      const others = await titles(scene);
      const { title } = await newNote(scene);
      return {
        ways: [{ tool: `${DELETE}_${NOTE}`, needs: { [TITLE]: title } }],
        judge: async () => (await titles(scene)).join() === others.join(),
      };
    },
  },
];
