import { columnOf, gives, hasRows } from '../apps/sqlite.ts';
import { supersetFile } from '../apps/superset.ts';
import type { Values } from '../choose.ts';
import { CREATE, DELETE, fresh, listsExactly, mentions, QUERY, READ, seeded, type Task, UPDATE } from './task.ts';

const CHART = '(chart|slice)';
const TITLE = 'dashboard_title|title|name';
const [CREATED, RENAMED] = [fresh('Spring launch '), fresh('Daily orders ')];

function dashboard(id: number, title: string): Values {
  return { 'ids?|dashboard_ids?|pk': id, [`dashboard|${TITLE}`]: title };
}

function chart(id: number, name: string): Values {
  return { 'id|chart_id|slice_id|pk': id, 'chart|name|chart_name|slice_name|title': name };
}

const [INSIGHTS, REVIEW] = [dashboard(2, 'Customer insights'), dashboard(4, 'Quarterly review')];

export const supersetTasks: Task[] = [
  seeded('List dashboards', [{ tool: '(list|search)_dashboards' }], async (server, result) =>
    listsExactly(result, await columnOf(supersetFile(server), 'select dashboard_title from dashboards')),
  ),
  seeded(
    'Search charts',
    [{ tool: `(search|find|filter|list)_${CHART}s`, needs: { [`${QUERY}|name`]: 'country' } }],
    async (server, result) =>
      listsExactly(
        result,
        ['Customers by country'],
        await columnOf(supersetFile(server), 'select slice_name from slices'),
      ),
  ),
  seeded(
    'See what a dashboard shows',
    [{ tool: `${READ}_dashboard|(list|get)_dashboard_${CHART}s`, offers: dashboard(1, 'Sales overview') }],
    (_server, result) => mentions(result, 'Orders by region') && mentions(result, 'Best-selling products'),
  ),
  seeded('Create a dashboard', [{ tool: `${CREATE}_dashboard`, needs: { [TITLE]: CREATED } }], (server) =>
    hasRows(supersetFile(server), 1, `dashboards where dashboard_title = '${CREATED}'`),
  ),
  seeded(
    'Rename a chart',
    [
      {
        tool: `(rename|${UPDATE})_${CHART}(_name|_properties)?`,
        needs: { 'new_name|new_title|slice_name|name|title': RENAMED },
        offers: chart(4, 'Orders per day'),
      },
    ],
    (server) => gives(supersetFile(server), `select id from slices where slice_name = '${RENAMED}'`, '4'),
  ),
  seeded(
    'Publish a dashboard',
    [
      { tool: 'publish_dashboard|toggle_(dashboard_)?(published|draft)', offers: { ...REVIEW, published: true } },
      { tool: `${UPDATE}_dashboard(_\\w+)?`, needs: { published: true }, offers: REVIEW },
      { tool: `${UPDATE}_dashboard(_\\w+)?`, needs: { status: 'Published' }, offers: REVIEW },
    ],
    (server) => gives(supersetFile(server), 'select id from dashboards where published and id <= 5', '1,2,4'),
  ),
  seeded(
    'Mark a dashboard as a favourite',
    [
      {
        tool: '(toggle_|add_|mark_)?(favou?rite|fave|star)(_dashboard)?|(toggle|set|mark|add)_dashboard_(as_|to_)?(favou?rites?|star)',
        offers: { ...INSIGHTS, 'favou?rite|starred|on': true },
      },
      { tool: `${UPDATE}_dashboard`, needs: { 'favou?rite|starred': true }, offers: INSIGHTS },
    ],
    (server) => gives(supersetFile(server), "select obj_id from favstar where class_name = 'Dashboard'", '2'),
  ),
  seeded(
    'Delete a dashboard',
    [{ tool: `${DELETE}_dashboards?`, offers: dashboard(5, 'Old campaign') }],
    (server) => gives(supersetFile(server), 'select id from dashboards where id <= 5 order by id', '1,2,3,4'),
    'last',
  ),
];
