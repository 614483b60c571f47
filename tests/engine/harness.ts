import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { afterAll, beforeAll, beforeEach } from 'vitest';
import type { Driver } from '../../shared/driver/driver.ts';
import { revealClosedRoots } from '../../shared/engine/closed-roots.ts';
import { frameBehind } from '../../shared/engine/find.ts';
import { type RecipeRun, type RunReport, runRecipe } from '../../shared/engine/run.ts';
import { openRehearsal } from '../../shared/guard/rehearsal.ts';
import { appSchema } from '../../shared/recipe/app.ts';
import { type Arguments, type Recipe, recipeSchema } from '../../shared/recipe/recipe.ts';
import type { Check, Step } from '../../shared/recipe/step.ts';
import type { List, Target } from '../../shared/recipe/target.ts';
import { expandUrl } from '../../shared/recipe/url-template.ts';
import { parametersUsedBy } from '../../shared/recipe/walk.ts';
import type { PageScript } from '../../shared/tab/page-script.ts';
import type { Tab } from '../../shared/tab/tab.ts';
import { navigate, settle, until } from '../../shared/tab/waiting.ts';
import { evaluate, launchBrowser, openTab } from '../support/browser.ts';
import { type Site, serveSite } from '../support/site.ts';
import type * as Learn from './fixtures/learn.ts';

/** For a run that is meant to miss its deadline. The view is loaded first, so that a slow load is not the cause. */
export const SHORT = { stepMs: 1500, loadsFirst: true };
export const HOSTILE = `"it's" \\n \\ \${1 + 1} <img src=x onerror=save(1)> 👩‍👩‍👧 שלום مرحبا %41 a+b&c=d`;
export const SAVED: Check[] = [{ check: 'request', method: 'POST', path: '/save' }];

/** Gives every page `save(data)`, which posts JSON to the server. */
const PRELUDE = `<!doctype html><meta charset=utf-8><script>
  const save = (data) => fetch('/save', { method: 'POST', body: JSON.stringify(data) })
</script>`;

export async function bundle(fixture: string, globalName?: string) {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(`fixtures/${fixture}`, import.meta.url))],
    bundle: true,
    write: false,
    format: 'iife',
    globalName,
    jsx: 'automatic',
    tsconfigRaw: {},
    define: { 'process.env.NODE_ENV': '"production"', __VUE_OPTIONS_API__: 'true', __VUE_PROD_DEVTOOLS__: 'false' },
  });
  return outputFiles[0].text;
}

/** A target as a person writes it out: one locator and no fingerprint. */
export function named(role: string, name: string): Target {
  return { description: `the "${name}" ${role}`, locators: [{ by: 'role', role, name }] };
}

export function css(selector: string): Target {
  return { description: selector, locators: [{ by: 'css', selector }] };
}

export const click = (target: Target): Step => ({ do: 'click', target });
export const commit = (target: Target): Step => ({ do: 'click', target, commits: true });
export const fill = (target: Target, param: string): Step => ({ do: 'fill', target, value: { param } });
export const choose = (target: Target, param: string): Step => ({ do: 'select', target, value: { param } });

type Launch = () => Promise<{ driver: Driver; close(): Promise<void> }>;
type Options = Partial<Omit<RecipeRun, 'recipe' | 'args'>> & { loadsFirst?: boolean };

/** One browser, tab and server for a test file. Each test serves its own page at `/view`. */
export class Bench {
  site!: Site;
  tab!: Tab;
  driver!: Driver;
  private learn!: PageScript<typeof Learn>;

  constructor(launch: Launch = launchBrowser) {
    let close: () => Promise<void>;
    beforeAll(async () => {
      this.learn = { name: 'test/learn', source: `(()=>{${await bundle('learn.ts', 'api')};return api})()` };
      this.site = await serveSite();
      ({ driver: this.driver, close } = await launch());
    });
    beforeEach(async () => {
      for (const key of Object.keys(this.site.routes)) delete this.site.routes[key];
      this.site.routes['/save'] = {};
      this.site.requests.length = 0;
      if (!this.tab || this.tab.closed.aborted) this.tab = await openTab(this.driver, this.site.page(''));
    });
    afterAll(async () => {
      await close();
      await this.site.close();
    });
  }

  get app() {
    const { origin, crossOrigin } = this.site;
    return appSchema.parse({
      name: 'app',
      displayName: 'App',
      url: origin,
      basePath: '/',
      frameOrigins: [crossOrigin],
    });
  }

  /** Changes what the server gives, without loading it. */
  serve(html: string | ((query: URLSearchParams) => string), path = '/view') {
    this.site.routes[`GET ${path}`] = ({ query }) => PRELUDE + (typeof html === 'string' ? html : html(query));
  }

  async visit(html: Parameters<Bench['serve']>[0]) {
    this.serve(html);
    await navigate(this.tab, this.site.url('/view'));
  }

  async visitBundle(fixture: string) {
    this.site.routes['/app.js'] = await bundle(fixture);
    await this.visit('<div id=app></div><script src=/app.js></script>');
  }

  /** The learner's target for an element. Selectors before the last one name the frames above it. */
  async target(...selectors: string[]): Promise<Target> {
    let frame = this.tab.mainFrame;
    const found: Target[] = [];
    if (selectors.length > 1) await settle(this.tab);
    for (const selector of selectors) {
      const look = async () => {
        const seen = await frame.use(this.learn).target(selector);
        if (!seen) await revealClosedRoots(frame);
        return seen;
      };
      const seen = await until(this.tab, look, 10_000);
      if (!seen) throw new Error(`The fixture has no ${selector}`);
      found.push(seen.target);
      frame = (await frameBehind({ frame, ref: seen.ref })) ?? frame;
    }
    return { ...(found.pop() as Target), ...(found.length > 0 && { frames: found }) };
  }

  async rowTarget(selector: string, param = 'title') {
    return (await until(this.tab, () => this.tab.mainFrame.use(this.learn).rowTarget(selector, param), 5000)) as Target;
  }

  /** The steps that read the list around `selector` on this page. */
  async listSteps(html: Parameters<Bench['serve']>[0], selector: string): Promise<Step[]> {
    await this.visit(html);
    return [{ do: 'read', list: await this.list(selector) }];
  }

  async list(selector: string) {
    return (await until(this.tab, () => this.tab.mainFrame.use(this.learn).list(selector), 5000)) as List;
  }

  evaluate<Value>(expression: string) {
    return evaluate<Value>(this.tab, expression);
  }

  /** What pages gave to `save`. */
  saved() {
    return this.site.writes().map(({ body }) => JSON.parse(body));
  }

  /** The fields of the forms that were posted. */
  posted() {
    return this.site.writes().map(({ body }) => Object.fromEntries(new URLSearchParams(body)));
  }

  /** A recipe with no outcome check is a read. */
  recipe(steps: Step[], outcome: Check[] = SAVED, view: Recipe['view'] = { url: '/view' }): Recipe {
    const writes = outcome.length > 0;
    const names = parametersUsedBy({ view, steps, outcome });
    return recipeSchema.parse({
      id: 'tool',
      name: 'tool',
      description: 'A tool.',
      kind: 'multi_step',
      category: writes ? 'data_entry' : 'data_retrieval',
      intent: { effect: writes ? 'act' : 'list', entity: 'thing' },
      risk: writes ? 'cautious' : 'safe',
      parameters: { type: 'object', properties: Object.fromEntries(names.map((name) => [name, { type: 'string' }])) },
      view,
      steps,
      outcome,
      returns: writes ? 'change' : 'read',
      confidence: { score: 1, proof: 'rehearsed', evidence: [] },
    });
  }

  async run(recipe: Recipe, args: Arguments = {}, { loadsFirst, ...options }: Options = {}): Promise<RunReport> {
    if (loadsFirst) await navigate(this.tab, expandUrl(this.site.origin, recipe.view.url, args));
    const { signal } = new AbortController();
    return runRecipe(this.tab, { app: this.app, recipe, args, signal, inPlace: loadsFirst, ...options });
  }

  /** Runs a recipe under the guard, as a safe tool is run. */
  async runGuarded(recipe: Recipe, args: Arguments = {}): Promise<RunReport> {
    const rehearsal = await openRehearsal(this.driver, { url: this.site.origin });
    const { tab } = rehearsal;
    return runRecipe(tab, { app: this.app, recipe, args, signal: tab.closed }).finally(() => rehearsal.close());
  }

  async write(steps: Step[], args: Arguments = {}, options: Options & { outcome?: Check[] } = {}) {
    return (await this.run(this.recipe(steps, options.outcome), args, options)).result;
  }

  async read(steps: Step[], args: Arguments = {}, options: Options = {}) {
    return (await this.run(this.recipe(steps, []), args, options)).result;
  }
}
