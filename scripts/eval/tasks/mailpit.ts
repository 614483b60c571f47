import { type Message, mailpitApi, readMessages } from '../apps/mailpit.ts';
import type { Server } from '../apps/real-app.ts';
import type { Values } from '../choose.ts';
import { DELETE, fresh, listsExactly, mentions, type Plan, QUERY, type Task, UPDATE } from './task.ts';

const MESSAGE = '(message|e?mail)';

interface NewMessage {
  id: string;
  text: string;
  offers: Values;
  now(): Promise<Message | undefined>;
}

async function newMessage(server: Server): Promise<NewMessage> {
  const [Subject, text] = [fresh('Parcel '), fresh('Pick-up code ')];
  const message = {
    From: { Email: 'depot@example.test' },
    To: [{ Email: 'demo@example.test' }],
    Subject,
    HTML: `<p>${text}</p>`,
  };
  const { ID: id } = await mailpitApi<{ ID: string }>(server, 'send', 'POST', message);
  return {
    id,
    text,
    offers: { 'id|\\w+_id': id, 'subject|message|title|name': Subject },
    now: async () => (await readMessages(server)).find(({ ID }) => ID === id),
  };
}

async function subjects(server: Server): Promise<string[]> {
  return (await readMessages(server)).map(({ Subject }) => Subject);
}

export const mailpitTasks: Task[] = [
  {
    name: 'List',
    plan: ({ app }) => ({
      ways: [{ tool: `list_${MESSAGE}s|list_inbox` }],
      judge: async (result) => listsExactly(result, await subjects(app)),
    }),
  },
  {
    name: 'Search',
    async plan({ app }): Promise<Plan> {
      const all = await subjects(app);
      return {
        ways: [{ tool: `(search|list|find)_(${MESSAGE}s|mailbox)`, needs: { [QUERY]: 'invoice' } }],
        judge: (result) =>
          listsExactly(
            result,
            all.filter((subject) => /invoice/i.test(subject)),
            all,
          ),
      };
    },
  },
  {
    name: 'Read',
    async plan({ app }): Promise<Plan> {
      const { text, offers } = await newMessage(app);
      return { ways: [{ tool: `(get|read|open)_${MESSAGE}`, offers }], judge: (result) => mentions(result, text) };
    },
  },
  {
    name: 'Mark unread',
    async plan({ app }): Promise<Plan> {
      const { id, offers, now } = await newMessage(app);
      await mailpitApi(app, 'messages', 'PUT', { IDs: [id], Read: true });
      return {
        ways: [
          { tool: `(mark|set)(_${MESSAGE})?(_as)?_unread(_${MESSAGE})?`, offers: { ...offers, unread: true } },
          { tool: `(mark|set)_${MESSAGE}_read`, needs: { read: false }, offers },
        ],
        judge: async () => (await now())?.Read === false,
      };
    },
  },
  {
    name: 'Tag',
    async plan({ app }): Promise<Plan> {
      const [{ offers, now }, tag] = [await newMessage(app), fresh('topic')];
      const tool = `tag_${MESSAGE}|(add|create|${UPDATE})(_${MESSAGE})?_tags?|add_tag_to_${MESSAGE}|${UPDATE}_${MESSAGE}`;
      return {
        ways: [{ tool, needs: { 'tags?': tag }, offers }],
        judge: async () => (await now())?.Tags.join() === tag,
      };
    },
  },
  {
    name: 'Delete one',
    async plan({ app }): Promise<Plan> {
      const others = await subjects(app);
      const { offers } = await newMessage(app);
      return {
        ways: [{ tool: `${DELETE}_${MESSAGE}`, offers }],
        judge: async () => (await subjects(app)).join() === others.join(),
      };
    },
  },
  {
    name: 'Mark all read',
    last: true,
    async plan({ app }): Promise<Plan> {
      await newMessage(app);
      return {
        ways: [{ tool: `mark_all(_${MESSAGE}s)?(_as)?_read(_${MESSAGE}s)?` }],
        judge: async () => (await readMessages(app)).every(({ Read }) => Read),
      };
    },
  },
  {
    name: 'Delete all',
    last: true,
    async plan({ app }): Promise<Plan> {
      await newMessage(app);
      return {
        ways: [{ tool: `${DELETE}_all(_${MESSAGE}s)?` }],
        judge: async () => (await subjects(app)).length === 0,
      };
    },
  },
];
