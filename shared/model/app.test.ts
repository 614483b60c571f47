import { expect, test } from 'vitest';
import { identifyApp } from './app.ts';

const page = { title: '', siteName: '', scripts: [], links: [] };
const at = (paths: string[]) => paths.map((path) => `http://localhost:3000${path}`);

test.each([
  [{ url: 'https://sites.google.com/' }, 'google-sites'],
  [{ url: 'http://127.0.0.1:3000/', title: '(3) Inbox | Post Room' }, 'post-room'],
  [{ url: 'http://localhost/wiki.php', title: 'start [Team wiki]' }, 'team-wiki'],
])('%j is named %s', (changes, name) => {
  expect(identifyApp({ ...page, ...changes }).name).toBe(name);
});

test("an app's base path holds its links or, where its scripts lie beside it, those", () => {
  const links = at(['/demos/one', '/demos/two', '/demos/three']);
  const [url = ''] = at(['/demos/four/']);
  expect(identifyApp({ ...page, url, links, scripts: at(['/static/app.js']) }).basePath).toBe('/demos/');
  expect(identifyApp({ ...page, url, links, scripts: at(['/demos/four/app.js']) }).basePath).toBe('/demos/four/');
});
