import type { ServerResponse } from 'node:http';
import type { App } from '../../shared/recipe/app.ts';
import { type Draft, type Recipe, recipeSchema } from '../../shared/recipe/recipe.ts';
import { escaped, type Site, serveSite } from '../support/site.ts';

export interface NotesApp {
  site: Site;
  app: App;
  notes: { id: number; title: string }[];
  /** `restyled` has new ids, classes and wrappers; `rebuilt` has also moved its form to another page. */
  design: 'first' | 'restyled' | 'rebuilt';
  needsLogin: boolean;
  /** Answers a deletion as usual, and keeps the note. */
  ignoresDeletes: boolean;
  titles(): string[];
}

const page = (body: string) => `<!doctype html><title>Notes</title><main><h1>Notes</h1>${body}</main>`;
const redirect = (response: ServerResponse, location: string) => response.writeHead(303, { location }).end();

/** A small server-rendered app, whose data tests can read. */
export async function startNotesApp(): Promise<NotesApp> {
  let nextId = 3;
  const site = await serveSite();
  const state: NotesApp = {
    site,
    app: { name: 'notes', displayName: 'Notes', url: site.url(), basePath: '/', frameOrigins: [] },
    notes: [
      { id: 1, title: 'Water the ferns' },
      { id: 2, title: 'Return the drill' },
    ],
    design: 'first',
    needsLogin: false,
    ignoresDeletes: false,
    titles: () => state.notes.map(({ title }) => title),
  };
  const form = () =>
    state.design === 'first'
      ? `<form method=post action=/notes><label>Title <input id=title name=title required></label><button id=add class=primary>Add note</button></form>`
      : `<section><form method=post action=/notes><div><label>Title <input id=f1 name=title required></label></div><div><button class=cta>Add a note</button></div></form></section>`;
  const rows = () =>
    state.notes.map(
      ({ id, title }) =>
        `<li class=note><a class=title href=/notes/${id}>${escaped(title)}</a><form method=post action=/notes/${id}/delete><button>Delete</button></form></li>`,
    );
  site.routes['/sign-in'] = (_request, response) => {
    response.setHeader('set-cookie', 'session=1; Max-Age=3600; Path=/');
    return redirect(response, '/');
  };
  site.routes['*'] = ({ method, path, body, headers }, response) => {
    if (state.needsLogin && !headers.cookie?.includes('session=1')) {
      return '<!doctype html><title>Sign in</title><form action=/sign-in><input name=user><input type=password><button>Sign in</button></form>';
    }
    const note = state.notes.find(({ id }) => path.split('/')[2] === String(id));
    const title = new URLSearchParams(body).get('title') ?? '';
    if (method === 'POST') {
      if (path === '/notes') state.notes.push({ id: nextId++, title });
      else if (note && !path.endsWith('/delete')) note.title = title;
      else if (!state.ignoresDeletes) state.notes = state.notes.filter((other) => other !== note);
      return redirect(response, '/');
    }
    if (note) {
      return page(
        `<h2>${escaped(note.title)}</h2><form method=post><label>Title <input name=title value="${escaped(note.title)}"></label><button>Save</button></form>`,
      );
    }
    if (path === '/new' && state.design === 'rebuilt') return page(form());
    if (path !== '/') return response.writeHead(404).end('Not found');
    return page(
      `${state.design === 'rebuilt' ? '<a href=/new>New note</a>' : form()}<ul id=notes>${rows().join('')}</ul>`,
    );
  };
  return state;
}

const control = (tag: string, role: string, name: string, more = {}) => ({
  description: `the "${name}" ${role === 'textbox' ? 'field' : role}`,
  locators: [{ by: 'role', role, name }],
  fingerprint: { tag, role, name, ...more },
});
const list = {
  rows: '#notes > li',
  key: 'title',
  fields: [
    { name: 'title', selector: 'a' },
    { name: 'url', selector: 'a', read: 'href' },
  ],
};
const titleField = control('input', 'textbox', 'Title', { attributes: { name: 'title' } });
const title = { param: 'title' };
const text = { type: 'string' };

export function makeRecipe(name: string, fields: Record<string, unknown> = {}): Recipe {
  return recipeSchema.parse({
    id: name,
    name,
    description: `Does ${name}.`,
    kind: 'query',
    category: 'data_retrieval',
    intent: { effect: 'list', entity: 'note' },
    risk: 'safe',
    parameters: { type: 'object', properties: {} },
    view: { url: '/' },
    steps: [{ do: 'read', list }],
    outcome: [],
    returns: 'read',
    confidence: { score: 0.8, proof: 'rehearsed', evidence: [] },
    ...fields,
  });
}

function writing(effect: string, path: string, properties: object) {
  return {
    kind: 'parameterised',
    category: 'data_entry',
    intent: { effect, entity: 'note' },
    risk: 'cautious',
    parameters: { type: 'object', properties, required: Object.keys(properties) },
    outcome: [{ check: 'request', method: 'POST', path }],
    returns: 'change',
  };
}

export const listNotes = makeRecipe('list_notes');
export const createNote = makeRecipe('create_note', {
  ...writing('create', '/notes', { title: { ...text, description: 'What the note says' } }),
  steps: [
    { do: 'fill', target: titleField, value: title },
    {
      do: 'click',
      target: control('button', 'button', 'Add note', { text: 'Add note', context: ['form'] }),
      commits: true,
    },
  ],
  sample: { title: 'roteabcdef' },
});
export const getNote = makeRecipe('get_note', {
  intent: { effect: 'get', entity: 'note' },
  parameters: { type: 'object', properties: { id: text }, required: ['id'] },
  view: { url: '/notes/{id}' },
  steps: [{ do: 'read', fields: [{ name: 'title', selector: 'h2' }] }],
});
export const renameNote = makeRecipe('rename_note', {
  ...writing('update', '/notes/*', { id: text, title: text }),
  view: { url: '/notes/{id}' },
  steps: [
    { do: 'fill', target: titleField, value: title },
    { do: 'click', target: control('button', 'button', 'Save'), commits: true },
  ],
});
export const deleteNote = makeRecipe('delete_note', {
  ...writing('delete', '/notes/*/delete', { title: text }),
  steps: [
    { do: 'click', target: { ...control('button', 'button', 'Delete'), row: { list, key: title } }, commits: true },
  ],
  sample: { title: 'A private title that has since gone' },
});
export const NOTE_RECIPES = [createNote, listNotes, getNote, renameNote, deleteNote];

export function draftOf(recipe: Recipe): Draft {
  return { recipe, ticked: recipe.risk !== 'dangerous', source: 'explored' };
}
