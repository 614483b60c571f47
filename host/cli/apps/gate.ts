import { learnApp } from '../../../shared/lifecycle/learn.ts';
import type { PendingDraft, StoredApp } from '../../../shared/protocol/library.ts';
import { describeRecipe } from '../../../shared/recipe/wording.ts';
import { RoteError, toFailure } from '../../../shared/result/result.ts';
import { approvalOf, chooseDrafts, namedApprovals } from '../../lifecycle/approve.ts';
import { learnSetting } from '../../lifecycle/context.ts';
import type { CommandContext } from '../command.ts';
import { parseArguments } from './call.ts';
import { askLine, personCall, say, table } from './terminal.ts';
import { counted, draftLines, signatureOf } from './views.ts';

interface Gate {
  context: CommandContext;
  /** As the person last saw it, which is what their numbers and their approval refer to. */
  shown: StoredApp;
  /** The dangerous controls that they have said yes to. */
  allowed: string[];
}

interface Action {
  usage: string;
  help: string;
  /** Resolves true if the table should be shown again. */
  run(gate: Gate, subject: string, rest: string): Promise<boolean>;
}

const ACTIONS: Record<string, Action> = {
  tick: { usage: 'N…', help: 'choose drafts, by number or name', run: (gate, ...words) => tick(gate, words, true) },
  untick: { usage: 'N…', help: 'leave drafts out', run: (gate, ...words) => tick(gate, words, false) },
  remove: { usage: 'N…', help: 'delete drafts', run: (gate, ...words) => remove(gate, words) },
  rename: {
    usage: 'N NAME',
    help: 'give a draft another name',
    run: (gate, which, name) => edit(gate, which, { name }),
  },
  describe: {
    usage: 'N TEXT',
    help: 'reword its description',
    run: (gate, which, description) => edit(gate, which, { description }),
  },
  steps: { usage: 'N…', help: 'show the parameters and steps', run: (gate, ...words) => showSteps(gate, words) },
  try: { usage: 'N [JSON]', help: 'run it with its writes held back', run: rehearse },
  allow: { usage: '[N]', help: 'list the controls skipped as dangerous, or explore one', run: allowControl },
  add: { usage: '', help: 'how to add a tool that is missing', run: explainAdding },
  list: { usage: '', help: 'show the drafts again', run: async () => true },
};

/** Loops until the person approves, and resolves with the app then. If they leave, the drafts stay. */
export async function runGate(context: CommandContext, stored: StoredApp): Promise<StoredApp | undefined> {
  const { store, signal } = context;
  const { name } = stored.app;
  const gate: Gate = { context, shown: stored, allowed: [] };
  say('', ...draftLines(stored), '', ...helpLines());
  for (;;) {
    const line = await askLine(`${counted(tickedIn(gate).length, 'draft')} ticked > `, signal);
    const [, typed = '', subject = '', rest = ''] = /^(\S*)\s*(\S*)\s*(.*)$/s.exec(line ?? 'quit') ?? [];
    const word = typed.toLowerCase();
    if (/^(q|quit|exit)$/.test(word)) return undefined;
    try {
      if (/^(approve|y|yes)$/.test(word)) {
        const named = subject && namedApprovals(gate.shown, chooseDrafts(gate.shown, `${subject} ${rest}`));
        return await store.approve(name, named || tickedIn(gate).map(approvalOf));
      }
      const action = Object.hasOwn(ACTIONS, word) ? ACTIONS[word] : undefined;
      if (!action) say(...helpLines());
      if (await action?.run(gate, subject, rest)) {
        gate.shown = await store.getApp(name);
        say(...draftLines(gate.shown));
      }
    } catch (error) {
      const failure = toFailure(error);
      say(failure.error, failure.hint);
    }
  }
}

function helpLines(): string[] {
  return table([
    ['approve [N…|all]', 'make tools of the ticked drafts, or of these'],
    ...Object.entries(ACTIONS).map(([name, { usage, help }]) => [`${name} ${usage}`, help]),
    ['quit', 'keep the drafts for later'],
  ]).map((line) => `  ${line}`);
}

function tickedIn({ shown }: Gate): PendingDraft[] {
  return shown.drafts.filter(({ ticked }) => ticked);
}

function some({ shown }: Gate, words: string[]): PendingDraft[] {
  const drafts = chooseDrafts(shown, words.join(' '));
  if (drafts.length > 0) return drafts;
  throw new RoteError('invalid_input', 'Which draft?', 'Give its number or name.');
}

function one(gate: Gate, word: string): PendingDraft {
  const [draft, other] = some(gate, [word]);
  if (draft && !other) return draft;
  throw new RoteError('invalid_input', 'This works on one draft at a time.', 'Give its number or name.');
}

async function tick(gate: Gate, words: string[], ticked: boolean): Promise<boolean> {
  // Unlike `tick all`, `untick all` covers the dangerous drafts too.
  const drafts = !ticked && /^all$/i.test(words[0] ?? '') ? gate.shown.drafts : some(gate, words);
  for (const { recipe } of drafts) await gate.context.store.editDraft(gate.shown.app.name, recipe.id, { ticked });
  return true;
}

async function remove(gate: Gate, words: string[]): Promise<boolean> {
  await gate.context.store.removeDrafts(
    gate.shown.app.name,
    some(gate, words).map(({ recipe }) => recipe.id),
  );
  return true;
}

async function edit(gate: Gate, which: string, wording: { name?: string; description?: string }): Promise<boolean> {
  await gate.context.store.editDraft(gate.shown.app.name, one(gate, which).recipe.id, wording);
  return true;
}

async function showSteps(gate: Gate, words: string[]): Promise<boolean> {
  for (const { recipe } of some(gate, words)) {
    say(
      signatureOf(recipe),
      recipe.description,
      ...describeRecipe(recipe).map((step, index) => `  ${index + 1}. ${step}`),
    );
  }
  return false;
}

async function rehearse(gate: Gate, which: string, json: string): Promise<boolean> {
  const request = {
    app: gate.shown.app,
    recipe: one(gate, which).recipe,
    args: json ? parseArguments(json) : undefined,
  };
  const { service } = await gate.context.browsers.forApp(gate.shown);
  const result = await service.rehearseRecipe(request, personCall(gate.context.signal));
  say(...JSON.stringify(result, null, 2).split('\n'));
  return false;
}

async function allowControl(gate: Gate, which: string): Promise<boolean> {
  const { context, shown } = gate;
  const controls = shown.skipped.filter(({ dangerous }) => dangerous);
  const control = controls[Number(which) - 1];
  if (!control) {
    const rows = controls.map(({ label, reason, url }, index) => [`${index + 1}`, label, `${reason} (${url})`]);
    say(
      ...(rows.length > 0
        ? [...table(rows), '`allow N` explores again, and rehearses that control.']
        : ['None was skipped.']),
    );
    return false;
  }
  gate.allowed.push(control.id);
  const mode = shown.pending?.mode === 'fresh' ? 'fresh' : 'extend';
  const { name, url } = shown.app;
  await learnApp(learnSetting(context), { url, name, mode, allow: gate.allowed }, personCall(context.signal));
  return true;
}

async function explainAdding({ shown }: Gate): Promise<boolean> {
  say(
    'Show it once: open the app, then click "Record a tool" in Rote\'s side panel.',
    `Or have an agent teach it: run the add-tool prompt of \`rote serve\` for the app ${shown.app.name}.`,
    'Then type `list` here to see the new draft.',
  );
  return false;
}
