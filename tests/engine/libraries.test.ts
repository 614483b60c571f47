import { describe, expect, test } from 'vitest';
import type { Step } from '../../shared/recipe/step.ts';
import { Bench, choose, click, commit, css, fill, HOSTILE, named } from './harness.ts';

const bench = new Bench();

async function rowKey(selector: string) {
  return { description: 'the row', locators: [], row: { list: await bench.list(selector), key: { param: 'title' } } };
}

async function expectSaved(steps: Step[], args: Record<string, unknown>, saved: unknown) {
  const result = await bench.write(steps, args);
  expect(result.error).toBeUndefined();
  expect(bench.saved()).toEqual([saved]);
}

describe('React with Radix', () => {
  test('a dialog with a controlled field, a select, a checkbox, a switch and radios', async () => {
    await bench.visitBundle('react-app.jsx');
    const open = click(await bench.target('button'));
    await bench.read([open], {}, { inPlace: true });
    const steps: Step[] = [
      open,
      fill(await bench.target('input'), 'title'),
      choose(await bench.target('[role=combobox]'), 'size'),
      { do: 'set_checked', target: await bench.target('[role=checkbox]'), value: { param: 'urgent' } },
      { do: 'set_checked', target: await bench.target('[role=switch]'), value: false },
      choose(await bench.target('[role=radiogroup]'), 'colour'),
      commit(await bench.target('[role=dialog] > button:last-of-type')),
    ];
    const task = { title: HOSTILE, size: 'Large', urgent: true, colour: 'Blue' };
    await expectSaved(steps, task, { ...task, shared: false });
  });

  test('a cascading menu', async () => {
    await bench.visitBundle('react-app.jsx');
    const steps: Step[] = [
      click(named('button', 'Actions')),
      { do: 'hover', target: named('menuitem', 'Move to') },
      commit(named('menuitem', 'Archive')),
    ];
    await expectSaved(steps, {}, 'Archive');
  });

  test('a row’s context menu', async () => {
    await bench.visitBundle('react-app.jsx');
    const steps: Step[] = [{ do: 'right_click', target: await rowKey('li') }, commit(named('menuitem', 'Duplicate'))];
    await expectSaved(steps, { title: 'Budget' }, 'Budget');
  });
});

describe('Vue', () => {
  test('a lazy field, an autocomplete fed by the server and a multi-select without roles', async () => {
    bench.site.routes['/people'] = ['Ann Lee', 'Ann', 'Annika'];
    await bench.visitBundle('vue-app.js');
    const steps = [
      fill(await bench.target('#title'), 'title'),
      choose(await bench.target('#owner'), 'owner'),
      choose(await bench.target('#tags'), 'tags'),
      commit(await bench.target('button')),
    ];
    const note = { title: HOSTILE, owner: 'Ann', tags: ['work', 'later'] };
    await expectSaved(steps, note, note);
  });

  test('editing by double click', async () => {
    await bench.visitBundle('vue-app.js');
    const target = named('textbox', 'New name');
    const steps: Step[] = [
      { do: 'double_click', target: await rowKey('li') },
      fill(target, 'name'),
      { do: 'press', key: 'enter', target, commits: true },
    ];
    await expectSaved(steps, { title: 'Budget', name: 'Costs' }, ['Budget', 'Costs']);
  });
});

test('Lit: like fields and buttons, named by slots in nested shadow roots', async () => {
  await bench.visitBundle('lit-app.js');
  const steps = [
    fill(named('textbox', 'Last name'), 'last'),
    fill(await bench.target('input'), 'first'),
    commit(named('button', 'Save')),
  ];
  await expectSaved(steps, { first: 'Ada', last: HOSTILE }, { first: 'Ada', last: HOSTILE });
});

describe('editors', () => {
  const LONG_CODE = `if (a) {\n\tb("\n      }\n\n${'  indented(line);\n'.repeat(800)}${HOSTILE}`;

  test.each([
    ['many lines', { code: LONG_CODE, prose: `${HOSTILE}\n\nThird line` }],
    ['one bracket', { code: '(', prose: 'x' }],
    ['nothing', { code: '', prose: '' }],
  ])('CodeMirror and ProseMirror take %s exactly', async (_name, texts) => {
    await bench.visitBundle('editors.js');
    const steps = [
      fill(await bench.target('.cm-content'), 'code'),
      fill(await bench.target('.ProseMirror'), 'prose'),
      commit(css('#app > button')),
    ];
    await expectSaved(steps, texts, texts);
  });

  test('CodeMirror and ProseMirror keep their text when a line is added', async () => {
    await bench.visitBundle('editors.js');
    const adding = async (selector) => ({ ...fill(await bench.target(selector), 'line'), appends: true });
    const steps = [await adding('.cm-content'), await adding('.ProseMirror'), commit(css('#app > button'))];
    await expectSaved(steps, { line: 'New' }, { code: `${'old line\n'.repeat(500)}\nNew`, prose: 'Old text\nNew' });
  });

  test('Lexical on a busy page has its text replaced', async () => {
    await bench.visitBundle('lexical.js');
    const steps = [fill(css('[role=textbox]'), 'text'), commit(css('#app > button'))];
    await expectSaved(steps, { text: 'Soup of the day' }, 'Soup of the day');
  });

  test('a plain contenteditable', async () => {
    bench.serve(
      '<div contenteditable><b>Old</b> text</div><button onclick=save(previousSibling.innerText)>Save</button>',
    );
    const text = `${HOSTILE}\nSecond line`;
    await expectSaved([fill(css('div'), 'text'), commit(css('button'))], { text }, text);
  });
});
