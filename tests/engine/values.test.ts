import { describe, expect, test } from 'vitest';
import { canBorrow } from '../../shared/engine/borrow.ts';
import type { Check } from '../../shared/recipe/step.ts';
import { pressKey } from '../../shared/tab/input.ts';
import { Bench, commit, css, fill } from './harness.ts';

const bench = new Bench();
const STEPS = [fill(css('input'), 'value'), commit(css('button'))];
const outcome: Check[] = [{ check: 'request', method: 'POST', path: '/save', carries: ['value'] }];

async function stored(input: string, value: string, language = 'en') {
  bench.serve(
    `<form lang=${language} onsubmit="event.preventDefault(); save(field.value)">${input.replace('<input', '<input id=field')}<button>Save</button></form>`,
  );
  const result = await bench.write(STEPS, { value }, { outcome });
  return result.success ? bench.saved()[0] : [result.category, ...bench.saved()];
}

const GERMAN = `onblur="value = Number(value.replaceAll('.', '').replace(',', '.')).toLocaleString('de', { minimumFractionDigits: 2, maximumFractionDigits: 2 })"`;
const CENTS = `oninput="value = (value.replace(/\\D/g, '') / 100).toFixed(2)"`;
const DAY_MASK = `oninput="value = value.replace(/\\D/g, '').replace(/^(..)(..)/, '$1/$2/')"`;

describe('a value is written as its field wants it', () => {
  test.each([
    ['an amount that is rewritten on leaving', `<input ${GERMAN}>`, '12.50', '12,50'],
    ['a large one', `<input ${GERMAN}>`, '1234.5', '1.234,50'],
    ['one with three places', `<input ${GERMAN}>`, '1.250', '1,25'],
    ['a whole one', `<input ${GERMAN}>`, '1250', '1.250,00'],
    ['one given with a comma', `<input ${GERMAN}>`, '12,5', '12,50'],
    ['an amount by its placeholder', '<input placeholder="0,00">', '12.5', '12,5'],
    ['an amount whose digits come in from the right', `<input ${CENTS}>`, '12.5', '12.50'],
    ['a day by its placeholder', '<input placeholder="TT.MM.JJJJ">', '2027-03-04', '04.03.2027'],
    ['a day by the one it holds', '<input value="12/31/2026">', '2027-03-04', '03/04/2027'],
  ])('%s', async (_name, input, value, expected) => {
    expect(await stored(input, value)).toBe(expected);
  });

  test("by the page's language, where the field is for numbers", async () => {
    expect(await stored('<input inputmode=decimal>', '12.5', 'de')).toBe('12,5');
  });

  test('a version stays as it is', async () => {
    expect(await stored('<input>', '1.10', 'de')).toBe('1.10');
  });

  test('a day in a mask, where the language tells the order', async () => {
    expect(await stored(`<input ${DAY_MASK}>`, '2027-03-04', 'en-GB')).toBe('04/03/2027');
  });

  test.each([
    ['an amount that would be rounded', `<input ${GERMAN}>`, '12.555'],
    ['a sign that would be dropped', `<input onblur="value = Math.abs(value)">`, '-1.5'],
    ['a mask whose order nothing tells', `<input ${DAY_MASK}>`, '2027-03-04'],
  ])('%s is not sent', async (_name, input, value) => {
    expect(await stored(input, value)).toEqual(['readback_mismatch']);
  });
});

test('an inline editor that saves on being left is not left before its Enter', async () => {
  bench.serve('<div><input onblur="save(value)" onkeydown="event.key === `Enter` && this.blur()"></div>');
  expect(await bench.write([STEPS[0], { do: 'press', key: 'Enter' }], { value: '12.5' })).toMatchObject({
    success: true,
  });
  expect(bench.saved()).toEqual(['12.5']);
});

describe('an app in Latin-1', () => {
  function serveLatin() {
    bench.site.routes['/view'] = (_request, response) =>
      response
        .writeHead(200, { 'content-type': 'text/html; charset=iso-8859-1' })
        .end('<h1>Notes</h1><form method=post action=/save><input name=title><button>Save</button></form>');
  }

  test('gets a text in that encoding, and none that it lacks', async () => {
    serveLatin();
    expect(await bench.write(STEPS, { value: 'Grüße' }, { outcome })).toMatchObject({ success: true });
    expect(await bench.write(STEPS, { value: 'Łódź' }, { outcome })).toMatchObject({ category: 'invalid_input' });
    expect(bench.site.writes().map(({ body }) => body)).toEqual(['title=Gr%FC%DFe']);
  });

  test('gets a query in that encoding', async () => {
    serveLatin();
    const read = { do: 'read', fields: [{ name: 'title', selector: 'h1', read: 'text' }] };
    const { result } = await bench.run(bench.recipe([read], [], { url: '/view?q={query}' }), { query: 'Mü & Co' });
    expect(result.url).toBe(bench.site.url('/view?q=M%FC%20%26%20Co'));
  });
});

test('a key of the person’s in a borrowed tab stops the call, and stays in the field', async () => {
  await bench.visit(`<input oninput="fetch('/typed')"><button disabled onclick="save(1)">Save</button>`);
  const call = { app: bench.app, recipe: bench.recipe(STEPS), args: { value: 'Agent note' } };
  bench.site.routes['/typed'] = async () => {
    bench.site.routes['/typed'] = {};
    await pressKey(bench.tab, 'h');
    await bench.evaluate('document.querySelector("button").disabled = false');
    return {};
  };
  expect(await canBorrow(bench.tab, call)).toBe(true);
  expect(await bench.run(call.recipe, call.args, { inPlace: true })).toMatchObject({
    wasDisturbed: true,
    committed: false,
  });
  expect(await bench.evaluate('document.querySelector("input").value')).toBe('h');
  expect(bench.saved()).toEqual([]);
});
