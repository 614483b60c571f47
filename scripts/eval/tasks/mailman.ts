import { mailmanFile } from '../apps/mailman.ts';
import { hasRows } from '../apps/sqlite.ts';
import type { Values } from '../choose.ts';
import { CREATE, DELETE, fresh, listsExactly, QUERY, seeded, type Task, UPDATE } from './task.ts';

const LIST = '(mailing_)?list';
const MEMBER = '(list_)?(member|subscriber)';
const ADDRESS = 'emails?|address(es)?';
const MEMBERS = ['priya', 'tom', 'maria', 'lars'].map((name) => `${name}@example.org`);
const [NAME, DESCRIPTION] = [fresh('walkers'), fresh('Songs on Sundays ')];
const [NEWCOMER, SPAMMER] = [`${fresh('ines')}@example.org`, `${fresh('spam')}@example.org`];

function list(name: string): Values {
  return { 'list|list_id|mailing_list|id': `${name}.example.com`, 'name|list_name': name };
}

function membersOf(name: string): string {
  return `member join address on address.id = address_id where role = 1 and list_id = '${name}.example.com'`;
}

export const mailmanTasks: Task[] = [
  seeded('List the mailing lists', [{ tool: `list_${LIST}s` }], (_server, result) =>
    listsExactly(result, ['announce', 'choir', 'gardeners', 'retired']),
  ),
  seeded("List a list's members", [{ tool: `list_${MEMBER}s`, offers: list('gardeners') }], (_server, result) =>
    listsExactly(result, ['tom@example.org', 'lars@example.org'], MEMBERS),
  ),
  seeded(
    'Find a member',
    [{ tool: `(search|list)_${MEMBER}s`, needs: { [QUERY]: 'priya' }, offers: list('announce') }],
    (_server, result) => listsExactly(result, ['priya@example.org'], MEMBERS),
  ),
  seeded(
    'Create a list',
    [{ tool: `${CREATE}_${LIST}`, needs: { 'list_?name|name': NAME }, offers: { 'mail_host|domain': 'example.com' } }],
    (server) => hasRows(mailmanFile(server), 1, `mailinglist where list_name = '${NAME}'`),
  ),
  seeded(
    "Change a list's description",
    [{ tool: `${UPDATE}_${LIST}(_\\w+)?`, needs: { description: DESCRIPTION }, offers: list('choir') }],
    (server) =>
      hasRows(mailmanFile(server), 1, `mailinglist where list_name = 'choir' and description = '${DESCRIPTION}'`),
  ),
  seeded(
    'Subscribe someone',
    [
      {
        tool: `${CREATE}_${MEMBER}s?|(mass_)?subscribe(_\\w+)?`,
        needs: { [ADDRESS]: NEWCOMER },
        offers: { ...list('choir'), 'pre_confirm(ed)?': true, 'pre_approved?': true, pre_verified: true },
      },
    ],
    (server) => hasRows(mailmanFile(server), 1, `${membersOf('choir')} and email = '${NEWCOMER}'`),
  ),
  seeded(
    'Ban an address',
    [{ tool: `${CREATE}_ban(ned)?(_\\w+)?|ban(_\\w+)?`, needs: { [ADDRESS]: SPAMMER }, offers: list('announce') }],
    (server) => hasRows(mailmanFile(server), 1, `ban where email = '${SPAMMER}' and list_id like 'announce.%'`),
  ),
  seeded(
    'Remove a member',
    [
      {
        tool: `${DELETE}_${MEMBER}s?|(mass_)?unsubscribe(_\\w+)?`,
        needs: { [`${ADDRESS}|member`]: 'lars@example.org' },
        offers: list('gardeners'),
      },
    ],
    async (server) =>
      (await hasRows(mailmanFile(server), 1, membersOf('gardeners'))) &&
      hasRows(mailmanFile(server), 1, `${membersOf('gardeners')} and email = 'tom@example.org'`),
    'last',
  ),
];
