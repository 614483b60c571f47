import { type RealApp, requestJson, type Server, type Snapshot } from './real-app.ts';

export interface Note {
  title: string;
  text?: string;
  tags?: string;
}

/** Saved when an editor or a note is merely opened. */
const BOOKKEEPING = /^(Draft of '|\$:\/StoryList$)/;

export async function readNotes({ origin }: Server): Promise<Note[]> {
  const notes = await requestJson<Note[]>(`${origin}/recipes/default/tiddlers.json?exclude=revision`);
  return notes.filter((note) => !BOOKKEEPING.test(note.title));
}

export async function saveNote({ origin }: Server, note: Note): Promise<void> {
  const now = new Date().toISOString().replace(/\D/g, '');
  await requestJson(`${origin}/recipes/default/tiddlers/${encodeURIComponent(note.title)}`, {
    method: 'PUT',
    headers: { 'x-requested-with': 'TiddlyWiki' },
    body: { ...note, created: now, modified: now },
  });
}

export const tiddlywiki: RealApp = {
  name: 'tiddlywiki',
  launcher: 'tiddlywiki',
  startPath: '/',
  ready: '.tc-tiddler-frame',
  async snapshot(server: Server): Promise<Snapshot> {
    return Object.fromEntries((await readNotes(server)).map((note) => [`note ${note.title}`, note]));
  },
};
