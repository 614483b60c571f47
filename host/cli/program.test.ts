import { expect, test, vi } from 'vitest';
import { createProgram } from './program.ts';

/** Every command of eeb465d with all its flags, and with none of what it could do without. */
const RELEASED = [
  'setup',
  'setup --browser edge --user-data-dir profile',
  'open',
  'open notes.test',
  'serve',
  'serve --transport stdio --log-level silent --apps notes,mail',
  'serve --transport sse --host 127.0.0.1 --port 8808 --log-level debug',
  'serve --transport http --log-level warn',
  'learn notes.test',
  'learn notes.test --name notes --mode fresh --budget 90 --approve all --resume --no-register --json',
  'learn notes.test --mode extend --approve list_notes,get_note',
  'learn notes.test --mode repair',
  'learn notes.test --mode separate',
  'approve notes',
  'approve notes list_notes 2 --json',
  'list',
  'list notes --json',
  'call notes list_notes',
  'call notes get_note --args {"id":"1"} --json',
  'validate notes',
  'validate notes --live --json',
  'register notes --json',
  'policy notes get_note allow --json',
  'policy notes get_note ask',
  'policy notes get_note off',
  'move notes --json',
  'regenerate',
  'regenerate notes --force --json',
  'export notes notes.json --json',
  'import notes.json',
  'import notes.json --origin https://notes.test --name copy --json',
  'remove notes',
  'remove notes get_note --json',
  'doctor',
  'doctor --json',
  'uninstall',
];

test.each(RELEASED)('the released usage `rote %s` is accepted', async (usage) => {
  const [program, words, action] = [createProgram(), usage.split(' '), vi.fn()];
  program.commands.find((command) => command.name() === words[0])?.action(action);
  await program.parseAsync(words, { from: 'user' });
  expect(action).toHaveBeenCalledOnce();
});
