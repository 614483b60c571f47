import { airflowFile } from '../apps/airflow.ts';
import { columnOf, gives, hasRows } from '../apps/sqlite.ts';
import type { Values } from '../choose.ts';
import { CREATE, DELETE, fresh, listsExactly, mentions, QUERY, READ, seeded, type Task, UPDATE } from './task.ts';

const NAMES = 'select dag_id from dag';
const VALUE = 'new_value|value|val';
const [CREATED, RECIPIENT] = [fresh('retry_limit_'), `${fresh('accounts')}@example.com`];

function dag(name: string): Values {
  return { dag_id: name, 'id|dag|name|dag_name|dag_display_name': name };
}

function variable(key: string): Values {
  return { 'keys?|name': key, 'id|variables?|variable_key|variable_id': key };
}

export const airflowTasks: Task[] = [
  seeded('List Dags', [{ tool: '(list|search)_dags' }], async (server, result) =>
    listsExactly(result, await columnOf(airflowFile(server), NAMES)),
  ),
  seeded(
    'Search Dags',
    [{ tool: '(search|find|filter|list)_dags', needs: { [`${QUERY}|pattern|name`]: 'invoice' } }],
    async (server, result) => listsExactly(result, ['invoice_export'], await columnOf(airflowFile(server), NAMES)),
  ),
  seeded(
    "See how a Dag's last run went",
    [
      { tool: '(list|search|get)_(dag_?)?runs', offers: dag('sales_report') },
      { tool: `${READ}_dag`, offers: dag('sales_report') },
    ],
    async (server, result) => {
      // The hour is left out, because the page shows it in the browser's time zone.
      const times = await columnOf(
        airflowFile(server),
        "select strftime(':%M:%S', run_after) from dag_run where dag_id = 'sales_report'",
      );
      return (
        times.some((time) => mentions(result, time)) && /success/i.test(JSON.stringify([result.items, result.item]))
      );
    },
  ),
  seeded(
    'Trigger a Dag',
    [{ tool: `(trigger|run|start)(_dag)?(_run)?|${CREATE}_dag_?run`, offers: dag('customer_backup') }],
    (server) => hasRows(airflowFile(server), 1, "dag_run where dag_id = 'customer_backup'"),
  ),
  seeded(
    'Pause a Dag',
    [
      { tool: `(${UPDATE}|toggle)_dag(_\\w+)?`, needs: { 'paused?': true }, offers: dag('warehouse_sync') },
      { tool: `(${UPDATE}|toggle)_dag(_\\w+)?`, needs: { 'active|enabled|on': false }, offers: dag('warehouse_sync') },
      { tool: '(pause|disable)_dag|toggle_(dag|(dag_)?paused?(_dag)?)', offers: dag('warehouse_sync') },
    ],
    (server) => gives(airflowFile(server), `${NAMES} where is_paused`, 'warehouse_sync'),
  ),
  seeded(
    'Add a variable',
    [{ tool: `(${CREATE}|set)_variable`, needs: { 'key|name': CREATED, [VALUE]: 'three' } }],
    (server) => gives(airflowFile(server), `select val from variable where key = '${CREATED}'`, 'three'),
  ),
  seeded(
    "Change a variable's value",
    [
      {
        tool: `${UPDATE}_variable(_value)?`,
        needs: { [VALUE]: RECIPIENT },
        offers: variable('report_recipient'),
      },
    ],
    (server) => gives(airflowFile(server), `select key from variable where val = '${RECIPIENT}'`, 'report_recipient'),
  ),
  seeded(
    'Delete a variable',
    [{ tool: `${DELETE}_variables?`, offers: variable('legacy_ftp_folder') }],
    (server) => gives(airflowFile(server), 'select id from variable where id <= 3 order by id', '1,2'),
    'last',
  ),
];
