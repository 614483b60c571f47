import { expect, test } from 'vitest';
import { browserProcess } from './browser-process.ts';

const powershell = async (_program, args) => (args.at(-1).includes("'ProcessId=20'") ? '10\r\n' : '');

test.each([
  ['linux', powershell, 20],
  ['win32', powershell, 10],
  ['win32', () => Promise.reject(new Error('A policy blocks PowerShell.')), 20],
])("on %s, the browser's process is found", async (system, run, browser) => {
  expect(await browserProcess(20, system, run)).toBe(browser);
});
