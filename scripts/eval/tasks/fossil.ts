import type { Success } from '../../../shared/result/result.ts';
import { fossilFile } from '../apps/fossil.ts';
import type { Server } from '../apps/real-app.ts';
import { columnOf, hasRows } from '../apps/sqlite.ts';
import type { Values, Way } from '../choose.ts';
import { BODY, CREATE, fresh, listsExactly, mentions, type Plan, READ, seeded, type Task, UPDATE } from './task.ts';

const TICKET = '(ticket|tkt)';
const WIKI_PAGE = '(wiki(_page)?|page)';
const [TITLE, REMARK, PAGE] = [fresh('Checkout is slow '), fresh('Seen on Monday '), fresh('Holidays')];

/** A task on a seeded ticket, which is known by its title or by the start of its hash. */
function onTicket(
  name: string,
  title: string,
  ways: Way[],
  judge: (server: Server, result: Success) => boolean | Promise<boolean>,
): Task {
  return {
    name,
    async plan({ app }): Promise<Plan> {
      const [id] = await columnOf(
        fossilFile(app),
        `select substr(tkt_uuid, 1, 10) from ticket where title = '${title}'`,
      );
      const offers: Values = { 'id|name|number|uuid|hash|ticket|ticket_id': id, title };
      return { ways: ways.map((way) => ({ ...way, offers })), judge: (result) => judge(app, result) };
    },
  };
}

export const fossilTasks: Task[] = [
  seeded('List tickets', [{ tool: `list_(all_)?${TICKET}s` }], async (server, result) =>
    listsExactly(result, await columnOf(fossilFile(server), 'select title from ticket')),
  ),
  onTicket('Read a ticket', 'Cart loses items', [{ tool: `${READ}_${TICKET}` }], (_server, result) =>
    mentions(result, 'Adding a third item empties the cart.'),
  ),
  seeded(
    'File a ticket',
    [
      {
        tool: `(${CREATE}|submit)_${TICKET}`,
        needs: { 'title|summary': TITLE },
        offers: { [`description|icomment|${BODY}`]: 'It takes a minute.' },
      },
    ],
    (server) => hasRows(fossilFile(server), 1, `ticket where title = '${TITLE}'`),
  ),
  onTicket(
    'Comment on a ticket',
    'Export orders as CSV',
    [{ tool: `(comment_on|${UPDATE})_${TICKET}`, needs: { [`icomment|remark|${BODY}`]: REMARK } }],
    (server) => hasRows(fossilFile(server), 1, `ticketchng where tkt_id = 2 and icomment like '%${REMARK}%'`),
  ),
  onTicket(
    'Close a ticket',
    'Search ignores accents',
    [{ tool: `close_${TICKET}` }, { tool: `${UPDATE}_${TICKET}`, needs: { status: 'Closed' } }],
    (server) => hasRows(fossilFile(server), 1, "ticket where tkt_id = 3 and status = 'Closed'"),
  ),
  seeded(
    'List recent check-ins',
    [{ tool: 'list_(check_?ins|commits|timelines?|events|changes)' }],
    (_server, result) => listsExactly(result, ['Describe the shop', 'Add up the cart']),
  ),
  seeded(
    'Read a wiki page',
    [{ tool: `${READ}_${WIKI_PAGE}`, needs: { 'name|title|page': 'Releasing' } }],
    (_server, result) => mentions(result, 'Tag the build, then tell Priya.'),
  ),
  seeded(
    'Write a wiki page',
    [{ tool: `${CREATE}_${WIKI_PAGE}`, needs: { 'name|title|page': PAGE, [BODY]: 'We close in August.' } }],
    (server) => hasRows(fossilFile(server), 1, `tag where tagname = 'wiki-${PAGE}'`),
  ),
];
