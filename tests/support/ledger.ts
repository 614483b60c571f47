import { openStore } from '../../host/store/store.ts';
import { hashRecipe } from '../../shared/recipe/hash.ts';
import { type Recipe, recipeSchema } from '../../shared/recipe/recipe.ts';
import { type Site, serveSite } from './site.ts';

/** A small app whose server counts every write. `/login?user=NAME` signs in, with a session cookie. */
export interface Ledger {
  site: Site;
  /** Every write that has arrived, in order. */
  entries: { text: string; user: string }[];
  count(text: string): number;
  /** Awaited after a write is counted and before it is answered. */
  onWrite?: (() => Promise<unknown>) | undefined;
}

const SCRIPT = `
const save = async (text) => {
  await fetch('/entries', { method: 'POST', body: JSON.stringify({ text }) });
  document.querySelector('output').textContent = 'Saved';
};
document.querySelector('form').onsubmit = async (event) => {
  event.preventDefault();
  await save(event.target.text.value);
  event.target.reset();
};
document.querySelector('[type=file]').onchange = async ({ target }) => {
  const digest = await crypto.subtle.digest('SHA-256', await target.files[0].arrayBuffer());
  await save([...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, '0')).join(''));
};`;

export async function serveLedger(): Promise<Ledger> {
  const userOf = (cookie = '') => /user=(\w+)/.exec(cookie)?.[1] ?? 'nobody';
  const site = await serveSite({
    '/': `<!doctype html><title>Ledger</title><form><label>Text <input name=text></label><button>Add</button></form>
      <label>File <input type=file></label><output></output><script>${SCRIPT}</script>`,
    '/login': ({ query }, response) => {
      response.setHeader('set-cookie', `user=${query.get('user')}; HttpOnly`);
      return 'Welcome';
    },
    '/search': ({ query }) => {
      const found = ledger.entries.filter(({ text }) => text === query.get('q'));
      const rows = found.map(({ text, user }) => `<li><b>${text}</b> <i>${user}</i></li>`);
      return `<!doctype html><title>Ledger</title><h1>Entries</h1><ul>${rows.join('')}</ul>`;
    },
    'POST /entries': async ({ body, headers }) => {
      ledger.entries.push({ text: JSON.parse(body).text, user: userOf(headers.cookie) });
      await ledger.onWrite?.();
      return { saved: true };
    },
  });
  const ledger: Ledger = {
    site,
    entries: [],
    count: (text) => ledger.entries.filter((entry) => entry.text === text).length,
  };
  return ledger;
}

const control = (role: string, name: string) => ({ description: `"${name}"`, locators: [{ by: 'role', role, name }] });
const takes = (name: string, type = 'string') => ({
  type: 'object',
  properties: { [name]: { type } },
  required: [name],
});

function recipe(name: string, fields: object): Recipe {
  return recipeSchema.parse({
    id: name,
    name,
    description: `Does ${name} in the ledger.`,
    kind: 'parameterised',
    category: 'data_entry',
    intent: { effect: 'create', entity: 'entry' },
    risk: 'cautious',
    view: { url: '/' },
    outcome: [{ check: 'request', method: 'POST', path: '/entries' }],
    returns: 'change',
    confidence: { score: 0.9, proof: 'rehearsed', evidence: [] },
    ...fields,
  });
}

export const LEDGER_RECIPES = [
  recipe('add_entry', {
    parameters: takes('text'),
    steps: [
      { do: 'fill', target: control('textbox', 'Text'), value: { param: 'text' } },
      { do: 'click', target: control('button', 'Add'), commits: true },
    ],
    outcome: [{ check: 'request', method: 'POST', path: '/entries', carries: ['text'] }],
  }),
  recipe('attach_file', {
    parameters: takes('file', 'object'),
    steps: [
      {
        do: 'upload',
        target: { description: '"File"', locators: [{ by: 'label', text: 'File' }] },
        value: { param: 'file' },
        commits: true,
      },
    ],
  }),
  recipe('find_entries', {
    kind: 'query',
    category: 'data_retrieval',
    intent: { effect: 'search', entity: 'entry' },
    risk: 'safe',
    parameters: takes('text'),
    view: { url: '/search?q={text}', guard: control('heading', 'Entries') },
    steps: [
      {
        do: 'read',
        list: {
          rows: 'ul > li',
          key: 'text',
          fields: [
            { name: 'text', selector: 'b' },
            { name: 'user', selector: 'i' },
          ],
        },
      },
    ],
    outcome: [],
    returns: 'read',
  }),
];

export interface LedgerInstall {
  /** The browser profile that it counts as learned in. */
  profile: string;
  name?: string;
  recipes?: Recipe[];
  approve?: boolean;
}

/** Stores the ledger's tools as a person would have approved them, and returns the app's name. */
export async function installLedger(home: string, url: string, options: LedgerInstall): Promise<string> {
  const { profile, name = 'ledger', recipes = LEDGER_RECIPES, approve = true } = options;
  const store = openStore(home);
  const log = { views: [], probes: [], operations: [], skipped: [], unexplored: [], seconds: 0 };
  const app = { name, displayName: 'Ledger', url, basePath: '/', frameOrigins: [] };
  const drafts = recipes.map((drafted) => ({ recipe: drafted, ticked: true, source: 'explored' as const }));
  const stored = await store.saveLearned({ app, drafts, log, screenshots: {} }, { mode: 'separate', profile });
  await store.allowOrigin(new URL(url).origin);
  const approvals = stored.drafts.map((draft) => ({ id: draft.recipe.id, hash: hashRecipe(draft.recipe) }));
  if (approve) await store.approve(stored.app.name, approvals);
  return stored.app.name;
}
