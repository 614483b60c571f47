import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expandUrl } from '../recipe/url-template.ts';
import { noteNamedLinks, noteRowLinks, type Routes, routeFor, viewKey } from './routes.ts';

const ORIGIN = 'https://app.test';
const routesFrom = (start: string): Routes => ({ start: ORIGIN + start, names: {}, pageKeys: [] });

test.each([
  ['/orders/17/edit', '/orders/{id}/edit'],
  ['/#/tickets/AB-12', '/#/tickets/{id}'],
  ['/orders?page=2&sort=date', '/orders'],
  ['/orders?customer_id=4', '/orders'],
  ['/index.php?action=edit&id=7', '/index.php?action=edit&id={id}'],
  ['/links/mzZuqA', '/links/{id}'],
  ['/files/notes.md', '/files/{file}'],
  ['/compare/main...main', '/compare/main...main'],
])('%s is the view %s', (path, template) => {
  expect(routeFor(routesFrom('/'), ORIGIN + path).template).toBe(template);
});

test('the names that the start page lies within are places, and what lies below them is a record', () => {
  const routes = routesFrom('/ada/notes/issues');
  noteNamedLinks(routes, [
    { href: `${ORIGIN}/ada`, text: 'ada', hint: 'repo header' },
    { href: `${ORIGIN}/ada/notes`, text: 'notes', hint: 'repo header' },
  ]);
  const { template, variables } = routeFor(routes, `${ORIGIN}/ada/notes/issues/3`);
  expect(template).toBe('/{owner}/{repo}/issues/{id}');
  expect(variables.map(({ kind }) => kind)).toEqual(['place', 'place', 'record']);
  expect(routeFor(routes, `${ORIGIN}/ada`).template).toBe('/{owner}');
});

test("an id in the start page's query is a place", () => {
  const { variables } = routeFor(routesFrom('/board?project_id=3'), `${ORIGIN}/tasks?project_id=3`);
  expect(variables).toMatchObject([{ name: 'project_id', kind: 'place' }]);
});

test("the part in which rows' links differ names the row", () => {
  const routes = routesFrom('/');
  noteRowLinks(routes, [`${ORIGIN}/posts/spring`, `${ORIGIN}/posts/autumn`]);
  noteRowLinks(routes, [`${ORIGIN}/post.php?post=1`, `${ORIGIN}/post.php?post=2`]);
  expect(viewKey(routes, `${ORIGIN}/posts/spring`)).toBe(viewKey(routes, `${ORIGIN}/posts/autumn`));
  expect(routeFor(routes, `${ORIGIN}/post.php?post=2`).template).toBe('/post.php?post={id}');
});

test('a template with its own values gives back the address', () => {
  const segment = fc.oneof(
    fc.stringMatching(/^[a-z]{1,8}$/),
    fc.nat().map(String),
    fc.uuid(),
    fc.constant('read me.txt'),
  );
  fc.assert(
    fc.property(fc.array(segment, { minLength: 1, maxLength: 5 }), fc.constantFrom('/', '/#/'), (segments, head) => {
      const address = ORIGIN + head + segments.map(encodeURIComponent).join('/');
      const { template, variables } = routeFor(routesFrom('/'), address);
      const values = Object.fromEntries(variables.map(({ name, value }) => [name, value]));
      expect(expandUrl(ORIGIN, template, values)).toBe(address);
    }),
    { seed: 4, numRuns: 300 },
  );
});
