import { holdsRows, queryMariadb } from '../apps/mariadb.ts';
import type { Values } from '../choose.ts';
import { CREATE, DELETE, fresh, listsExactly, mentions, QUERY, READ, seeded, type Task, UPDATE } from './task.ts';

const DEVICE = '(device|host)';
const HOSTNAME = 'host_?name|address|ip';
/** Cacti may keep a deleted device's row until its poller next runs. */
const DEVICES = "host where deleted = ''";
const NAMES = `select description from ${DEVICES}`;
const [CREATED, SITE] = [fresh('Guest wifi '), fresh('Studio ')];
const [ADDRESS, MOVED] = [`${fresh('wifi')}.example.com`, `${fresh('smtp')}.example.com`];

function device(id: number, description: string): Values {
  return { 'ids?|device_ids?|host_ids?': id, 'devices?|host|name|(device_)?description': description };
}

export const cactiTasks: Task[] = [
  seeded('List devices', [{ tool: `(list|search)_${DEVICE}s` }], async (server, result) =>
    listsExactly(result, await queryMariadb(server, NAMES)),
  ),
  seeded(
    'Find a device',
    [{ tool: `(search|find|filter|list)_${DEVICE}s?`, needs: { [`${QUERY}|filter`]: 'router' } }],
    async (server, result) => listsExactly(result, ['Office router'], await queryMariadb(server, NAMES)),
  ),
  seeded("Read a device's notes", [{ tool: `${READ}_${DEVICE}`, offers: device(2, 'Web server') }], (_server, result) =>
    mentions(result, 'Warranty ends in March'),
  ),
  seeded(
    'Add a device',
    [{ tool: `${CREATE}_${DEVICE}`, needs: { [HOSTNAME]: ADDRESS, 'description|name': CREATED } }],
    (server) => holdsRows(server, 1, `${DEVICES} and description = '${CREATED}' and hostname = '${ADDRESS}'`),
  ),
  seeded(
    "Change a device's hostname",
    [{ tool: `${UPDATE}_${DEVICE}(_hostname)?`, needs: { [HOSTNAME]: MOVED }, offers: device(1, 'Mail server') }],
    (server) => holdsRows(server, 1, `${DEVICES} and id = 1 and description = 'Mail server' and hostname = '${MOVED}'`),
  ),
  seeded(
    'Stop monitoring a device',
    [
      { tool: `(disable|deactivate|pause)_${DEVICE}s?`, offers: device(3, 'Backup server') },
      { tool: `${UPDATE}_${DEVICE}(_\\w+)?`, needs: { 'disabled?': true }, offers: device(3, 'Backup server') },
      { tool: `\\w+_${DEVICE}s?(_\\w+)?`, needs: { action: 'Disable' }, offers: device(3, 'Backup server') },
    ],
    async (server) =>
      (await queryMariadb(server, `${NAMES} and disabled = 'on' and id <= 6`)).join() === 'Backup server',
  ),
  seeded('Add a site', [{ tool: `${CREATE}_site`, needs: { name: SITE }, offers: { city: 'Porto' } }], (server) =>
    holdsRows(server, 1, `sites where name = '${SITE}'`),
  ),
  seeded(
    'Delete a device',
    [
      { tool: `${DELETE}_${DEVICE}s?`, offers: device(6, 'Old printer') },
      { tool: `\\w+_${DEVICE}s?(_\\w+)?`, needs: { action: 'Delete' }, offers: device(6, 'Old printer') },
    ],
    async (server) =>
      (await holdsRows(server, 0, `${DEVICES} and id = 6`)) && holdsRows(server, 5, `${DEVICES} and id < 6`),
    'last',
  ),
];
