import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../root.ts';
import { referencePages } from './reference.ts';

test.each(Object.entries(referencePages()))('%s is current; if not, run `npm run docs`', (path, text) => {
  expect(readFileSync(join(ROOT, path), 'utf8').replaceAll('\r\n', '\n')).toBe(text);
});
