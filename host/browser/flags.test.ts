import puppeteer from 'puppeteer-core';
import { expect, test } from 'vitest';
import { launchFlags } from './flags.ts';

function commandLine(facts) {
  const { added, dropped } = launchFlags({ system: 'linux', headless: true, profile: 'own', isRoot: false, ...facts });
  return puppeteer.defaultArgs({ args: added }).filter((flag) => !dropped.includes(flag));
}

test.each([
  ['--use-mock-keychain', { profile: 'foreign' }],
  ['--password-store=basic', { profile: 'foreign' }],
  ['--disable-popup-blocking', { headless: false }],
  ['--restore-last-session', { profile: 'temporary' }],
])('%s is left out for %j', (flag, facts) => {
  expect(commandLine({})).toContain(flag);
  expect(commandLine(facts)).not.toContain(flag);
});

test.each([
  ['--no-sandbox', { isRoot: true }],
  ['--do-not-de-elevate', { system: 'win32' }],
])('%s is only for %j', (flag, facts) => {
  expect(commandLine({})).not.toContain(flag);
  expect(commandLine(facts)).toContain(flag);
});
