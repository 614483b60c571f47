import type { Grant } from '../protocol/authority.ts';
import type { Call, Question } from '../protocol/call.ts';
import { type App, originOf, parseWebUrl } from '../recipe/app.ts';
import { hashRecipe } from '../recipe/hash.ts';
import type { Arguments, Recipe } from '../recipe/recipe.ts';
import { clip, LIMITS } from '../result/limits.ts';
import { RoteError } from '../result/result.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { TASK_IDLE_MINUTES } from '../runtime/task-grants.ts';
import { askPerson, quoted, showArguments, spelledOut } from './ask.ts';

export type Action =
  /** Run a tool for real. One that `isConfirmed` was in a `batch` to which the person has said yes. */
  | { kind: 'tool'; app: App; recipe: Recipe; args: Arguments; isConfirmed?: boolean }
  /** Run several tools that would each ask. */
  | { kind: 'batch'; calls: { app: App; recipe: Recipe; args: Arguments }[] }
  /** Open or read pages of an origin. Replaying a draft in rehearsal is `teach`. */
  | { kind: 'learn' | 'teach' | 'browse'; url: string }
  /** Activate a dangerous control, in rehearsal or for real. */
  | { kind: 'control'; url: string; label: string; reason?: string; live?: boolean }
  /** Change real data outside an approved tool. `what` completes "Let Rote …", such as "try create_note for real". */
  | { kind: 'live'; url: string; what: string; detail?: string }
  /** Begin a task, whose steps on that origin then need no yes unless they are dangerous. */
  | { kind: 'task'; url: string; task: string }
  /** Take steps of a lesson for real. */
  | { kind: 'steps'; url: string; detail: string }
  /** Call a tool that a site declares. `url` is that of the frame which declares it. */
  | { kind: 'webmcp'; url: string; tool: string }
  /** `enabled` is whether the caller's process has `ROTE_ALLOW_SCRIPTS=1`. */
  | { kind: 'script'; url: string; enabled: boolean };

export type Trust = Pick<Runtime, 'authority' | 'browser' | 'askPerson' | 'tasks'>;
type ToolAction = Extract<Action, { kind: 'tool' }>;
type ToolRequest = Pick<ToolAction, 'app' | 'recipe'>;

/** The store raises no event beside a driver, so a waiting question looks at its tool's grant this often. */
const GRANT_RECHECK_MS = 250;

/** Decides every action. It resolves if the action may run, for a tool with its grant, and else throws `not_approved`. */
export async function authorize(trust: Trust, action: ToolAction, call: Call): Promise<Grant>;
export async function authorize(trust: Trust, action: Action, call: Call): Promise<Grant | undefined>;
export async function authorize(trust: Trust, action: Action, call: Call): Promise<Grant | undefined> {
  if (action.kind === 'tool') return authorizeTool(trust, action, call);
  if (action.kind === 'batch') {
    const shown = action.calls.map(({ app, recipe, args }, index) =>
      `${index + 1}. ${recipe.name} on ${originOf(app)}\n${showArguments(args)}`.trim(),
    );
    await requireYes(trust, { text: `Run these ${shown.length} calls?`, detail: shown.join('\n\n') }, call);
    return undefined;
  }
  const { origin } = parseWebUrl(action.url);
  if (action.kind === 'script' && !action.enabled) {
    throw new RoteError('not_approved', 'Scripts are turned off.', 'Start the server with ROTE_ALLOW_SCRIPTS=1.');
  }
  if (call.by === 'person') {
    if (action.kind === 'learn' && trust.browser === 'personal') await trust.authority.allowOrigin(origin);
    return undefined;
  }
  if (action.kind === 'task') return authorizeTask(trust, origin, action.task, call);
  const isInTask = /^(teach|steps|control)$/.test(action.kind) && hasTaskOn(trust, origin, call);
  if (!isInTask) await requireOrigin(trust, origin, call);
  if (action.kind === 'steps' && !isInTask)
    await requireYes(trust, { text: `Let Rote take these steps for real on ${origin}?`, detail: action.detail }, call);
  if (action.kind === 'control') {
    const how = action.live ? 'for real' : 'with its writes held back';
    const text = `Let Rote activate ${quoted(action.label)} on ${origin} ${how}?`;
    await requireYes(trust, { text, detail: action.reason }, call);
  }
  if (action.kind === 'live') {
    await requireYes(trust, { text: `Let Rote ${clip(action.what, 200)} on ${origin}?`, detail: action.detail }, call);
  }
  return undefined;
}

/** Whether an agent may use the origin in this browser with no question asked. */
export async function isOriginAllowed({ authority, browser }: Trust, origin: string): Promise<boolean> {
  return browser !== 'personal' || (await authority.allowedOrigins()).includes(origin);
}

export function hasTaskOn({ tasks }: Trust, origin: string, { client }: Pick<Call, 'client'>): boolean {
  return tasks?.of(client)?.origin === origin;
}

/** The one question also stands for the one about the origin, for as long as the task lasts. */
async function authorizeTask(trust: Trust, origin: string, task: string, call: Call): Promise<undefined> {
  if (hasTaskOn(trust, origin, call) && trust.tasks?.of(call.client)?.task === task) return;
  trust.tasks?.endFor(call.client, 'another task began');
  const question = {
    text: `Let the agent do this task for real on ${origin}${trust.browser === 'personal' ? ', signed in as you' : ''}?`,
    detail: `${spelledOut(task)}\n\nIt may read, type and save there until the task ends, or rests for ${TASK_IDLE_MINUTES} minutes. Steps that send, pay, publish or delete many ask again.`,
  };
  await requireYes(trust, question, call);
  trust.tasks?.open(call.client, origin, task);
}

async function authorizeTool(trust: Trust, action: ToolAction, call: Call): Promise<Grant> {
  const { app, recipe, args } = action;
  const origin = originOf(app);
  const isAgent = call.by === 'agent';
  const [grant, isAllowed] = await Promise.all([
    requireGrant(trust, action),
    !isAgent || isOriginAllowed(trust, origin),
  ]);
  const asks = grant.policy === 'ask' && isAgent && !action.isConfirmed;
  if (isAllowed && !asks) return grant;
  await whileGranted(trust, action, call, async (waiting) => {
    if (!isAllowed) await requireOrigin(trust, origin, waiting);
    const question = { text: `Run ${recipe.name} on ${origin}?`, detail: showArguments(args) || undefined };
    if (asks) await requireYes(trust, question, waiting);
  });
  return confirmGrant(trust, action, call);
}

/** For a call that has waited: throws if the person has meanwhile turned its tool off, removed it or revoked its site. */
export async function confirmGrant(trust: Trust, action: ToolRequest, call: Call): Promise<Grant> {
  const origin = originOf(action.app);
  const grant = await requireGrant(trust, action);
  if (call.by === 'person' || (await isOriginAllowed(trust, origin))) return grant;
  throw revoked(origin);
}

export function revoked(origin: string): RoteError {
  return new RoteError(
    'not_approved',
    `The person has revoked ${origin}.`,
    "They can allow the site again in Rote's side panel.",
  );
}

async function requireGrant({ authority }: Trust, { app, recipe }: ToolRequest): Promise<Grant> {
  const origin = originOf(app);
  const grant = await authority.grant(app.name, recipe.name);
  const approve = `A person can approve it in Rote's side panel, or with \`rote approve ${app.name}\`.`;
  if (!grant) throw new RoteError('not_approved', `${recipe.name} has not been approved.`, approve);
  if (grant.hash !== hashRecipe(recipe)) {
    throw new RoteError('not_approved', `${recipe.name} has changed since it was approved.`, approve);
  }
  if (grant.origin !== origin) {
    throw new RoteError('not_approved', `${recipe.name} was approved for ${grant.origin}, not for ${origin}.`, approve);
  }
  if (grant.policy === 'off') {
    throw new RoteError(
      'not_approved',
      `${recipe.name} is turned off.`,
      "A person can turn it on in Rote's side panel.",
    );
  }
  return grant;
}

/** Waits for `ask`, and withdraws its questions as soon as the tool may no longer run. */
async function whileGranted(
  trust: Trust,
  action: ToolAction,
  call: Call,
  ask: (call: Call) => Promise<void>,
): Promise<void> {
  const lapsed = new AbortController();
  const recheck = (): unknown => requireGrant(trust, action).catch((error: unknown) => lapsed.abort(error));
  const timer = setInterval(recheck, GRANT_RECHECK_MS);
  try {
    await ask({ ...call, signal: AbortSignal.any([call.signal, lapsed.signal]) });
  } catch (error) {
    throw lapsed.signal.reason ?? error;
  } finally {
    clearInterval(timer);
  }
}

async function requireOrigin(trust: Trust, origin: string, call: Call): Promise<void> {
  if (await isOriginAllowed(trust, origin)) return;
  const question = {
    text: `Let agents use ${origin} in your browser, signed in as you?`,
    detail: "You can take this back in Rote's side panel.",
  };
  await requireYes(trust, question, call, "A person can allow the site by clicking Learn this app in Rote's popup.");
  await trust.authority.allowOrigin(origin);
}

async function requireYes(trust: Trust, question: Question, call: Call, otherWay?: string): Promise<void> {
  const answer = await askPerson(trust, question, call);
  if (answer === 'yes') return;
  const retry = "Have the person open Rote's side panel, then call again to ask again.";
  const refusals = {
    no: ['The person said no to', 'Do not try again unless they ask for it.'],
    silence: [`No answer came within ${LIMITS.questionMs / 1000} s to`, retry],
    cancelled: ['The call was cancelled before an answer to', 'Call again to ask again.'],
    unreachable: [
      'No answer came from the person, and there is no other way to ask them',
      otherWay ??
        'Use an MCP client that shows its elicitations, or the browser extension, or have the person run it themselves.',
    ],
  } as const;
  const [what, hint] = refusals[answer];
  throw new RoteError('not_approved', `${what}: ${question.text}`, hint);
}
