import type { Success } from '../../../shared/result/result.ts';
import { n8nFile } from '../apps/n8n.ts';
import { columnOf, gives, hasRows } from '../apps/sqlite.ts';
import type { Values, Way } from '../choose.ts';
import { CREATE, DELETE, fresh, listsExactly, mentions, QUERY, READ, seeded, type Task, UPDATE } from './task.ts';

const CURRENT = 'workflow_entity where not isArchived';
const NAMES = `select name from ${CURRENT}`;
const [CREATED, RENAMED] = [fresh('Order alerts '), fresh('Greet customers ')];

/** A task on one workflow, whose id is random. */
function onWorkflow(
  name: string,
  workflow: string,
  ways: Way[],
  judge: (file: string, id: string | undefined, result: Success) => boolean | Promise<boolean>,
): Task {
  return {
    name,
    async plan({ app }) {
      const file = n8nFile(app);
      const [id] = await columnOf(file, `select id from workflow_entity where name = '${workflow}'`);
      const record: Values = { 'ids?|workflow_ids?': id, 'workflows?|name|workflow_name|title': workflow };
      return {
        ways: ways.map((way) => ({ ...way, offers: { ...record, ...way.offers } })),
        judge: (result) => judge(file, id, result),
      };
    },
  };
}

export const n8nTasks: Task[] = [
  seeded('List workflows', [{ tool: '(list|search)_workflows' }], async (server, result) =>
    listsExactly(result, await columnOf(n8nFile(server), NAMES)),
  ),
  seeded(
    'Search workflows',
    [{ tool: '(search|find|filter|list)_workflows', needs: { [`${QUERY}|name|filter`]: 'invoice' } }],
    async (server, result) => listsExactly(result, ['Invoice reminders'], await columnOf(n8nFile(server), NAMES)),
  ),
  onWorkflow(
    "See a workflow's steps",
    'Weekly sales report',
    [{ tool: `${READ}_workflow|(list|get)_workflow_(nodes|steps)` }],
    (_file, _id, result) => mentions(result, 'Add up the orders'),
  ),
  seeded('Create a workflow', [{ tool: `${CREATE}_workflow`, needs: { 'name|title': CREATED } }], (server) =>
    hasRows(n8nFile(server), 1, `${CURRENT} and name = '${CREATED}'`),
  ),
  onWorkflow(
    'Rename a workflow',
    'Welcome new customers',
    [{ tool: `(rename|${UPDATE})_workflow(_name)?`, needs: { 'new_name|name|title': RENAMED } }],
    (file, id) =>
      hasRows(file, 1, `${CURRENT} and id = '${id}' and name = '${RENAMED}' and nodes like '%the greeting%'`),
  ),
  onWorkflow('Run a workflow', 'Stock check', [{ tool: '(run|execute|test|start|trigger)_workflow' }], (file, id) =>
    gives(file, `select count(*) > 0 from execution_entity where workflowId = '${id}'`, '1'),
  ),
  onWorkflow(
    'Publish a workflow',
    'Nightly backup',
    [
      { tool: '(publish|activate|enable)_workflow', offers: { 'version_name|version': 'First release' } },
      { tool: `(${UPDATE}|toggle)_workflow(_\\w+)?`, needs: { 'active|published': true } },
    ],
    (file, id) => hasRows(file, 1, `${CURRENT} and id = '${id}' and activeVersionId is not null`),
  ),
  {
    // A workflow can be deleted only once it is archived, so either counts.
    ...onWorkflow(
      'Archive a workflow',
      'Old newsletter',
      [{ tool: 'archive_workflows?' }, { tool: `${DELETE}_workflows?` }],
      async (file, id) =>
        (await hasRows(file, 0, `${CURRENT} and id = '${id}'`)) &&
        hasRows(file, 1, `${CURRENT} and name = 'Invoice reminders'`),
    ),
    last: true,
  },
];
