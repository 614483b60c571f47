import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readEnvironment } from './environment.ts';

test('with nothing set, the browser is the visible one with the logins', () => {
  expect(readEnvironment({ ROTE_HOME: '/data', BROWSER_MODE: '', CHROME_CDP_URL: ' ' })).toMatchObject({
    browserMode: 'visible',
    dataMode: 'user',
    remoteBrowser: undefined,
    profileDirectory: '/data/profile',
  });
});

test('values are read as people type them', () => {
  const typed = {
    BROWSER_MODE: 'Headless\r',
    DATA_MODE: '"SANDBOX"',
    ROTE_HOME: '~/my apps',
    CHROME_ARGS: '--a=b c --d',
  };
  expect(readEnvironment(typed)).toMatchObject({
    browserMode: 'headless',
    dataMode: 'sandbox',
    home: join(homedir(), 'my apps'),
    chromeArguments: ['--a=b c', '--d'],
  });
});

test.each([
  [{ CHROME_CDP_URL: 'localhost:9222' }, 'http://localhost:9222/'],
  [{ CHROME_CDP_URL: '9222' }, 'http://127.0.0.1:9222/'],
  [{ BROWSER_WS_ENDPOINT: 'WSS://farm.test/run?key=k' }, 'wss://farm.test/run?key=k'],
])('the remote browser of %j is %s', (variables, address) => {
  expect(readEnvironment(variables).remoteBrowser).toBe(address);
});

test.each([
  [{ BROWSER_MODE: 'hidden' }, 'BROWSER_MODE is "hidden".'],
  [{ ROTE_STEP_MS: '10s' }, 'ROTE_STEP_MS is "10s".'],
  [{ CHROME_CDP_URL: 'ftp://key@farm.test' }, /^CHROME_CDP_URL is not an http or ws address\.$/],
])('%j is refused by name', (variables, message) => {
  expect(() => readEnvironment(variables)).toThrow(message);
});
