import { readFileSync } from 'node:fs';
import { compileFunction } from 'node:vm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hashRecipe } from '../../shared/recipe/hash.ts';
import type { Recipe } from '../../shared/recipe/recipe.ts';
import { createNote, makeRecipe, NOTE_RECIPES, renameNote } from '../../tests/apps/notes-app.ts';
import type { State } from '../files/schemas.ts';
import { recipeOf, run } from '../mcp/generated/commands.ts';
import { builders } from './builders.ts';
import { renderCommands } from './commands-file.ts';
import { renderReadme } from './documents.ts';
import type { Templates } from './templates.ts';

const templates = Object.fromEntries(
  ['script-helpers.mjs', 'commands.mjs.tpl', 'README.md.tpl'].map((name) => [
    name,
    readFileSync(new URL(`../../templates/${name}`, import.meta.url), 'utf8'),
  ]),
) as Templates;

function stateOf(rounds: Recipe[][], displayName = 'Notes'): State {
  const tools = rounds.flatMap((recipes, round) =>
    recipes.map((recipe) => ({ recipe, round, hash: '', policy: 'allow' as const, repairs: [], wording: {} })),
  );
  const app = { name: 'notes', displayName, url: 'https://notes.test/', basePath: '/', frameOrigins: [] };
  return { app, version: '1.0.0', tools, recentCalls: [] };
}

/** Evaluates the module's text, as it is after a round trip through UTF-8. */
function load(source: string): Record<string, unknown> {
  const body = Buffer.from(source)
    .toString()
    .replace(/^import .*/m, '"use strict";')
    .replace(/^export \{ (\w+) as (\w+) \};/gm, 'exports.$2 = $1;')
    .replace(/^export async function (\w+)/gm, 'exports.$1 = $1;\nasync function $1')
    .replace(/^export const/m, 'const');
  const exports = {};
  compileFunction(body, ['exports', 'builders', 'run'])(exports, builders, run);
  return exports;
}

async function expectLossless(recipes: Recipe[], displayName?: string) {
  const commands = load(renderCommands(stateOf([recipes], displayName), templates));
  for (const recipe of recipes) expect(hashRecipe(await recipeOf(commands, recipe.name))).toBe(hashRecipe(recipe));
}

function everyKind(name: string, text: string): Recipe {
  const element = {
    description: text,
    locators: [
      { by: 'role', role: text, name: text },
      { by: 'attribute', name: text, value: text },
      { by: 'label', text },
      { by: 'role_text', role: text, text },
      { by: 'css', selector: text },
      { by: 'text', text },
      { by: 'position', selector: text },
    ],
    fingerprint: { tag: 'a', attributes: { [text]: text } },
    shadow: [{ host: text, closed: true }],
  };
  const value = { param: 'value' };
  const list = { rows: text, key: 'title', fields: [{ name: 'title', label: text }] };
  const target = { ...element, frames: [element] };
  const inRow = { ...element, row: { list, key: value } };
  return makeRecipe(name, {
    id: 'drafted_name',
    description: `Does ${text}`,
    risk: 'cautious',
    intent: { effect: 'act', entity: text },
    parameters: {
      type: 'object',
      properties: { value: { type: 'string', description: text, default: text, [`x${text}`]: 1 } },
    },
    view: { url: '/{value}', guard: target, local: true },
    steps: [
      { do: 'open', url: '/a', when: 'value' },
      ...['click', 'double_click', 'right_click', 'hover', 'download'].map((kind) => ({ do: kind, target })),
      ...['fill', 'select', 'upload'].map((kind) => ({ do: kind, target: inRow, value })),
      { do: 'set_checked', target, value: false, whenOn: inRow },
      { do: 'press', key: 'Enter', target, commits: true },
      { do: 'drag', target, to: inRow },
      { do: 'scroll', to: 'target', target },
      { do: 'wait_for', text, gone: true },
      { do: 'answer_dialog', accept: false, value: text },
      { do: 'read', list },
      { do: 'read' },
    ],
    outcome: [
      { check: 'request', method: 'POST', path: text, carries: ['value'] },
      { check: 'storage' },
      { check: 'text', text: value },
      { check: 'row', list, key: text, gone: true },
      { check: 'target', target },
    ],
  });
}

const PIECES = [
  '*/',
  '/*',
  '`',
  `\${process.exit()}`,
  "'",
  '\\',
  '\n',
  '\r',
  '\u2028',
  '\u202e',
  '\ud800',
  '{{tools}}',
  '$&',
  '__proto__',
  '🙂',
  '9',
];
const pageText = fc
  .array(fc.oneof(fc.constantFrom(...PIECES), fc.string({ unit: 'binary', maxLength: 4 })), { maxLength: 5 })
  .map((parts) => parts.join(''));

test('a command builds exactly the approved recipe, whatever text the page held', async () => {
  const property = fc.asyncProperty(pageText, (text) =>
    expectLossless([everyKind('first', text), everyKind('second', text)], text),
  );
  await fc.assert(property, { seed: 6, numRuns: 60, examples: PIECES.map((piece) => [piece]) });
});

test('a tool can be named like a keyword, a builder or a helper', async () => {
  await expectLossless(
    ['delete', 'click', 'run', 'sleep', 'builders', 'args', 'default'].map((name) => ({
      ...createNote,
      id: name,
      name,
    })),
  );
});

test('targets and shared steps are defined once, under names', () => {
  const source = renderCommands(
    stateOf([[...NOTE_RECIPES, { ...renameNote, id: 'edit_note', name: 'edit_note' }]]),
    templates,
  );
  expect(source.match(/byRole\('textbox', 'Title'\)/g)).toHaveLength(1);
  expect(source).toContain("steps: [fill(titleField, param('title')), click(addNoteButton, { commits: true })],");
  expect(source.match(/steps: \[\.\.\.fillTitleFieldClickSaveButton\]/g)).toHaveLength(2);
});

test('adding a tool that shares targets and steps leaves the text of the others as it was', () => {
  const blocksOf = (source: string) => source.slice(source.indexOf('// ---- 1.')).trim().split('\n\n');
  const before = blocksOf(renderCommands(stateOf([NOTE_RECIPES]), templates));
  const after = blocksOf(
    renderCommands(stateOf([NOTE_RECIPES, [{ ...createNote, id: 'add_note', name: 'add_note' }]]), templates),
  );
  expect(after.filter((block) => before.includes(block))).toEqual(before);
  expect(after.length).toBeGreaterThan(before.length);
});

test('page text makes no link, markup, heading or table cell in the README', () => {
  const description = '# Hi\n<img src=x> [go](https://elsewhere.test) | `code`';
  const readme = renderReadme(stateOf([[makeRecipe('look', { description })]]), '/index.mjs', templates);
  expect(readme).toContain('\n\\# Hi \\<img src=x\\> \\[go\\](https\\://elsewhere.test) \\| \\`code\\`\n');
});
