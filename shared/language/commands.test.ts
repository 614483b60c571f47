import { expect, test } from 'vitest';
import { commandInEnglish } from './commands.ts';

test.each([
  ['Diesen Kommentar genehmigen', 'Approve this Kommentar'],
  ['Auf diesen Kommentar antworten', 'Reply this Kommentar'],
  ['Diesen Kommentar als Spam markieren', 'Mark this Kommentar as spam'],
  ['Verschieben nach …', 'Move to'],
  ['Ungelesene Nachrichten anzeigen', 'Show unread Nachrichten'],
  ['Als ungelesen', 'As unread'],
  ['Marquer comme non lu', 'Mark as unread'],
  ['In den Papierkorb legen', 'Move to trash'],
  ['Diese Notiz verschieben', 'Move this Notiz'],
  ['Archivar', 'Archive'],
  ['移動...', 'Move to'],
  ['既読に設定', 'As read'],
  ['标记为已读', 'Mark as read'],
  ['Alle archivieren', 'Archive Alle'],
])('%s is "%s"', (label, english) => {
  expect(commandInEnglish(label)).toBe(english);
});

test.each([
  'Mark as spam',
  'Spam',
  'Archiv',
  'Importance',
  'Quelltext anzeigen',
  'Schreiben',
  'Responder a todos',
  'Mover ao lixo',
  'In den Müll verschieben',
  '全員に返信',
  'Nicht genehmigen',
  '承認しない',
  '承認待ち',
  '取消置顶',
  '已批准',
  'Speichern und senden',
  'Wir müssen die alten Akten im Keller archivieren',
])('%s stays as it is', (label) => {
  expect(commandInEnglish(label)).toBe(label);
});
