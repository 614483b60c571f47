import { expect, test } from 'vitest';
import { click, doing, draftsFrom, fill, inRow, list, modelFrom, namesFrom, view } from '../../tests/support/traces.ts';
import { draftsOf, proposalsOf, replayKey } from './drafts.ts';
import { recipeOf } from './recipe.ts';

const [WORD, OTHER] = ['roteaaaaaa', 'rotebbbbbb'];
const notes = list(
  ['Plant beans', 'Mend gate'].map((title, index) => ({ title, due: `May ${index + 1}`, url: `/notes/${index + 1}` })),
);
const start = view('/notes', { heading: 'Notes', lists: [notes] });
const adding = (line, label = 'Add note', body = { title: WORD }) =>
  doing('/notes', [fill('Title', WORD), click(label, [line, body])]);
const writesOf = (...traces) => draftsFrom(...traces).filter(({ recipe }) => recipe.risk !== 'safe');

test('a form becomes a tool that checks its main write, without the field that went nowhere', () => {
  const sends = [
    ['POST /audit', { event: 'click' }],
    ['POST /api/notes', { name: WORD }],
  ];
  const [{ recipe, ticked }] = writesOf(
    start,
    doing('/notes', [fill('Title', WORD), fill('Preview as', OTHER), click('Add note', ...sends)]),
  );
  expect([ticked, Object.keys(recipe.parameters.properties)]).toEqual([true, ['title']]);
  expect(recipe).toMatchObject({
    name: 'create_note',
    parameters: { required: ['title'] },
    steps: [
      { do: 'fill', value: { param: 'title' } },
      { do: 'click', commits: true },
    ],
    outcome: [{ check: 'request', method: 'POST', path: '/api/notes', carries: ['title'] }],
  });
});

test("an update needs only its record, and its check fits another record's address", () => {
  const held = { filled: true, required: true };
  const steps = [
    fill('Title', WORD, held),
    fill('Body', OTHER, held),
    click('Save', ['PATCH /api/notes/1', { title: WORD, body: OTHER }]),
  ];
  expect(writesOf(start, doing('/notes/1', steps, { record: 'Plant beans' }))[0].recipe).toMatchObject({
    name: 'update_note',
    parameters: { required: ['id'] },
    outcome: [{ path: '/api/notes/*', carries: ['title', 'body'] }],
  });
});

test('a delete is checked by its row too, and starts unticked', () => {
  expect(writesOf(start, doing('/notes', [inRow(notes, click('Delete', ['DELETE /api/notes/1']))]))).toMatchObject([
    {
      ticked: false,
      caution: 'it deletes',
      recipe: {
        name: 'delete_note',
        outcome: [{ method: 'DELETE' }, { check: 'row', key: { param: 'title' }, gone: true }],
      },
    },
  ]);
});

test('a button that swaps its label sets a state, and is one operation from either side', () => {
  const from = (label, line) => writesOf(start, doing('/notes', [inRow(notes, click(label, [line]))]))[0];
  const [on, off] = [from('Star', 'POST /notes/1/star'), from('Unstar', 'POST /notes/1/unstar')];
  expect(on.recipe).toMatchObject({ name: 'star_note', steps: [{ do: 'set_checked', value: { param: 'starred' } }] });
  expect(off.operation).toBe(on.operation);
});

test('the same steps give the same recipe, whoever took them', () => {
  const made = ['explored', 'recorded', 'taught'].map((source) => {
    const model = modelFrom(start, { ...adding('POST /api/notes'), source });
    return recipeOf(
      model.types[0].operations.find(({ effect }) => effect === 'create'),
      'notes',
      model,
    );
  });
  expect(made.slice(1)).toEqual([made[0], made[0]]);
});

test('of several taught writes, a draft of the last is dropped, and one that holds something else is checked', () => {
  const steps = [
    fill('Label', WORD),
    click('Attach', ['POST /labels', { WORD }]),
    fill('Text', OTHER),
    click('Preview', ['PUT /draft', { OTHER }]),
    click('Comment', ['POST /comments', { OTHER }]),
  ];
  const model = modelFrom(start, doing('/notes', steps, { source: 'recorded' }));
  const operation = model.types.flatMap(({ operations }) => operations).find(({ changes }) => changes.length > 0);
  expect(recipeOf(operation, 'notes', model).outcome.map(({ path }) => path)).toEqual(['/labels', '/comments']);
});

test('two operations that earn one name both stay, under names that tell them apart', () => {
  expect(namesFrom(start, adding('POST /api/notes'), adding('POST /api/team/notes'))).toEqual([
    'create_note',
    'create_note_team',
    'list_notes',
  ]);
  const byKind = (kind) => adding('POST /save', 'Add note', { kind, title: WORD });
  expect(writesOf(start, byKind('private'), byKind('shared'))).toHaveLength(2);
  const other = view('/archive', {
    heading: 'Notes',
    creators: ['New note'],
    lists: [
      list([
        { title: 'Old', due: 'x' },
        { title: 'Older', due: 'y' },
      ]),
    ],
  });
  expect(namesFrom(start, other)).toEqual(['list_notes', 'list_notes_archive']);
});

test('making a record from another is not the same as making one from nothing', () => {
  const copying = { ...adding('POST /api/notes', 'Add subnote'), place: doing('/notes/1', []).place };
  expect(namesFrom(start, adding('POST /api/notes'), copying)).toEqual(['create_note', 'create_subnote', 'list_notes']);
});

test('two buttons that differ only in a value that they send are two operations', () => {
  const setting = (label, state) => doing('/notes', [inRow(notes, click(label, ['POST /api/notes/1', { state }]))]);
  expect(namesFrom(start, setting('Approve', 'approved'), setting('Reject', 'rejected'))).toEqual([
    'approve_note',
    'list_notes',
    'reject_note',
  ]);
});

test('so are two that differ in a code, and two forms that change different parts of a record', () => {
  const setting = (label, status) => doing('/notes', [inRow(notes, click(label, ['POST /api/notes/1', { status }]))]);
  const editing = (...fields) =>
    doing('/notes/1', [
      ...fields.map((name, at) => fill(name, [WORD, OTHER][at], { filled: true })),
      click('Save', ['PATCH /api/notes/1', { [fields[0]]: WORD, [fields[1]]: OTHER }]),
    ]);
  expect(
    writesOf(start, setting('Approve', 2), setting('Reject', 3), editing('title', 'body'), editing('street', 'city')),
  ).toHaveLength(4);
});

test('one form under two addresses is one draft', () => {
  const from = (path) =>
    doing(path, [fill('Title', WORD), click('Add note', ['POST /post.php', `action=add&title=${WORD}`])]);
  expect(writesOf(view('/'), from('/'), from('/index.php'))).toHaveLength(1);
});

test('two ways to do one thing give one draft, and the second stands in when the first fails', () => {
  const model = modelFrom(
    start,
    doing('/notes', [inRow(notes, click('Archive', ['POST /notes/1/archive']))]),
    doing('/notes/2', [click('Archive', ['POST /notes/2/archive'])]),
  );
  const archiving = (replays) => draftsOf(proposalsOf(model, replays)).filter(({ recipe }) => recipe.risk !== 'safe');
  const [first, ...rest] = archiving({});
  expect([first.recipe.view.url, rest]).toEqual(['/notes', []]);
  expect(archiving({ [replayKey(first.recipe)]: { error: 'no' } })).toMatchObject([
    { operation: first.operation, ticked: true, recipe: { view: { url: '/notes/{id}' } } },
  ]);
});

test('an identity outlasts other words, another page and other values', () => {
  const [before] = writesOf(start, adding('POST /api/notes'));
  const [after] = writesOf(
    view('/memos', { heading: 'Memos' }),
    doing('/memos', [fill('Betreff', OTHER), click('New memo', ['POST /api/notes', { title: OTHER }])]),
  );
  expect([after.recipe.name, after.operation]).toEqual(['create_memo', before.operation]);
});

test('away from the start, a list is drafted only where more than its layout says that it holds records', () => {
  const ticks = (rows) =>
    draftsFrom(view('/'), view('/notes', { weight: 0.9, heading: 'Notes', lists: [list(rows)] })).map(
      ({ ticked }) => ticked,
    );
  const rowsWith = (more) => ['Plant beans', 'Mend gate'].map((title, id) => ({ title, ...more(id) }));
  expect([
    ticks(rowsWith(() => ({}))),
    ticks(rowsWith((id) => ({ detail: `Hint ${id}`, url: ['/help/7', '/timeline'][id] }))),
    ticks(rowsWith((id) => ({ url: `/notes/${id}` }))),
    ticks(rowsWith((id) => ({ due: `May ${id}` }))),
  ]).toEqual([[], [], [true], [true]]);
});

test('a draft is named for the type that its request makes, also where an entry script takes the route', () => {
  const saving = (line, body) =>
    writesOf(view('/new.php'), doing('/new.php', [fill('Title', WORD), click('Save draft', [line, body])]))[0].recipe;
  expect(saving('POST /index.php?route=/v2/essays/9', { id: 9, title: WORD })).toMatchObject({
    name: 'create_draft_essay',
    description: "Create a draft essay. Returns the page's URL, and any id or message from the app.",
  });
  expect(saving('POST /store.php', `title=${WORD}`).name).toBe('create_draft');
});

test('a Publish that was never pressed is named for what its page saves as a draft', () => {
  const publish = { ...click('Publish'), danger: 'it publishes', untried: {} };
  const saving = click('Save draft', ['POST /api/essays', { title: WORD }]);
  const traces = [saving, publish].map((press) => doing('/new.php', [fill('Title', WORD), press]));
  expect(namesFrom(view('/new.php'), ...traces)).toEqual(['create_and_publish_essay', 'create_draft_essay']);
});

test('of two updates of one record, the lesser is named for a field that the other lacks', () => {
  const editing = (label, line) =>
    doing(
      '/notes/1',
      [
        fill(label, WORD, { filled: true }),
        fill('Title', OTHER, { filled: true }),
        click('Save', [line, { [label]: WORD, OTHER }]),
      ],
      { record: 'Plant beans' },
    );
  expect(namesFrom(start, editing('Due', 'PUT /notes/1'), editing('Body', 'PUT /index/1'))).toContain(
    'update_note_body',
  );
});

test('parts of a row that only a number would tell apart are one list of details', () => {
  const cards = list(['Plant beans', 'Mend gate'].map((title) => ({ title, detail: 'Ada', detail_2: 'Garden' })));
  for (const field of cards.list.fields) field.selector = `.${field.name}`;
  const [{ recipe }] = draftsFrom(view('/notes', { heading: 'Notes', lists: [cards] }));
  expect(recipe.steps[0].list.fields).toEqual([
    { name: 'title', selector: '.title', read: 'text' },
    { name: 'details', selector: '.detail, .detail_2', read: 'texts' },
  ]);
});

test('a parameter is named neither by a number, by its example nor by the record that it was learned on', () => {
  const [{ recipe }] = writesOf(
    start,
    doing('/notes', [
      inRow(notes, click('Edit')),
      fill('Rename "Plant beans" to', WORD, { name: 'title', filled: true }),
      fill('', OTHER, { name: 'estimate', placeholder: '1h 30m' }),
      click('Save', ['PUT /notes/1', { title: WORD, estimate: OTHER }]),
    ]),
  );
  expect(Object.keys(recipe.parameters.properties)).toEqual(['title', 'to', 'estimate']);
  expect(recipe.parameters.properties.estimate.description).toBe('estimate, such as "1h 30m"');
});

test('a button that does two things to a record starts unticked', () => {
  const isTicked = (label) =>
    writesOf(
      start,
      doing('/notes', [
        inRow(notes, click('Comment')),
        fill('Text', WORD),
        click(label, ['POST /notes/1/comments', { text: WORD }]),
      ]),
    )[0].ticked;
  expect([isTicked('Comment'), isTicked('Approve and comment')]).toEqual([true, false]);
});

test("a record's text that stands before a field does not name it", () => {
  const steps = [fill('Mend gate', WORD, { name: 'topic' }), click('Add note', ['POST /notes', { topic: WORD }])];
  expect(writesOf(start, doing('/notes', steps))[0].recipe.parameters.required).toEqual(['topic']);
});

test('an update that can change nothing more than a better one is not drafted', () => {
  const editing = (path, line, ...labels) =>
    doing(
      path,
      [
        ...labels.map((label, index) => fill(label, [WORD, OTHER][index], { filled: true })),
        click('Save', [line, { title: WORD, body: OTHER }]),
      ],
      { record: 'Plant beans', weight: path.includes('print') ? 0.8 : 1 },
    );
  const full = editing('/notes/1', 'PATCH /api/notes/1', 'Title', 'Body');
  const again = editing('/notes/1/print', 'PUT /api/printable/notes/1', 'Title', 'Body');
  expect(writesOf(start, full, again).map(({ recipe }) => recipe.name)).toEqual(['update_note']);
});

test("an icon's class names are quoted in no description", () => {
  const icon = { ...click('flag icn flagged', ['POST /api/notes/1/flag']), control: { hint: 'flag icn flagged' } };
  const [{ recipe }] = writesOf(start, doing('/notes', [inRow(notes, icon)]));
  expect(recipe.name).toBe('flag_note');
  expect(recipe.description).not.toContain('icn');
});

test("a label's own word for its record stays out of the name", () => {
  const marking = click('Mark this Notiz as spam', ['POST /api/notes/1/spam']);
  expect(namesFrom(start, doing('/notes', [inRow(notes, marking)]))).toContain('mark_note_spam');
});

test("a row's menu item that makes something for the whole list is not a tool on that row", () => {
  const making = (line) => writesOf(start, doing('/notes', [inRow(notes, click('New folder', [line]))]));
  expect([making('POST /api/folders').length, making('POST /api/notes/1/folders').length]).toEqual([0, 1]);
});

test('a far page that shows the records of a nearer list again gives no second list', () => {
  const preview = (titles) =>
    view('/themes', {
      heading: 'Themes',
      weight: 0.4,
      lists: [list(titles.map((title, index) => ({ title, url: `/themes/${index + 1}` })))],
    });
  expect(namesFrom(start, preview(['Light', 'Dark']))).toContain('list_themes');
  expect(namesFrom(start, preview(['Plant beans', 'Mend gate']))).toEqual(['list_notes']);
});

test('on a page in another language, a record is called what its request calls it in English', () => {
  const german = view('/notes', { heading: 'Notizen', language: 'de', lists: [notes] });
  const adding = (line) => doing('/notes', [fill('Name', WORD), click('Gruppe hinzufügen', [line, { name: WORD }])]);
  expect(namesFrom(german, adding('POST /?action=group-create'))).toContain('create_group');
  expect(namesFrom(german, adding('POST /?action=note-create'))).toContain('create_gruppe');
  const named = doing('/notes', [
    fill('Name', WORD),
    click('Options Allgemein hinzufügen', ['POST /options', { name: WORD }]),
  ]);
  expect(namesFrom(german, named)).toContain('create_options_allgemein');
});

test('an update that only saves a draft says so', () => {
  const describedBy = (label) => {
    const steps = [fill('Title', WORD, { filled: true }), click(label, ['POST /notes/1', `title=${WORD}`])];
    return writesOf(start, doing('/notes/1', steps))[0].recipe.description;
  };
  expect(describedBy('Save draft')).toContain('It saves them as a draft.');
  expect(describedBy('Save')).not.toContain('draft');
});

test("a control that bears its page's record's name makes no tool", () => {
  const pressing = (label) => {
    const trace = doing('/notes/1', [click(label, ['POST /notes/1/seen'])]);
    return writesOf(start, { ...trace, place: { ...trace.place, record: 'Quince jelly' } });
  };
  expect([pressing('Quince jelly').length, pressing('Escalate').length]).toEqual([0, 1]);
});

test.each([
  ['/notes/add/memo/1', true],
  ['/notes/1/new', true],
  ['/notes/1', false],
])("whether the id of a form at %s is named as the parent's: %s", (path, isParent) => {
  const [{ recipe }] = writesOf(
    start,
    doing(path, [fill('Title', WORD), click('Add note', ['POST /notes', `title=${WORD}`])]),
  );
  expect([recipe.intent.effect, recipe.view.url.includes('{parent_id}')]).toEqual(['create', isParent]);
});

test("a column that is headed by the records' own noun is spoken of as their name", () => {
  const named = list(['Plant beans', 'Mend gate'].map((note, index) => ({ note, url: `/notes/${index + 1}` })));
  const [{ recipe }] = writesOf(
    view('/notes', { heading: 'Notes', lists: [named] }),
    doing('/notes', [inRow(named, click('Delete', ['DELETE /notes/1', '']))]),
  );
  expect([recipe.parameters.required, recipe.description]).toEqual([
    ['note'],
    expect.stringContaining('Delete a note, given its name.'),
  ]);
});
