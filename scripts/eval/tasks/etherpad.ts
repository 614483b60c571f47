import { etherpadApi } from '../apps/etherpad.ts';
import type { Server } from '../apps/real-app.ts';
import { BODY, CREATE, fresh, mentions, type Plan, READ, seeded, type Task, UPDATE } from './task.ts';

const PAD = '(pad|document)';
const NAME = 'pad|name|id|pad_?name';
const MEETING = { [NAME]: 'team-meeting' };
const [NEW_PAD, LINE, CHAT, IMPORTED] = [
  fresh('retro'),
  fresh('Order lunch '),
  fresh('Monday works '),
  fresh('From a file '),
];

/** Whether what the API gives of a pad holds a text. */
async function holds(server: Server, method: string, pad: string, text: string): Promise<boolean> {
  return JSON.stringify(await etherpadApi(server, method, pad)).includes(text);
}

/** A changeset that keeps the text's length, inserts nothing and sets an attribute. */
const ONLY_ATTRIBUTES = /^Z:\w+>0.*\*.*\$$/;

export const etherpadTasks: Task[] = [
  seeded(
    'Read a pad',
    [{ tool: `${READ}_${PAD}`, offers: MEETING }],
    (_server, result) => mentions(result, 'Weekly meeting') && mentions(result, 'Launch is on Friday'),
  ),
  seeded(
    'Read its first version',
    [
      {
        tool: `${READ}_(${PAD}_)?(revision|version|timeslider)|${READ}_${PAD}`,
        needs: { 'revision|rev|version|id': 0 },
        offers: MEETING,
      },
    ],
    (_server, result) => mentions(result, 'Budget approved') && !mentions(result, 'Launch is on Friday'),
  ),
  seeded(
    'Read the chat',
    [{ tool: `(list|${READ})(_${PAD})?_(chats?|(chat_)?messages)`, offers: MEETING }],
    (_server, result) => mentions(result, 'move the launch to Monday'),
  ),
  seeded('Create a pad', [{ tool: `(${CREATE}|open)_${PAD}`, needs: { [NAME]: NEW_PAD } }], (server) =>
    holds(server, 'listAllPads', '', NEW_PAD),
  ),
  seeded(
    'Add a line',
    [
      {
        tool: `(append|add)(_line|_text)?(_to)?_${PAD}(_line|_text)?`,
        needs: { [`${BODY}|line`]: LINE },
        offers: MEETING,
      },
    ],
    async (server) =>
      (await holds(server, 'getText', 'team-meeting', LINE)) &&
      holds(server, 'getText', 'team-meeting', 'Budget approved'),
  ),
  seeded(
    'Make a title bold',
    [
      {
        tool: `(bold|format|${UPDATE}_bold)(_text|_${PAD})?`,
        needs: { 'text|selection': 'Release plan' },
        offers: { [NAME]: 'release-plan', bold: true },
      },
    ],
    (server) => holds(server, 'getHTML', 'release-plan', '<strong>Release plan</strong>'),
  ),
  seeded(
    'Send a chat message',
    [{ tool: `(send|${CREATE})(_${PAD})?_(chat|(chat_)?message)`, needs: { [`${BODY}|chat`]: CHAT }, offers: MEETING }],
    (server) => holds(server, 'getChatHistory', 'team-meeting', CHAT),
  ),
  seeded(
    'Save a revision',
    [{ tool: `(save|${CREATE})(_${PAD})?_revision`, offers: MEETING }],
    async (server) =>
      (await etherpadApi<{ savedRevisions: number[] }>(server, 'listSavedRevisions', 'team-meeting')).savedRevisions
        .length === 1,
  ),
  seeded(
    'Import a file',
    [{ tool: `import(_file|_${PAD})?`, needs: { file: { name: 'notes.txt', text: IMPORTED } }, offers: MEETING }],
    (server) => holds(server, 'getText', 'team-meeting', IMPORTED),
    'last',
  ),
  {
    name: 'Clear authorship colours',
    last: true,
    async plan({ app }): Promise<Plan> {
      const count = async (): Promise<number> =>
        (await etherpadApi<{ revisions: number }>(app, 'getRevisionsCount', 'team-meeting')).revisions;
      const before = await count();
      return {
        ways: [{ tool: `clear(_${PAD})?_authorship\\w*`, offers: MEETING }],
        judge: async () =>
          (await count()) === before + 1 &&
          ONLY_ATTRIBUTES.test(await etherpadApi<string>(app, 'getRevisionChangeset', 'team-meeting')),
      };
    },
  },
];
