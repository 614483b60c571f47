import { join } from 'node:path';
import type { Server } from '../apps/real-app.ts';
import { configOf } from '../apps/syncthing.ts';
import { CREATE, DELETE, fresh, listsExactly, type Plan, seeded, type Task, UPDATE } from './task.ts';

const DEVICE = '(remote_)?device';
/** The parameter that picks a row. */
const WHICH = 'title|name|label|folder|device';
/** Well formed, and no machine's. */
const DEVICE_ID = 'W7IVST7-YIQ5ZES-DBSINZJ-KPWSZFW-26DZWMC-VZCZ73I-EGAVILO-36Y5UAN';
const [LABEL, NEW_LABEL, NAME] = [fresh('Scans '), fresh('Bills '), fresh('Desktop ')];

async function labelsOf(server: Server): Promise<string[]> {
  return (await configOf(server)).folders.map(({ label }) => label);
}

export const syncthingTasks: Task[] = [
  seeded('List folders', [{ tool: 'list_folders' }], async (server, result) =>
    listsExactly(result, await labelsOf(server)),
  ),
  seeded('List devices', [{ tool: `list_${DEVICE}s` }], (_server, result) =>
    listsExactly(result, ['Laptop', 'Phone', 'Tablet']),
  ),
  {
    name: 'Add a folder',
    plan: ({ app }): Plan => ({
      ways: [
        {
          tool: `${CREATE}_folder`,
          needs: { label: LABEL },
          offers: { 'path|folder_path': join(app.state, 'Scans'), 'id|folder_id': 'scans' },
        },
      ],
      judge: async () => (await labelsOf(app)).filter((label) => label === LABEL).length === 1,
    }),
  },
  seeded(
    'Rename a folder',
    [{ tool: `(${UPDATE}|rename)_folder`, needs: { 'new_\\w+|folder_label|label': NEW_LABEL, [WHICH]: 'Invoices' } }],
    async (server) => (await configOf(server)).folders.find(({ label }) => label === NEW_LABEL)?.id === 'invoices',
  ),
  seeded(
    'Pause a folder',
    [{ tool: 'pause_folder', needs: { [WHICH]: 'Recipes' }, offers: { paused: true } }],
    async (server) =>
      String((await configOf(server)).folders.flatMap(({ id, paused }) => (paused ? id : []))) === 'recipes',
  ),
  seeded(
    'Add a device',
    [{ tool: `${CREATE}_${DEVICE}`, needs: { 'device_id|id': DEVICE_ID, name: NAME } }],
    async (server) => (await configOf(server)).devices.some(({ name }) => name === NAME),
  ),
  seeded(
    'Pause a device',
    [{ tool: `pause_${DEVICE}`, needs: { [WHICH]: 'Phone' }, offers: { paused: true } }],
    async (server) =>
      String((await configOf(server)).devices.flatMap(({ name, paused }) => (paused ? name : []))) === 'Phone',
  ),
  seeded(
    'Remove a folder',
    [{ tool: `${DELETE}_folder`, needs: { [WHICH]: 'Drafts' } }],
    async (server) => {
      const ids = (await configOf(server)).folders.map(({ id }) => id);
      return !ids.includes('drafts') && ['photos', 'invoices', 'recipes'].every((id) => ids.includes(id));
    },
    'last',
  ),
];
