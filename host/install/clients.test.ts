import { expect, test } from 'vitest';
import { clientFile, clientNamed, lastingPath } from './clients.ts';

test.each([
  [
    'Claude Desktop',
    'darwin',
    '/Users/zoe',
    '/Users/zoe/Library/Application Support/Claude/claude_desktop_config.json',
  ],
  ['claude_desktop', 'win32', 'C:\\zoe', 'C:\\zoe\\AppData\\Roaming\\Claude\\claude_desktop_config.json'],
  ['VS Code', 'linux', '/home/zoe', '/home/zoe/.config/Code/User/mcp.json'],
  ['cursor', 'win32', 'C:\\zoe', 'C:\\zoe\\.cursor\\mcp.json'],
])('%s on %s', (typed, system, userHome, file) => {
  expect(clientFile(clientNamed(typed), { system, userHome, variables: {} })).toBe(file);
});

test.each([
  ['/opt/homebrew/Cellar/node/25.1.0/bin/node', '/opt/homebrew/opt/node/bin/node'],
  ['/usr/local/Cellar/node@22/22.12.0_1/bin/node', '/usr/local/opt/node@22/bin/node'],
  ['/usr/bin/node', '/usr/bin/node'],
])('%s is printed as %s', (node, printed) => {
  expect(lastingPath(node)).toBe(printed);
});

test("Claude Desktop's Windows package has a file of its own", () => {
  const folder = 'D:\\local\\Packages\\Claude_pzs8sxrjxfjjc\\LocalCache\\Roaming\\Claude';
  const machine = { system: 'win32', userHome: 'C:\\zoe', variables: { LOCALAPPDATA: 'D:\\local' } };
  expect(clientFile(clientNamed('claude-desktop'), machine, (path) => path === folder)).toBe(
    `${folder}\\claude_desktop_config.json`,
  );
});
