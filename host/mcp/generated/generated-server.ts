import { join } from 'node:path';
import { ROTE_PROFILE } from '../../../shared/bridge/messages.ts';
import { checkArguments } from '../../../shared/engine/arguments.ts';
import type { Activity } from '../../../shared/protocol/activity.ts';
import type { Authority, CallRecord, Grant } from '../../../shared/protocol/authority.ts';
import type { Call } from '../../../shared/protocol/call.ts';
import type { HeldRequest } from '../../../shared/protocol/held.ts';
import { type App, originOf } from '../../../shared/recipe/app.ts';
import { hashRecipe } from '../../../shared/recipe/hash.ts';
import type { Arguments, Recipe, Repair } from '../../../shared/recipe/recipe.ts';
import { RoteError, type ToolResult } from '../../../shared/result/result.ts';
import { listKnownProfiles } from '../../bridge/endpoints.ts';
import { type BrowserHandle, type Browsers, openBrowsers } from '../../browser/browsers.ts';
import type { Environment } from '../../environment.ts';
import { cachedByFile } from '../../files/json-file.ts';
import { type Manifest, readManifest } from '../../generate/manifest.ts';
import { mergeRepairs } from '../../store/approval.ts';
import { openStore, type Store } from '../../store/store.ts';
import { type Commands, callCommand, isEdited, recipeOf } from './commands.ts';

/** The app, tools and browser of one `server/` folder, which may be a copy on a machine that has no Rote. */
export class GeneratedServer {
  readonly app: App;
  /** Decides in a browser that this process drives. Whoever can edit the folder may change what its tools do. */
  readonly authority: Authority;
  private readonly store: Store;
  private readonly browsers: Browsers;
  private readonly currentManifest: () => Promise<Manifest | undefined>;
  /** The hash of the recipe that each command last built. */
  private readonly built = new Map<string, string>();
  private readonly repairs = new Map<string, Repair[]>();

  constructor(
    readonly folder: string,
    readonly manifest: Manifest,
    readonly commands: Commands,
    readonly environment: Environment,
  ) {
    this.app = manifest.targetApp;
    this.store = openStore(environment.home);
    this.authority = this.createAuthority();
    this.browsers = openBrowsers({ authority: this.authority, environment });
    const read = cachedByFile(() => readManifest(folder));
    this.currentManifest = (): Promise<Manifest | undefined> => read(join(folder, 'manifest.json'));
  }

  /** The recipe of each tool that is not off, as its command builds it. A broken command fails when it is called. */
  async recipes(): Promise<Recipe[]> {
    const offered = this.manifest.operations.filter(({ policy }) => policy !== 'off');
    const recipes = await Promise.all(
      offered.map(({ recipe }) => recipeOf(this.commands, recipe.name).catch(() => recipe)),
    );
    for (const recipe of recipes) this.built.set(recipe.name, hashRecipe(recipe));
    return recipes;
  }

  /** A copy on another machine is bound to no profile there, and so runs in Rote's own. */
  async browser(): Promise<BrowserHandle> {
    const stored = await this.stored(this.manifest.operations[0]?.recipe.name ?? '');
    return this.browsers.forApp({ app: this.app, profile: stored?.profile ?? this.profileOfCopy() });
  }

  callTool(name: string, args: Arguments, call: Call): Promise<ToolResult> {
    return callCommand(this.commands, name, args, (recipe, given) => this.runRecipe(recipe, given, call));
  }

  /** A copy on a machine that does not have the app keeps no log. */
  async logActivity(entry: Activity): Promise<void> {
    if (await this.stored(this.manifest.operations[0]?.recipe.name ?? ''))
      await this.store.logActivity({ ...entry, app: this.app.name });
  }

  async close(): Promise<void> {
    await this.browsers.close();
    await this.store.settled();
  }

  private profileOfCopy(): string {
    const { profile } = this.manifest;
    return listKnownProfiles(this.environment.home).find((known) => known.profile === profile)?.profile ?? ROTE_PROFILE;
  }

  private async runRecipe(recipe: Recipe, args: Arguments, call: Call): Promise<ToolResult> {
    // No browser is started for arguments that would be refused.
    checkArguments(recipe, args);
    this.built.set(recipe.name, hashRecipe(recipe));
    const { service, profile } = await this.browser();
    const result = await service.runTool({ app: this.app, recipe, args }, call);
    if (result.success || result.category !== 'not_approved') return result;
    const generated = this.manifest.operations.find((operation) => operation.recipe.name === recipe.name)?.recipe;
    const stored = await this.stored(recipe.name);
    // The browser's host goes by the store, where an edit has to become a draft before a person can approve it.
    if (generated && stored && isEdited(recipe, generated) && isEdited(recipe, stored.recipe)) {
      const draft = { recipe: { ...recipe, sample: stored.recipe.sample }, ticked: false, source: 'taught' } as const;
      await this.store.saveDraft(this.app, draft, profile);
    }
    return result;
  }

  /** The tool in this machine's store, if the same app is there. */
  private async stored(tool: string): Promise<Awaited<ReturnType<Store['getTool']>> | undefined> {
    const stored = await this.store.getTool(this.app.name, tool).catch(() => undefined);
    return stored && originOf(stored.app) === originOf(this.app) ? stored : undefined;
  }

  private createAuthority(): Authority {
    const { markWrite, clearWrite, unsettledWrite, accounts, setAccounts } = this.store;
    const origins = [originOf(this.app)];
    return {
      markWrite,
      clearWrite,
      unsettledWrite,
      accounts,
      setAccounts,
      allowedOrigins: async (): Promise<string[]> => origins,
      allowOrigin: async (origin: string): Promise<void> => void origins.push(origin),
      heldRequests: (origin: string): Promise<HeldRequest[]> => this.heldRequests(origin),
      noteHeld: this.store.noteHeld,
      offerRoutes: this.store.offerRoutes,
      saveDownload: this.store.saveDownload,
      grant: (_app: string, tool: string): Promise<Grant | undefined> => this.grant(tool),
      recordCall: (_app: string, record: CallRecord): Promise<void> => this.recordCall(record),
    };
  }

  /** On a machine with no verdict of its own, those that the folder was copied with hold. */
  private async heldRequests(origin: string): Promise<HeldRequest[]> {
    const [stored, manifest] = await Promise.all([this.store.heldRequests(origin), this.currentManifest()]);
    const isJudged = (request: string): boolean => stored.some((each) => each.request === request && each.verdict);
    const copied = manifest?.requests.filter(({ request }) => !isJudged(request)) ?? [];
    return [...stored, ...copied.map((entry) => ({ ...entry, page: this.app.url }))];
  }

  /** The manifest is read again, so that turning a tool off reaches a server that is running. */
  private async grant(tool: string): Promise<Grant | undefined> {
    const manifest = await this.currentManifest();
    if (!manifest) throw new RoteError('not_approved', `${this.folder} has been removed.`, 'Learn the app again.');
    const operation = manifest.operations.find(({ recipe }) => recipe.name === tool);
    const hash = this.built.get(tool);
    if (!operation || !hash) return undefined;
    const stored = await this.stored(tool);
    const saved = [stored, operation].find((known) => known && hashRecipe(known.recipe) === hash)?.repairs ?? [];
    return { hash, origin: originOf(this.app), policy: operation.policy, repairs: this.repairs.get(hash) ?? saved };
  }

  private async recordCall(record: CallRecord): Promise<void> {
    const [grant, stored] = await Promise.all([this.grant(record.tool), this.stored(record.tool)]);
    if (stored && hashRecipe(stored.recipe) === grant?.hash) return this.store.recordCall(this.app.name, record);
    // An edited command says nothing of the stored tool.
    const { repairs = [], blamesApp: _blamesApp, ...entry } = record;
    if (grant && repairs.length > 0) this.repairs.set(grant.hash, mergeRepairs(grant.repairs, repairs));
    await this.logActivity(entry);
  }
}
