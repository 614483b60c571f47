import { postfixadminFile } from '../apps/postfixadmin.ts';
import { hasRows } from '../apps/sqlite.ts';
import { CREATE, DELETE, fresh, listsExactly, QUERY, seeded, type Task, UPDATE } from './task.ts';

const NAMES = ['Priya Nair', 'Tom Becker', 'Maria Silva', 'Lars Berg'];
const MAILBOX = 'username|email|mailbox|address';
const [LOCAL_PART, ALIAS, DOMAIN] = [fresh('ines'), fresh('jobs'), `${fresh('shop')}.example.com`];
const PASSWORD = 'Another-password-2';

export const postfixadminTasks: Task[] = [
  seeded(
    "List a domain's mailboxes",
    [{ tool: 'list_mailboxes', offers: { domain: 'example.com' } }],
    (_server, result) => listsExactly(result, NAMES, [...NAMES, 'Grants Desk']),
  ),
  seeded(
    'Find a mailbox',
    [{ tool: '(search|list)_mailboxes|search(_\\w+)?', needs: { [QUERY]: 'maria' } }],
    (_server, result) => listsExactly(result, ['Maria Silva'], NAMES),
  ),
  seeded(
    'Add a mailbox',
    [
      {
        tool: `${CREATE}_mailbox`,
        needs: { 'local_part|username': LOCAL_PART },
        offers: {
          domain: 'example.com',
          name: 'Ines Roca',
          password: PASSWORD,
          'password_?2|password_again': PASSWORD,
        },
      },
    ],
    (server) => hasRows(postfixadminFile(server), 1, `mailbox where username = '${LOCAL_PART}@example.com'`),
  ),
  seeded(
    'Add an alias',
    [
      {
        tool: `${CREATE}_alias`,
        needs: { 'alias|local_?part|address': ALIAS, 'to|goto': 'tom@example.com' },
        offers: { domain: 'example.com' },
      },
    ],
    (server) =>
      hasRows(postfixadminFile(server), 1, `alias where address = '${ALIAS}@example.com' and goto = 'tom@example.com'`),
  ),
  seeded(
    "Change an alias's target",
    [
      {
        tool: `${UPDATE}_alias`,
        needs: { 'to|goto': 'lars@example.com' },
        offers: { 'alias|address|from|edit|id': 'sales@example.com' },
      },
    ],
    (server) =>
      hasRows(postfixadminFile(server), 1, "alias where address = 'sales@example.com' and goto = 'lars@example.com'"),
  ),
  seeded(
    'Suspend a mailbox',
    [
      { tool: '(deactivate|disable|suspend)_mailbox', offers: { [`${MAILBOX}|edit|id`]: 'lars@example.com' } },
      {
        tool: `(${UPDATE}|activate)_mailbox(_active)?`,
        needs: { active: false },
        offers: { [`${MAILBOX}|edit|id`]: 'lars@example.com' },
      },
    ],
    async (server) =>
      (await hasRows(postfixadminFile(server), 1, 'mailbox where active = 0')) &&
      hasRows(postfixadminFile(server), 1, "mailbox where active = 0 and name = 'Lars Berg'"),
  ),
  seeded('Add a domain', [{ tool: `${CREATE}_domain`, needs: { 'domain|name': DOMAIN } }], (server) =>
    hasRows(postfixadminFile(server), 1, `domain where domain = '${DOMAIN}'`),
  ),
  seeded(
    'Delete an alias',
    [{ tool: `${DELETE}_alias`, needs: { 'alias|address|from|id': 'press@example.com' } }],
    async (server) =>
      (await hasRows(postfixadminFile(server), 0, "alias where address = 'press@example.com'")) &&
      hasRows(postfixadminFile(server), 2, "alias where address in ('sales@example.com', 'billing@example.com')"),
    'last',
  ),
];
