import { etherpadApi } from '../apps/etherpad.ts';
import { click, fill, type Lesson, press } from './lesson.ts';

const PLAN = '/p/release-plan';
const EDITOR = ['iframe[name=ace_outer]', 'iframe[name=ace_inner]', '#innerdocbody'];

export const etherpadLessons: Lesson[] = [
  {
    task: 'Read a pad',
    tool: 'read_pad',
    path: PLAN,
    marksReads: true,
    moves: [{ do: 'read', at: EDITOR, on: 'application' }],
  },
  {
    task: 'Read its first version',
    tool: 'read_pad_revision',
    path: `${PLAN}/timeslider#0`,
    marksReads: true,
    prepare: (app) => etherpadApi(app, 'appendText', 'release-plan', { text: 'Tell the press' }),
    moves: [{ do: 'read_record', at: '#innerdocbody' }],
  },
  {
    task: 'Read the chat',
    tool: 'list_pad_chat',
    path: PLAN,
    prepare: (app) =>
      Promise.all(['Dates?', 'In June'].map((text) => etherpadApi(app, 'appendChatMessage', 'release-plan', { text }))),
    moves: [
      click('#chaticon', 'button Chat'),
      { do: 'read_list', at: '#chattext p', seeking: 'In June', on: /text\][^\n]*In June/ },
    ],
  },
  {
    task: 'Create a pad',
    tool: 'create_pad',
    path: '/',
    moves: [fill('#padname', 'ideas', 'field'), press('Enter')],
  },
  {
    task: 'Add a line',
    tool: 'append_to_pad',
    path: PLAN,
    moves: [{ do: 'append', at: EDITOR, on: 'application', value: 'Book the room' }],
  },
  {
    task: 'Send a chat message',
    tool: 'send_chat_message',
    path: PLAN,
    moves: [
      click('#chaticon', 'button Chat'),
      fill('#chatinput', 'Fine by me', 'field Write your message'),
      press('Enter'),
    ],
  },
  {
    task: 'Save a revision',
    tool: 'save_revision',
    path: PLAN,
    moves: [click('[data-key=savedRevision]', /\w+ Save Revision/)],
  },
  {
    task: 'Import a file',
    tool: 'import_file',
    path: PLAN,
    moves: [
      click('[data-key=import_export]', /\w+ Import\/Export/),
      { do: 'upload', at: '#importfileinput', on: 'file', value: { name: 'plan.txt', text: 'A new plan' } },
      click('#importsubmitinput', 'button Import Now'),
      { do: 'answer_dialog', value: true },
    ],
  },
  {
    task: 'Clear authorship colours',
    tool: 'clear_authorship',
    path: PLAN,
    moves: [click('[data-key=clearauthorship]', 'button Clear Authorship'), { do: 'answer_dialog', value: true }],
  },
];
