import { ANSWER_CHARACTERS, type DeclaredTool, listen, type Outcome, send } from './channel.ts';
import { allTools, watchContexts } from './contexts.ts';
import { TOOL_FORMS } from './forms.ts';
import { announce, changes } from './registry.ts';
import { asText, createClient, FormOutcome, type PageTool } from './tool.ts';

/** A page that mutates constantly is looked at no more often than this. */
const RECOUNT_MS = 150;

/** Answers Rote's isolated world. */
export function serve(): void {
  let listed: PageTool[] = [];
  listen('ping', () => undefined);
  listen('list', async ({ id }) => {
    listed = await allTools();
    send('listed', { id, tools: listed.map(declare) });
  });
  listen('call', async ({ id, name, args, submit }) => {
    const cancel = new AbortController();
    const finished = new AbortController();
    listen('cancel', (cancelled) => cancelled.id === id && cancel.abort(), finished.signal);
    const tool = listed.find((candidate) => candidate.name === name);
    // A form stops listening for its submission when the call is over; a script's signal means only cancellation.
    const signal = tool?.isForm ? AbortSignal.any([cancel.signal, finished.signal]) : cancel.signal;
    const client = createClient(signal, (progress) => send('progress', { ...progress, id }));
    let outcome: Outcome;
    try {
      if (!tool) throw new Error('The tool is gone');
      outcome = toOutcome(await (tool.isForm ? tool.execute(args, client, submit) : tool.execute(args, client)));
    } catch (error) {
      outcome = { state: 'failed', text: `${(error as Error)?.message ?? error}` };
    }
    finished.abort();
    send('done', {
      id,
      state: outcome.state,
      text: outcome.text?.slice(0, ANSWER_CHARACTERS),
      length: outcome.text?.length,
    });
  });
}

/** Tells Rote and the page's own listeners when the set of tools changes. */
export function reportChanges(): void {
  let names = '';
  let isScheduled = false;
  let isAnnounced = false;
  const recount = async (): Promise<void> => {
    const wasAnnounced = isAnnounced;
    isScheduled = false;
    isAnnounced = false;
    // Most pages have no tools, and cost one query.
    if (!wasAnnounced && !names && !document.querySelector(TOOL_FORMS)) return;
    const before = names;
    names = `${(await allTools()).map(({ name }) => name)}`;
    if (names === before) return;
    send('changed', {});
    if (!wasAnnounced) announce();
  };
  const schedule = (): void => {
    if (!isScheduled) setTimeout(recount, RECOUNT_MS);
    isScheduled = true;
  };
  const lookEverywhere = (): void => {
    isAnnounced = true;
    schedule();
  };
  for (const type of ['change', 'look']) changes.addEventListener(type, lookEverywhere);
  addEventListener('load', lookEverywhere);
  new MutationObserver(() => {
    // The parser lets this run before each script, so an origin trial's context is watched before its first use.
    if (document.readyState === 'loading') watchContexts();
    schedule();
  }).observe(document, {
    subtree: true,
    childList: true,
    attributeFilter: ['toolname', 'tooldescription', 'tool-name'],
  });
  lookEverywhere();
}

function declare({ name, description, inputSchema, annotations, isForm }: PageTool): DeclaredTool {
  let schema: string | undefined;
  try {
    schema = inputSchema == null ? undefined : asText(inputSchema);
  } catch {
    schema = 'circular';
  }
  return {
    name: `${name}`,
    description: `${description ?? ''}`,
    schema,
    readOnly: !!annotations?.readOnlyHint,
    form: !!isForm,
  };
}

function toOutcome(result: unknown): Outcome {
  if (result instanceof FormOutcome) return result;
  let value = result as { isError?: boolean; content?: { type: string; text: string }[] } | undefined;
  try {
    // Another context's `executeTool` hands over an MCP result as JSON text.
    if (typeof result === 'string' && /^{"(content|isError)"/.test(result)) value = JSON.parse(result);
  } catch {
    // Then it is only text.
  }
  const texts = Array.isArray(value?.content) ? value.content.filter((part) => part?.type === 'text') : [];
  const text = texts[0] ? texts.map((part) => part.text).join('\n') : asText(result);
  return { state: value?.isError ? 'failed' : 'answered', text };
}
