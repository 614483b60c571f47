import { expect, test } from 'vitest';
import type { Control } from '../page/scan/page-map.ts';
import { assessControl } from './control.ts';

function control(changes: Partial<Control>): Control {
  const plain = { ref: 1, label: '', tooltip: '', hint: '', signature: '', warnings: [] };
  return {
    ...plain,
    kind: 'button',
    grade: 'semantic',
    shown: true,
    inChrome: false,
    inDialog: false,
    submits: false,
    ...changes,
  };
}

test.each<[Partial<Control>, boolean, string]>([
  [{ label: 'Delete' }, true, 'cautious'],
  [{ label: 'Delete' }, false, 'dangerous'],
  [{ label: 'Delete account' }, true, 'dangerous'],
  [{ label: 'Mark all as read' }, false, 'dangerous'],
  [{ label: 'Pause All' }, false, 'dangerous'],
  [{ label: 'Tout supprimer' }, true, 'dangerous'],
  [{ label: 'ログアウト' }, false, 'dangerous'],
  [{ label: 'Save and publish' }, true, 'dangerous'],
  [{ label: 'New pipeline run' }, false, 'cautious'],
  [{ label: 'Fjerne', warnings: ['styled'] }, false, 'dangerous'],
  [{ label: 'Endre', warnings: ['zone'] }, true, 'dangerous'],
  [{ hint: 'icon send' }, true, 'dangerous'],
  [{ label: 'Actions', hint: 'dropdown trigger', kind: 'opener' }, true, 'safe'],
  [{ label: 'Bye', kind: 'link', href: 'https://app.test/logout' }, false, 'dangerous'],
  [{ label: 'Hwyl', hint: 'icon sign out', kind: 'link', href: 'https://app.test/bye' }, false, 'dangerous'],
  [{ label: '✓', kind: 'link', href: 'https://app.test/tasks/4/toggle' }, true, 'dangerous'],
  [{ label: 'Go', kind: 'link', href: 'https://app.test/x?_nonce=1' }, false, 'dangerous'],
  [{ label: 'Edit', kind: 'link', href: 'https://app.test/tasks/4/edit' }, true, 'safe'],
])('%j, on a record: %s, is %s', (changes, onRecord, risk) => {
  expect(assessControl(control(changes), onRecord).risk).toBe(risk);
});

test.each([
  ['Delete', '/tasks/4?_nonce=1', 'it deletes,'],
  ['', '/tasks/4/delete', 'it deletes,'],
  ['Unpublish', '/pages/4/x', 'it changes what is published,'],
  ['Move', '/pages/4/move', 'it may change data'],
])('the danger of the link "%s" to %s begins with its consequence', (label, path, start) => {
  const { reason } = assessControl(control({ label, kind: 'link', href: `https://app.test${path}` }), true);
  expect(reason.slice(0, start.length)).toBe(start);
});
