import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { DIST } from '../host/package-paths.ts';
import { openStore } from '../host/store/store.ts';
import { dependencies } from '../package.json';
import { zipExtension } from '../scripts/build/zip.ts';
import { installLedger } from './support/ledger.ts';
import { makeHome } from './support/mcp.ts';

test('the package, the zip and a generated server carry the licences of what they bundle', async () => {
  const home = makeHome();
  onTestFinished(() => home.remove());
  await installLedger(home.path, 'http://127.0.0.1/', { profile: 'any' });
  await openStore(home.path).settled();
  const host = readFileSync(join(DIST, 'host/LICENCES.txt'), 'utf8');
  const zip = strFromU8(unzipSync(zipExtension())['LICENCES.txt']);
  const server = readFileSync(join(home.path, 'MCPs/ledger/server/LICENCES.txt'), 'utf8');
  const lacking = (text, names) => names.filter((name) => !text.includes(`\n${name} `));

  expect(lacking(host + zip, Object.keys(dependencies))).toEqual([]);
  expect(lacking(zip, ['preact', 'dom-accessibility-api'])).toEqual([]);
  expect(lacking(server, ['puppeteer-core', 'dom-accessibility-api', '@modelcontextprotocol/sdk'])).toEqual([]);
  // Some packages ship no licence text, so the Apache and MIT texts must be there from another package.
  for (const text of [host, server]) expect(text).toContain('TERMS AND CONDITIONS FOR USE, REPRODUCTION');
  for (const text of [host, zip, server]) expect(text).toContain('Permission is hereby granted');
});
