import type { Grant } from '../protocol/authority.ts';
import type { Call, Question } from '../protocol/call.ts';
import { clip, LIMITS } from '../protocol/limits.ts';
import { RoteError } from '../protocol/result.ts';
import { type App, originOf, parseWebUrl } from '../recipe/app.ts';
import { hashRecipe } from '../recipe/hash.ts';
import type { Arguments, Recipe } from '../recipe/recipe.ts';
import type { Runtime } from '../service/runtime.ts';
import { askPerson, quoted } from './ask.ts';

export type Action =
  /** Run a tool for real. */
  | { kind: 'tool'; app: App; recipe: Recipe; args: Arguments }
  /** Open or read pages of an origin. Replaying a draft in rehearsal is `teach`. */
  | { kind: 'learn' | 'teach' | 'browse'; url: string }
  /** Activate a dangerous control, in rehearsal or for real. */
  | { kind: 'control'; url: string; label: string; reason?: string; live?: boolean }
  /** Change real data outside an approved tool. `what` completes "Let Rote …", such as "try create_note for real". */
  | { kind: 'live'; url: string; what: string; detail?: string }
  /** Call a tool that a site declares. `url` is that of the frame which declares it. */
  | { kind: 'webmcp'; url: string; tool: string }
  /** `enabled` is whether the caller's process has `ROTE_ALLOW_SCRIPTS=1`. */
  | { kind: 'script'; url: string; enabled: boolean };

export type Trust = Pick<Runtime, 'authority' | 'browser' | 'askPerson'>;
type ToolAction = Extract<Action, { kind: 'tool' }>;

const SHOWN_ARGUMENTS = 1000;

/** Decides every action. It resolves if the action may run, for a tool with its grant, and else throws `not_approved`. */
export async function authorize(trust: Trust, action: ToolAction, call: Call): Promise<Grant>;
export async function authorize(trust: Trust, action: Action, call: Call): Promise<Grant | undefined>;
export async function authorize(trust: Trust, action: Action, call: Call): Promise<Grant | undefined> {
  if (action.kind === 'tool') return authorizeTool(trust, action, call);
  const { origin } = parseWebUrl(action.url);
  if (action.kind === 'script' && !action.enabled) {
    throw new RoteError('not_approved', 'Scripts are turned off.', 'Start the server with ROTE_ALLOW_SCRIPTS=1.');
  }
  if (call.by === 'person') {
    if (action.kind === 'learn' && trust.browser === 'personal') await trust.authority.allowOrigin(origin);
    return undefined;
  }
  await requireOrigin(trust, origin, call);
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

async function authorizeTool(trust: Trust, { app, recipe, args }: ToolAction, call: Call): Promise<Grant> {
  const origin = originOf(app);
  const needsOrigin = call.by === 'agent';
  const [grant, isAllowed] = await Promise.all([
    trust.authority.grant(app.name, recipe.name),
    !needsOrigin || isOriginAllowed(trust, origin),
  ]);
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
  if (!isAllowed) await requireOrigin(trust, origin, call);
  if (grant.policy === 'ask' && call.by === 'agent') {
    const detail = Object.keys(args).length > 0 ? showArguments(args) : undefined;
    await requireYes(trust, { text: `Run ${recipe.name} on ${origin}?`, detail }, call);
  }
  return grant;
}

/** Each value is cut by itself, so that a long one cannot push another out of sight. */
function showArguments(args: Arguments): string {
  const entries = Object.entries(args);
  const share = Math.max(80, Math.floor(SHOWN_ARGUMENTS / entries.length));
  return entries.map(([name, value]) => `${name}: ${clip(JSON.stringify(value) ?? '', share)}`).join('\n');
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
  const retry = "Ask the person to answer in Rote's side panel, then call again.";
  const refusals = {
    no: ['The person said no to', 'Do not try again unless they ask for it.'],
    silence: [`No answer came within ${LIMITS.questionMs / 1000} s to`, retry],
    cancelled: ['The call was cancelled before an answer to', 'Call again to ask again.'],
    unreachable: [
      'There is no way to ask the person',
      otherWay ?? 'Use an MCP client with elicitation or the browser extension, or have the person run it themselves.',
    ],
  } as const;
  const [what, hint] = refusals[answer];
  throw new RoteError('not_approved', `${what}: ${question.text}`, hint);
}
