import type { Server } from '../apps/real-app.ts';
import { storageOf } from '../apps/verdaccio.ts';
import type { Values } from '../choose.ts';
import { listsExactly, mentions, QUERY, READ, seeded, type Task } from './task.ts';

const DETAIL = `${READ}_(package|detail)(_details?)?`;

function named(name: string): Values {
  return { 'package|package_name|name|id|package_id': name };
}

async function namesOf(server: Server): Promise<string[]> {
  return Object.keys(await storageOf(server)).flatMap((path) => /^(.+)\/package\.json$/.exec(path)?.[1] ?? []);
}

/** There are only five, because packages are published, tagged and removed with npm, not in the browser. */
export const verdaccioTasks: Task[] = [
  seeded('List packages', [{ tool: '(list|search)_packages' }], async (server, result) =>
    listsExactly(result, await namesOf(server)),
  ),
  seeded(
    'Search packages',
    [{ tool: '(search|find|filter|list)_packages?|search', needs: { [QUERY]: 'logger' } }],
    async (server, result) => listsExactly(result, ['acme-logger'], await namesOf(server)),
  ),
  seeded(
    "Read a package's readme",
    [`${READ}_(package_)?readme`, DETAIL].map((tool) => ({ tool, offers: named('acme-money') })),
    (_server, result) => mentions(result, 'Amounts are kept in whole cents'),
  ),
  seeded(
    "See a package's versions",
    [`(list|${READ})_(package_)?versions`, DETAIL].map((tool) => ({ tool, offers: named('acme-logger') })),
    (_server, result) => ['1.0.0', '1.1.0', '2.0.3'].every((version) => mentions(result, version)),
  ),
  seeded(
    'See what a package depends on',
    [`(list|${READ})_(package_)?dependencies`, DETAIL].map((tool) => ({ tool, offers: named('acme-invoices') })),
    (_server, result) => mentions(result, 'acme-money') && mentions(result, '^3.0.0'),
  ),
];
