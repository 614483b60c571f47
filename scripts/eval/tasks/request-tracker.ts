import { trackerFile } from '../apps/request-tracker.ts';
import { columnOf, hasRows } from '../apps/sqlite.ts';
import type { Values } from '../choose.ts';
import { BODY, CREATE, fresh, listsExactly, mentions, QUERY, READ, seeded, type Task, UPDATE } from './task.ts';

const SUBJECTS = 'select Subject from Tickets';
const [SUBJECT, REPLY, NEW_SUBJECT] = [fresh('Screen flickers '), fresh('We are on it '), fresh('Two laptops ')];

function ticket(id: number, subject: string): Values {
  return { 'id|number|ticket|ticket_id': id, 'subject|title': subject };
}

export const requestTrackerTasks: Task[] = [
  seeded('List tickets', [{ tool: 'list_tickets' }], async (server, result) =>
    listsExactly(result, await columnOf(trackerFile(server), SUBJECTS)),
  ),
  seeded('Search tickets', [{ tool: '(search|list)_tickets', needs: { [QUERY]: 'printer' } }], async (server, result) =>
    listsExactly(result, ['Printer jams', 'Printer needs toner'], await columnOf(trackerFile(server), SUBJECTS)),
  ),
  seeded('Read a ticket', [{ tool: `${READ}_ticket`, offers: ticket(2, 'VPN drops at noon') }], (_server, result) =>
    mentions(result, 'It happens daily.'),
  ),
  seeded(
    'File a ticket',
    [{ tool: `${CREATE}_ticket`, needs: { subject: SUBJECT }, offers: { [BODY]: 'Since Monday.', queue: 'General' } }],
    (server) => hasRows(trackerFile(server), 1, `Tickets where Subject = '${SUBJECT}'`),
  ),
  seeded(
    'Answer a ticket',
    [
      {
        tool: `(reply_to|comment_on|${UPDATE})_ticket`,
        needs: { [BODY]: REPLY },
        offers: ticket(2, 'VPN drops at noon'),
      },
    ],
    (server) =>
      hasRows(
        trackerFile(server),
        1,
        `Transactions where ObjectId = 2 and Type in ('Correspond', 'Comment')
          and id in (select TransactionId from Attachments where Content like '%${REPLY}%')`,
      ),
  ),
  seeded(
    "Change a ticket's subject",
    [
      {
        tool: `(${UPDATE}|rename)_ticket`,
        needs: { 'new_subject|subject': NEW_SUBJECT },
        offers: ticket(3, 'Laptop for Priya'),
      },
    ],
    (server) => hasRows(trackerFile(server), 1, `Tickets where id = 3 and Subject = '${NEW_SUBJECT}'`),
  ),
  seeded(
    'Take a ticket',
    [
      { tool: 'take_ticket', offers: ticket(4, 'Printer needs toner') },
      {
        tool: `(assign|${UPDATE})_ticket(_owner)?`,
        needs: { owner: 'demo' },
        offers: ticket(4, 'Printer needs toner'),
      },
    ],
    (server) =>
      hasRows(trackerFile(server), 1, "Tickets where id = 4 and Owner = (select id from Users where Name = 'demo')"),
  ),
  seeded(
    'Resolve a ticket',
    [
      { tool: '(resolve|close)_ticket', offers: ticket(5, 'Badge does not work') },
      { tool: `${UPDATE}_ticket(_status)?`, needs: { status: 'resolved' }, offers: ticket(5, 'Badge does not work') },
    ],
    (server) => hasRows(trackerFile(server), 1, "Tickets where id = 5 and Status = 'resolved'"),
  ),
];
