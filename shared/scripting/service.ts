import type { Call } from '../protocol/call.ts';
import { type App, originOf, parseWebUrl } from '../recipe/app.ts';
import type { Arguments, Recipe } from '../recipe/recipe.ts';
import { LIMITS } from '../result/limits.ts';
import { RoteError, type ToolResult, toFailure } from '../result/result.ts';
import type { Runtime } from '../runtime/runtime.ts';
import type { NativeDialog } from '../tab/dialogs.ts';
import { withSession } from '../tab/session-login.ts';
import type { Tab } from '../tab/tab.ts';
import { abortable, navigate, settle, within } from '../tab/waiting.ts';
import type { ToolService } from '../tools/tool-service.ts';
import { authorize } from '../trust/authorize.ts';
import { runProgram, type Scope } from './program.ts';
import script from './script.gen.ts';
import { carryOut, signalOf } from './signals.ts';

export interface ScriptRequest {
  app: App;
  script: string;
  /** Whether the caller's process has `ROTE_ALLOW_SCRIPTS=1`. */
  enabled: boolean;
  /** The source of each helper, by name. */
  helpers: Record<string, string>;
  /** The tools that the script can call. Each call is authorized like any other. */
  recipes: Recipe[];
  timeoutMs?: number;
}

export interface ScriptService {
  /** Loads the app afresh, in a tab of its own. */
  checkApp(request: { app: App }, call: Call): Promise<ToolResult>;
  getPageState(request: { app: App }, call: Call): Promise<ToolResult>;
  runScript(request: ScriptRequest, call: Call): Promise<ToolResult>;
}

const SCRIPT_MS = 120_000;
const FROZEN_MS = 500;
const MOST_SIGNALS = 20;

export function createScriptService(runtime: Runtime, tools: ToolService): ScriptService {
  const { driver, tabs, stepMs = LIMITS.stepMs } = runtime;

  async function openApp(tab: Tab, app: App): Promise<void> {
    await withSession(driver, tab, originOf(app), async () => {
      await navigate(tab, app.url, stepMs);
      await settle(tab, stepMs);
    });
  }

  /** Works in the client's current tab while that is on the app, else in one that is opened on it. */
  async function onAppPage(app: App, call: Call, work: (tab: Tab) => Promise<ToolResult>): Promise<ToolResult> {
    const isOnApp = (url: string): boolean => url.startsWith(`${originOf(app)}/`);
    const last = await tabs.currentTab(call.client);
    const current = last && isOnApp(last.url) ? last : undefined;
    const enter = (tab: Tab): Promise<ToolResult> =>
      dismissingDialogs(tab, async () => {
        call.signal.throwIfAborted();
        await current?.reopen?.(tab, call.signal);
        if (!isOnApp(tab.url)) await openApp(tab, app);
        // A sign-on redirect leads to a page that the app's consent does not cover.
        if (!isOnApp(tab.url)) throw signInError(app);
        tabs.setCurrentTab(call.client, tab.id);
        return work(tab);
      });
    return current?.id ? tabs.withTab(current.id, enter) : tabs.withOwnTab(`page ${app.name}`, enter, { isPage: true });
  }

  async function runWithSignals(tab: Tab, request: ScriptRequest, call: Call): Promise<unknown> {
    const { app, helpers, recipes, enabled } = request;
    const runTool = async (name: string, args: Arguments): Promise<ToolResult> => {
      const recipe = recipes.find((each) => each.name === name);
      if (!recipe) throw new RoteError('invalid_input', `There is no tool "${name}".`, 'See show_scripts.');
      return tools.runTool({ app, recipe, args, aside: true }, call);
    };
    const open = async (address: string): Promise<void> => {
      const { href } = parseWebUrl(URL.canParse(address, tab.url) ? new URL(address, tab.url).href : address);
      await authorize(runtime, { kind: 'browse', url: href }, call);
      await navigate(tab, href, stepMs);
    };
    const scope: Scope = { helpers, tools: recipes.map(({ name }) => name), runTool, stepMs };
    let body = request.script;
    for (let count = 0; count <= MOST_SIGNALS; count += 1) {
      await authorize(runtime, { kind: 'script', url: tab.url, enabled }, call);
      const value = await runProgram(tab, body, scope, call.signal);
      const signal = signalOf(value);
      if (!signal) return value;
      await carryOut(tab, signal, open, stepMs);
      call.signal.throwIfAborted();
      if (signal.__followUp === undefined) return null;
      body = `return (\n${signal.__followUp.replace(/[\s;]+$/, '')}\n);`;
    }
    throw new RoteError('invalid_input', `The script chained more than ${MOST_SIGNALS} signals.`, 'Split it up.');
  }

  async function runInTime(tab: Tab, request: ScriptRequest, call: Call): Promise<ToolResult> {
    const { timeoutMs = SCRIPT_MS } = request;
    const deadline = new AbortController();
    const late = new RoteError('timeout', `The script ran past its limit of ${timeoutMs / 1000} s.`, 'Do less in one.');
    const timer = setTimeout(() => deadline.abort(late), timeoutMs);
    const signal = AbortSignal.any([call.signal, deadline.signal]);
    try {
      const result = await abortable(runWithSignals(tab, request, { ...call, signal }), signal);
      return { success: true, result, url: tab.url };
    } catch (error) {
      if (signal.aborted) await thaw(tab).catch(() => undefined);
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  async function checkApp(app: App, call: Call): Promise<ToolResult> {
    await authorize(runtime, { kind: 'browse', url: app.url }, call);
    const check = async (tab: Tab): Promise<ToolResult> => {
      await openApp(tab, app);
      const page = tab.mainFrame.use(script);
      const { documentStatus: status = 200 } = tab.traffic;
      if (status === 401 || !tab.url.startsWith(`${originOf(app)}/`) || (await page.isLoginPage()))
        throw signInError(app);
      if (status >= 400)
        throw new RoteError('state_error', `${app.url} answers ${status}.`, 'Check that the app is running.');
      const { url, title } = await page.pageState();
      return { success: true, url, title };
    };
    const id = await driver.openTab();
    return tabs.withTab(id, (tab) => dismissingDialogs(tab, () => check(tab))).finally(() => driver.closeTab(id));
  }

  async function getPageState(app: App, call: Call): Promise<ToolResult> {
    await authorize(runtime, { kind: 'browse', url: app.url }, call);
    return onAppPage(app, call, async (tab) => {
      const state = await within(tab.mainFrame.use(script).pageState(), stepMs);
      if (state) return { success: true, ...state };
      throw new RoteError('timeout', `The page did not answer within ${stepMs / 1000} s.`, 'Try again.');
    });
  }

  async function runScript(request: ScriptRequest, call: Call): Promise<ToolResult> {
    await authorize(runtime, { kind: 'script', url: request.app.url, enabled: request.enabled }, call);
    return onAppPage(request.app, call, (tab) => runInTime(tab, request, call));
  }

  return {
    checkApp: ({ app }, call): Promise<ToolResult> => checkApp(app, call).catch(toFailure),
    getPageState: ({ app }, call): Promise<ToolResult> => getPageState(app, call).catch(toFailure),
    runScript: (request, call): Promise<ToolResult> => runScript(request, call).catch(toFailure),
  };
}

/** A native dialog would block the page, so each is dismissed and reported. */
async function dismissingDialogs(tab: Tab, work: () => Promise<ToolResult>): Promise<ToolResult> {
  const dismissed: NativeDialog[] = [];
  const working = new AbortController();
  tab.dialogs.answerWith((dialog) => {
    dismissed.push(dialog);
    return { accept: false };
  }, working.signal);
  const result = await work().catch(toFailure);
  working.abort();
  return dismissed.length > 0 ? { ...result, dismissed_dialogs: dismissed } : result;
}

/** A script in an endless loop would keep its page frozen. A page that answers is left to its own work. */
async function thaw(tab: Tab): Promise<void> {
  if (await within(tab.send('Runtime.evaluate', { expression: '0' }), FROZEN_MS)) return;
  await within(tab.send('Runtime.terminateExecution'), LIMITS.stepMs);
}

function signInError(app: App): RoteError {
  return new RoteError('auth_required', `${app.name} asks for a login.`, `Sign in with \`rote open ${app.url}\`.`);
}
