import type { Server } from '../apps/real-app.ts';
import { type Mail, readMails, roundcubeQuery } from '../apps/roundcube.ts';
import type { Values } from '../choose.ts';
import {
  BODY,
  CREATE,
  DELETE,
  fresh,
  listsExactly,
  mentions,
  type Plan,
  QUERY,
  READ,
  seeded,
  type Task,
} from './task.ts';

/** A tool may be named in the interface's language. */
const MESSAGE = '(message|e?_?mail|nachricht)';
const MESSAGES = `(${MESSAGE}(s|en)?|inbox)`;
const [REPLY, SUBJECT] = [fresh('Count me in '), fresh('Price list ')];

function naming(subject: string): Values {
  return { 'subject|betreff|message|title|name': subject };
}

async function subjects(server: Server, isWanted: (mail: Mail) => boolean = () => true): Promise<string[]> {
  return (await readMails(server))
    .filter((mail) => mail.folder === 'INBOX' && isWanted(mail))
    .map(({ subject }) => subject);
}

async function hasOne(server: Server, isWanted: (mail: Mail) => boolean): Promise<boolean> {
  return (await readMails(server)).filter(isWanted).length === 1;
}

export const roundcubeTasks: Task[] = [
  seeded(
    'List unread mail',
    [
      { tool: `(list|search)_${MESSAGES}`, needs: { 'filter|status|state|show': 'Unread' } },
      { tool: `(list|search)_${MESSAGES}`, needs: { unread: true } },
      { tool: `list_unread_${MESSAGES}` },
    ],
    async (server, result) =>
      listsExactly(result, await subjects(server, ({ flags }) => !flags.includes('S')), await subjects(server)),
  ),
  seeded('Search', [{ tool: `(search|list)_${MESSAGES}`, needs: { [QUERY]: 'invoice' } }], async (server, result) =>
    listsExactly(result, await subjects(server, ({ subject }) => /invoice/i.test(subject)), await subjects(server)),
  ),
  seeded('Read', [{ tool: `${READ}_${MESSAGE}`, needs: naming('Your order has shipped') }], (_server, result) =>
    mentions(result, 'KC-7731'),
  ),
  seeded(
    'Reply',
    [{ tool: `reply(_to)?(_${MESSAGE})?`, needs: { [BODY]: REPLY }, offers: naming('Team lunch on Friday') }],
    (server) =>
      hasOne(
        server,
        ({ folder, subject, text }) => folder === '.Sent' && subject.includes('Team lunch') && text.includes(REPLY),
      ),
  ),
  seeded(
    'Write',
    [
      {
        tool: `(send|compose|write|${CREATE})_${MESSAGE}`,
        needs: { 'to|recipients?|an': 'maria@example.com', 'subject|betreff': SUBJECT },
        offers: { [BODY]: 'Attached.' },
      },
    ],
    (server) =>
      hasOne(
        server,
        ({ folder, subject, text }) =>
          folder === '.Sent' && subject === SUBJECT && /^To: .*maria@example\.com/m.test(text),
      ),
  ),
  seeded(
    'Move',
    [
      {
        tool: `move(_${MESSAGE})?(_to)?`,
        needs: { 'folder|destination|to|ordner': 'Receipts' },
        offers: naming('Invoice 1042'),
      },
    ],
    (server) => hasOne(server, ({ folder, subject }) => folder === '.Receipts' && subject === 'Invoice 1042'),
  ),
  seeded(
    'Flag',
    [
      {
        tool: `flag_${MESSAGE}|(mark|set)_${MESSAGE}(_as)?_flagged`,
        needs: naming('Invoice 1057'),
        offers: { flagged: true },
      },
    ],
    async (server) =>
      (await subjects(server, ({ flags }) => flags.includes('F'))).sort().join() === 'Budget review,Invoice 1057',
  ),
  seeded(
    'Add a contact',
    [
      {
        tool: `${CREATE}_(contact|kontakt)`,
        needs: { 'first_?name|vorname': 'Lars', 'surname|last_?name|nachname': 'Berg' },
        offers: { 'e_?mail': 'lars@example.com' },
      },
    ],
    async (server) =>
      (await roundcubeQuery(server, "select 1 from contacts where del = 0 and name = 'Lars Berg'")).length === 1,
  ),
  {
    name: 'Delete a message',
    last: true,
    async plan({ app }): Promise<Plan> {
      const others = (await subjects(app)).filter((subject) => subject !== 'Holiday cover');
      return {
        ways: [{ tool: `${DELETE}_${MESSAGE}`, needs: naming('Holiday cover') }],
        judge: async () => (await subjects(app)).sort().join() === others.sort().join(),
      };
    },
  },
];
