import type { Success } from '../../../shared/result/result.ts';
import { keystoneFile } from '../apps/keystone.ts';
import { columnOf, hasRows } from '../apps/sqlite.ts';
import type { Values, Way } from '../choose.ts';
import { BODY, CREATE, DELETE, fresh, listsExactly, mentions, QUERY, READ, seeded, type Task, UPDATE } from './task.ts';

const TASK = '(task|item)';
const TITLES = 'select title from Task';
const [CREATED, TITLE, PROJECT] = [fresh('Water the plants '), fresh('Photograph the mugs '), fresh('Newsletter ')];

/** A task on one of the app's tasks, whose id is random. `from` selects its row. */
function onRecord(
  name: string,
  title: string,
  ways: Way[],
  judge: (file: string, from: string, result: Success) => boolean | Promise<boolean>,
): Task {
  return {
    name,
    async plan({ app }) {
      const file = keystoneFile(app);
      const [id] = await columnOf(file, `select id from Task where title = '${title}'`);
      const record: Values = { 'ids?|task_ids?|item_id': id, 'tasks?|title|name': title };
      return {
        ways: ways.map((way) => ({ ...way, offers: { ...record, ...way.offers } })),
        judge: (result) => judge(file, `Task where id = '${id}'`, result),
      };
    },
  };
}

export const keystoneTasks: Task[] = [
  seeded('List tasks', [{ tool: `(list|search)_${TASK}s` }], async (server, result) =>
    listsExactly(result, await columnOf(keystoneFile(server), TITLES)),
  ),
  seeded(
    'Search tasks',
    [{ tool: `(search|find|filter|list)_${TASK}s`, needs: { [QUERY]: 'posters' } }],
    async (server, result) => listsExactly(result, ['Print the posters'], await columnOf(keystoneFile(server), TITLES)),
  ),
  onRecord('Read a task', 'Book the removal van', [{ tool: `${READ}_${TASK}` }], (_file, _from, result) =>
    mentions(result, 'Ask for a tail lift'),
  ),
  seeded(
    'Add a task',
    [{ tool: `${CREATE}_${TASK}`, needs: { title: CREATED, [`notes|${BODY}`]: 'Twice a week.' } }],
    (server) => hasRows(keystoneFile(server), 1, `Task where title = '${CREATED}' and notes = 'Twice a week.'`),
  ),
  onRecord(
    'Retitle a task',
    'Photograph the new range',
    [{ tool: `(rename|${UPDATE})_${TASK}(_title)?`, needs: { 'new_title|title': TITLE } }],
    (file, from) => hasRows(file, 1, `${from} and title = '${TITLE}' and notes like '%white backdrop%'`),
  ),
  onRecord(
    'Complete a task',
    'Renew the domain name',
    [
      { tool: `(${UPDATE}|toggle|mark)_${TASK}(_\\w+)?`, needs: { 'is_?complete|completed?|done': true } },
      { tool: `(complete|finish)_${TASK}|(mark|toggle)_${TASK}_(as_|is_)?(completed?|done)` },
    ],
    (file, from) => hasRows(file, 1, `${from} and isComplete and title = 'Renew the domain name'`),
  ),
  seeded('Add a project', [{ tool: `${CREATE}_project`, needs: { name: PROJECT } }], (server) =>
    hasRows(keystoneFile(server), 1, `Project where name = '${PROJECT}'`),
  ),
  {
    ...onRecord(
      'Delete a task',
      'Repair the fax machine',
      [{ tool: `${DELETE}_${TASK}s?` }],
      async (file, from) => (await hasRows(file, 0, from)) && hasRows(file, 1, "Task where title like '%removal van'"),
    ),
    last: true,
  },
];
