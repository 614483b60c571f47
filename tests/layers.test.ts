import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../scripts/root.ts';

/** Lowest first. A folder imports only those before it, types included. The empty name is the files beside them. */
const LAYERS = {
  shared: `language result driver recipe protocol requests tab page risk guard engine runtime trust trace direct model
    draft rehearse proving learn teach watch tools validate scripting webmcp service lifecycle bridge`.split(/\s+/),
  host: ['', ...'files generate store bridge browser webmcp install lifecycle mcp cli'.split(' ')],
  extension: 'background content ui webmcp-ui popup sidepanel'.split(' '),
};

const folderOf = (path) => (path.includes('/') ? path.split('/')[0] : '');

test.each(Object.entries(LAYERS))('no folder of %s imports one above it', (top, layers) => {
  const files = readdirSync(`${ROOT}/${top}`, { recursive: true })
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => /(?<!\.test|\.gen)\.tsx?$/.test(file));
  const imports = files.flatMap((file) =>
    [...readFileSync(`${ROOT}/${top}/${file}`, 'utf8').matchAll(/(?:from |import\(?) ?'(\.[^']+)'/g)]
      .map(([, path]) => [file, posix.join(posix.dirname(file), path)])
      .filter(([, imported]) => !imported.startsWith('..')),
  );
  expect(imports.length).toBeGreaterThan(files.length);
  expect(files.filter((file) => !layers.includes(folderOf(file)))).toEqual([]);
  expect(imports.filter(([from, to]) => layers.indexOf(folderOf(to)) > layers.indexOf(folderOf(from)))).toEqual([]);
});
