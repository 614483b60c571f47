import { type Recipe, recipeSchema } from '../../../shared/recipe/recipe.ts';

const LIST = {
  rows: 'table > tbody > tr',
  key: 'name',
  fields: [
    { name: 'name', label: 'Name', selector: ':scope > :nth-child(2)' },
    { name: 'team', label: 'Team', selector: ':scope > :nth-child(1)' },
    { name: 'url', selector: 'a', read: 'href' },
  ],
};

function control(role: string, name: string): object {
  return { description: `the "${name}" ${role}`, locators: [{ by: 'role', role, name }] };
}

/** As it is learned, with the control's name in its fingerprint. */
function field(label: string): object {
  const fingerprint = { tag: 'input', role: 'textbox', name: label, attributes: { name: label.toLowerCase() } };
  return { ...control('textbox', label), fingerprint };
}

function recipe(name: string, effect: string, required: string[], parts: object): Recipe {
  const reads = !('outcome' in parts);
  return recipeSchema.parse({
    id: name,
    name,
    description: `Does ${name} at the desk.`,
    kind: 'parameterised',
    category: reads ? 'data_retrieval' : 'data_entry',
    intent: { effect, entity: 'person' },
    risk: reads ? 'safe' : 'cautious',
    parameters: {
      type: 'object',
      properties: Object.fromEntries(required.map((each) => [each, { type: 'string' }])),
      required,
    },
    view: { url: '/' },
    outcome: [],
    returns: reads ? 'read' : 'change',
    confidence: { score: 0.9, proof: 'rehearsed', evidence: [] },
    ...parts,
  });
}

/** Without `namesOperations`, a request check names no operation, as in tools stored in format 1. */
export function deskRecipes(isScripted: boolean, namesOperations: boolean): Recipe[] {
  const request = (path: string, operation: string): object => ({
    check: 'request',
    method: 'POST',
    path: isScripted ? '/api' : path,
    ...(isScripted && namesOperations && { operation }),
  });
  const row = { list: LIST, key: { param: 'name' } };
  return [
    recipe('list_people', 'list', [], { steps: [{ do: 'read', list: LIST }] }),
    recipe('get_person', 'get', ['id'], {
      view: { url: '/person?id={id}' },
      sample: { id: '103' },
      steps: [
        {
          do: 'read',
          fields: [
            { name: 'name', selector: 'h1' },
            { name: 'amount', label: 'Amount' },
            { name: 'note', selector: 'footer' },
          ],
        },
      ],
    }),
    recipe('add_person', 'create', ['name', 'amount'], {
      steps: [
        { do: 'fill', target: field('Name'), value: { param: 'name' } },
        { do: 'fill', target: field('Amount'), value: { param: 'amount' } },
        { do: 'click', target: control('button', 'Add'), commits: true },
      ],
      outcome: [{ ...request('/add', 'create'), carries: ['name', 'amount'] }],
    }),
    recipe('delete_person', 'delete', ['name'], {
      steps: [
        {
          do: 'click',
          target: {
            ...control('button', 'Delete'),
            fingerprint: { tag: 'button', role: 'button', name: 'Delete' },
            row,
          },
          commits: true,
        },
      ],
      outcome: [request('/delete', 'delete'), { check: 'row', ...row, gone: true }],
    }),
  ];
}
