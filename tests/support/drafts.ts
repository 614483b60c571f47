import pluralize from 'pluralize';
import { type Draft, draftSchema } from '../../shared/recipe/recipe.ts';

/** Drafts for the demo app's books. */

export const MARKUP = '<img src=x onerror=alert(1)> *not* markup';
export const control = (role: string, name: string) => ({
  description: `the "${name}" ${role}`,
  locators: [{ by: 'role', role, name }],
});

export function draft(name: string, recipe: object): Draft {
  const confidence = { score: 0.9, proof: 'rehearsed', evidence: ['Written for this test.'] };
  const common = { id: name, name, kind: 'parameterised', confidence, outcome: [] };
  return draftSchema.parse({ ticked: true, source: 'taught', recipe: { ...common, ...recipe } });
}

export const listing = (name: string) =>
  draft(name, {
    description: MARKUP,
    category: 'data_retrieval',
    intent: { effect: 'list', entity: 'book' },
    risk: 'safe',
    parameters: { type: 'object', properties: {} },
    view: { url: '/books' },
    steps: [{ do: 'read', list: { rows: 'tbody tr', key: 'title', fields: [{ name: 'title', selector: 'a' }] } }],
    returns: 'read',
  });

export const creating = draft('create_book', {
  description: 'Add a book.',
  category: 'data_entry',
  intent: { effect: 'create', entity: 'book' },
  risk: 'cautious',
  parameters: { type: 'object', properties: { title: { type: 'string' } }, required: ['title'] },
  view: { url: '/books/new' },
  steps: [
    { do: 'fill', target: control('textbox', 'Title'), value: { param: 'title' } },
    { do: 'click', target: control('button', 'Add book'), commits: true },
  ],
  outcome: [{ check: 'request', method: 'POST', path: '/books', carries: ['title'] }],
  returns: 'change',
});

const TYPES = ['book', 'author', 'shelf', 'loan', 'member', 'tag', 'review', 'fine', 'branch'];

/** A list, a read, a create and a delete for each of as many record types as it takes. */
export function manyDrafts(count: number): Draft[] {
  return Array.from({ length: count }, (_none, index) => {
    const [effect, round] = [['list', 'get', 'create', 'delete'][index % 4], Math.floor(index / 36)];
    const entity = (round > 0 ? `old${round}_` : '') + TYPES[Math.floor(index / 4) % TYPES.length];
    const name = `${effect}_${effect === 'list' ? pluralize(entity) : entity}`;
    const { recipe } = index % 4 < 2 ? listing(name) : creating;
    const proof = ['verified', 'verified', 'rehearsed', 'unproven'][index % 4];
    const description = `${name.replace(/^./, (first) => first.toUpperCase()).replaceAll('_', ' ')}.`;
    const confidence = { ...recipe.confidence, proof };
    return {
      ...draft(name, { ...recipe, id: name, name, description, intent: { effect, entity }, confidence }),
      source: 'explored',
    };
  });
}
