import { z } from 'zod';
import { parseAppName } from '../../../shared/lifecycle/app-name.ts';
import type { PendingDraft, StoredApp } from '../../../shared/protocol/library.ts';
import { originOf } from '../../../shared/recipe/app.ts';
import { argumentsSchema } from '../../../shared/recipe/recipe.ts';
import { describeRecipe } from '../../../shared/recipe/wording.ts';
import { clip } from '../../../shared/result/limits.ts';
import { RoteError, type ToolResult, toFailure } from '../../../shared/result/result.ts';
import { approvalOf } from '../../lifecycle/approve.ts';
import { validateApp } from '../../lifecycle/validate.ts';
import { defineTool, type FormFields, type ToolContext } from '../definition.ts';
import { checkOffered } from '../learned-tools.ts';
import { mcpToolName } from '../tool-name.ts';

/** Reading recipes takes longer than answering a question. */
const REVIEW_MS = 10 * 60_000;
const MOST_ROUNDS = 100;
/** With more drafts than this, steps are shown on request. */
const SPELLED_OUT = 3;
/** A draft's name cannot start with an underscore, so these fields cannot clash with its tick. */
const OPEN = '_open';
const ADD = '_add';
const NONE = '(none)';

export const reviewDrafts = defineTool({
  name: 'review_drafts',
  description:
    "Shows an app's drafts to the person in a form, where they can read, try, rename, remove and approve them. Returns what they decided. Only they can approve.",
  input: z.strictObject({ app: z.string().describe('From list_apps') }),
  hints: { readOnly: false },
  quotesPage: true,
  async run({ app }, context): Promise<ToolResult> {
    const name = parseAppName(app);
    checkOffered(name, context);
    const elsewhere = `They can approve in Rote's side panel, or with \`rote approve ${name}\`.`;
    let remark = '';
    for (let round = 0; round < MOST_ROUNDS; round += 1) {
      const stored = await context.store.getApp(name);
      if (stored.drafts.length === 0)
        throw new RoteError('state_error', `${name} has no drafts.`, 'Draft some with learn_app or propose_tool.');
      const answer = await context.elicit({
        message: `${remark}${overview(stored)}`,
        fields: overviewFields(stored),
        consent: 'Approve the ticked tools',
        timeoutMs: REVIEW_MS,
      });
      if (!answer) throw new RoteError('not_approved', 'This client cannot show the person a form.', elsewhere);
      const { verdict, values = {} } = answer;
      const isTicked = ({ recipe, ticked }: PendingDraft): boolean => (values[recipe.name] ?? ticked) === true;
      const opened = stored.drafts.find(({ recipe }) => recipe.name === values[OPEN]);
      const wanted = textIn(values[ADD]);
      const chosen = stored.drafts.filter(isTicked);
      if (!opened && !wanted && verdict === 'none')
        throw new RoteError('not_approved', 'No answer came from the person. The drafts are kept.', elsewhere);
      if (!opened && !wanted && (verdict === 'no' || chosen.length === 0)) break;
      if (!opened && !wanted) return approve(name, chosen, context);
      for (const draft of stored.drafts.filter((each) => isTicked(each) !== each.ticked)) {
        await context.store.editDraft(name, draft.recipe.id, { ticked: !draft.ticked });
      }
      if (!opened)
        return {
          success: true,
          approved: [],
          wanted,
          next: 'The person wants this tool too. Teach it, then call review_drafts again.',
        };
      remark = await reviewOne(stored, opened, context).catch((error: unknown) => `${toFailure(error).error}\n\n`);
    }
    throw new RoteError('not_approved', 'The person approved nothing. The drafts are kept.', elsewhere);
  },
});

function textIn(value: unknown): string | undefined {
  return (typeof value === 'string' && value.trim()) || undefined;
}

/** Page text and an agent's wording stay on one line, so that neither can pose as a part of the form. */
function oneLine(text: string, length: number): string {
  return clip(text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' '), length);
}

function spelledOut({ recipe }: PendingDraft): string {
  return [
    `${recipe.name}:`,
    ...describeRecipe(recipe).map((step, index) => `  ${index > 0 ? `${index}. ` : ''}${oneLine(step, 200)}`),
  ].join('\n');
}

function overview({ app, drafts, tools, pending }: StoredApp): string {
  const replaces =
    pending?.mode === 'fresh' && tools.length > 0 ? `They replace all of its ${tools.length} present tools.` : '';
  const steps = drafts.length <= SPELLED_OUT ? drafts.map(spelledOut) : [];
  return [
    `Approve the ticked tools for ${app.name} (${originOf(app)})? Agents can then run them as you. ${replaces}`.trim(),
    ...steps,
  ].join('\n\n');
}

function overviewFields({ drafts }: StoredApp): FormFields {
  const ticks = drafts.map(({ recipe: { name, description, risk, confidence }, ticked, change, policy }) => [
    name,
    {
      type: 'boolean',
      title: name,
      description: `${risk}, ${confidence.proof}${policy === 'ask' ? ', asks before each call' : ''}${change === 'changed' ? ', replaces a tool' : ''}: ${oneLine(description, 300)}`,
      default: ticked,
    },
  ]);
  return {
    ...Object.fromEntries(ticks),
    [OPEN]: {
      type: 'string',
      title: 'First read, try or change',
      enum: [NONE, ...drafts.map(({ recipe }) => recipe.name)],
      default: NONE,
    },
    [ADD]: { type: 'string', title: 'First add a tool that…' },
  };
}

/** Resolves with what to tell the person above the next form. */
async function reviewOne(stored: StoredApp, draft: PendingDraft, context: ToolContext): Promise<string> {
  const { store, browsers, call } = context;
  const { app } = stored;
  const { recipe } = draft;
  const names = Object.keys(recipe.parameters.properties).join(', ');
  const fields = {
    name: { type: 'string', title: 'Name', default: recipe.name },
    description: { type: 'string', title: 'Description', default: recipe.description },
    try_with: {
      type: 'string',
      title: 'Rehearse with',
      description: `A JSON object${names && ` with ${names}`}. Writes are held back`,
    },
    remove: { type: 'boolean', title: 'Remove this draft', default: false },
  };
  const answer = await context.elicit({ message: spelledOut(draft), fields, timeoutMs: REVIEW_MS });
  if (!answer?.values) return '';
  const { name, description, try_with: typed, remove } = answer.values;
  if (remove === true) {
    await store.removeDrafts(app.name, [recipe.id]);
    return `Removed ${recipe.name}.\n\n`;
  }
  await store.editDraft(app.name, recipe.id, { name: textIn(name), description: textIn(description) });
  if (!textIn(typed)) return '';
  const args = argumentsSchema.parse(JSON.parse(String(typed)));
  const result = await (await browsers.forApp(stored)).service.rehearseRecipe({ app, recipe, args }, call);
  return `The rehearsal of ${recipe.name} gave: ${oneLine(JSON.stringify(result), 1000)}\n\n`;
}

async function approve(app: string, chosen: PendingDraft[], context: ToolContext): Promise<ToolResult> {
  const since = await context.store.getApp(app);
  const { version, notices } = await context.store.approve(app, chosen.map(approvalOf));
  const approved = chosen.map(({ recipe }) => mcpToolName(app, recipe.name));
  // The approval stands whatever becomes of its validation.
  const validation = await validateApp(context, app, { since }, context.call).then(
    ({ validation: { passing, passRate, tools } }) => ({
      passing,
      passRate,
      failed: tools.filter(({ passed, how }) => !passed && how !== 'skipped'),
      not_tried: tools.flatMap(({ tool, how }) => (how === 'skipped' ? tool : [])),
    }),
    (error: unknown) => ({ error: toFailure(error).error }),
  );
  return { success: true, app, version, approved, validation, ...(notices.length > 0 && { notices }) };
}
