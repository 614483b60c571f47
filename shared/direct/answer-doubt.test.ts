import { expect, test } from 'vitest';
import { doubtAbout } from './answer-doubt.ts';

const SENT = [['title', 'Fix the tap']];
const doubt = (answer, status = 200) =>
  doubtAbout({ status, body: typeof answer === 'string' ? answer : JSON.stringify(answer) }, SENT);

test.each([
  '',
  'OK',
  '<reply><say>Note added.</say><![CDATA[<tr id=note-7><td><a href=/notes/7>Fix the tap</a></tr>]]></reply>',
  {},
  { ok: true, message: 'We will see to it' },
  { id: 7 },
  { id: 7, message: 'Fix the tap' },
  { data: { addNote: { id: '7', title: 'Fix the tap', closed: false } } },
  { redirect: '/notes/7' },
  { message: 'Note saved', error: false },
  { data: { deleteNote: { result: 'DELETED', message: null } } },
])('%j is a yes', (answer) => expect(doubt(answer)).toBeUndefined());

test.each([
  '<!doctype html><div id=app>',
  '<tr><td>Fix the tap</td><td>Created in May</td></tr>',
  '<p>Not added</p><tr><td>Fix the tap</td></tr>',
  '<p>Note added</p><tr><td>Untitled</td></tr>',
  { valid: false },
  { outcome: 'nope' },
  { note: 'The desk is closed' },
  { affected: 0 },
  { data: { addNote: null } },
  { data: { deleteNote: { result: 'NOT_DELETED' } } },
  { id: 'req_7', message: 'Quota used up' },
  { id: 7, title: 'Untitled' },
  { id: 7, subject: '' },
])('%j is in doubt', (answer) => expect(doubt(answer)).toBeDefined());

test('status 201 is a yes, unless its record lacks what was sent', () => {
  expect(doubt({ name: 'Untitled Folder', writable: false }, 201)).toBeUndefined();
  expect(doubt({ id: 7, title: 'Untitled' }, 201)).toBeDefined();
});
