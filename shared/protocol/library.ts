import type { App } from '../recipe/app.ts';
import type { RecipeEdit } from '../recipe/editing.ts';
import type { Arguments, Draft, Recipe, Repair } from '../recipe/recipe.ts';
import { freeIdentifier } from '../recipe/target.ts';
import type { Activity, ActivityPage, ActivityQuery } from './activity.ts';
import type { Authority, Policy } from './authority.ts';
import type { Trouble } from './health.ts';
import type { HeldRequest, Verdict } from './held.ts';
import type { Checkpoint, Evidence, Learned, LearnMode, SkippedControl } from './learning.ts';

export interface Tool {
  recipe: Recipe;
  policy: Policy;
  repairs: Repair[];
  /** Present while it is failing. */
  trouble?: Trouble;
}

export interface PendingDraft extends Draft {
  /** What approving it would do to the app's tools. */
  change: 'added' | 'changed' | 'unchanged';
  /** The policy that it gets unless the person chooses another. */
  policy: Policy;
}

/** A skipped tool was not run at all, and counts neither for nor against the pass rate. */
export interface ToolValidation {
  tool: string;
  passed: boolean;
  how: 'live' | 'rehearsed' | 'skipped';
  confidence: number;
  error?: string;
  /** When it was tried, where that was in an earlier validation. */
  at?: string;
}

/** One call of the scenario in `test-task.md`. */
export interface ScenarioStep extends Omit<ToolValidation, 'confidence'> {
  args: Arguments;
}

export interface ValidationReport {
  at: string;
  /** False under a 70% pass rate. */
  passing: boolean;
  passRate: number;
  tools: ToolValidation[];
  warnings: string[];
  leftovers: string[];
  unexplored: string[];
  scenario: ScenarioStep[];
}

/** A site's WebMCP tool that is offered as an MCP tool of its own. Its origin and name identify it. */
export interface PinnedTool {
  url: string;
  origin: string;
  name: string;
  description: string;
  inputSchema: Record<string, unknown>;
}

export interface StoredApp {
  app: App;
  /** Absent until the first approval. */
  version?: string;
  /** The id of the browser profile that it was learned in. */
  profile?: string;
  tools: Tool[];
  drafts: PendingDraft[];
  /** How the drafts will be merged, and the tools that approving them would drop. */
  pending?: { mode: LearnMode; removes: string[] };
  /** The names of the drafts that the person has removed. */
  removed: string[];
  skipped: SkippedControl[];
  /** The requests that were held on its origin, and may be reads. */
  held: HeldRequest[];
  /** What the last learning did not reach. */
  unexplored: string[];
  /** What its record types probably offer, and the last learning did not find. */
  gaps: string[];
  /** Why each tool or draft that was tried has no direct route, by its id. */
  withoutRoute: Record<string, string>;
  /** The names of its record types, the main ones first. */
  types: string[];
  validation?: ValidationReport;
  /** A `claude mcp add` line for the generated server. Absent while validation is failing. */
  registerCommand?: string;
  /** What the person should be told about the last change, such as where their edit of a generated file went. */
  notices: string[];
}

/** Why no direct route was proven for the recipe with this id and this `routeKeyOf`. */
export interface RouteMiss {
  id: string;
  key: string;
  reason: string;
}

/** An app in a list of many. */
export interface AppSummary {
  app: App;
  tools: number;
  /** The number of its drafts, if they await review. */
  toReview: number;
  failing: number;
  isValidated: boolean;
}

export interface DraftEdit extends RecipeEdit {
  ticked?: boolean;
  policy?: Policy;
}

export interface Approval extends RecipeEdit {
  /** The `id` of the draft's recipe. */
  id: string;
  /** `hashRecipe` of the draft as the person saw it, so that one swapped meanwhile is refused. */
  hash: string;
  /** The person's choice. Without one, it is the draft's `policy`. */
  policy?: Policy;
}

/** The learned apps. The store implements it; the extension reaches it through the native host. */
export interface Library extends Authority {
  listApps(): Promise<{ apps: StoredApp[]; unreadable: { name: string; error: string }[] }>;
  summariseApps(): Promise<{ apps: AppSummary[]; unreadable: { name: string; error: string }[] }>;
  getApp(app: string): Promise<StoredApp>;
  /** The app that serves a URL: the one with the longest matching base path. */
  findApp(url: string): Promise<StoredApp | undefined>;
  /** Stores drafts and the exploration log. `app` names the app being re-learned; a new one gets a name that is free. */
  saveLearned(learned: Learned, options: { mode: LearnMode; profile: string; app?: string }): Promise<StoredApp>;
  noteRouteMisses(app: string, misses: RouteMiss[]): Promise<void>;
  /** Adds or replaces one recorded or taught draft, creating the app if it is new. */
  saveDraft(app: App, draft: Draft, profile: string, traces?: Evidence['traces']): Promise<StoredApp>;
  /** Makes all of the edit or none. An approved tool that has no draft gets one, which must be approved in turn. */
  editDraft(app: string, id: string, edit: DraftEdit): Promise<StoredApp>;
  tickDrafts(app: string, ids: string[], ticked: boolean): Promise<void>;
  /** Drops all drafts. Unlike removed ones, learning offers them again. */
  discardDrafts(app: string): Promise<void>;
  /** Learning does not offer them again, until `forgetRemovals`. */
  removeDrafts(app: string, ids: string[]): Promise<StoredApp>;
  forgetRemovals(app: string): Promise<StoredApp>;
  /** Turns these drafts into tools and writes the server. Only a person's action may lead here. */
  approve(app: string, approvals: Approval[]): Promise<StoredApp>;
  setPolicy(app: string, tool: string, policy: Policy): Promise<StoredApp>;
  removeTool(app: string, tool: string): Promise<StoredApp>;
  saveValidation(app: string, report: ValidationReport): Promise<StoredApp>;
  removeApp(app: string): Promise<void>;
  revokeOrigin(origin: string): Promise<void>;
  heldByOrigin(): Promise<Record<string, HeldRequest[]>>;
  /** Only a person's action may lead here. */
  judgeRequest(origin: string, request: string, verdict: Verdict): Promise<void>;
  activity(query: ActivityQuery): Promise<ActivityPage>;
  /** For every call but those that `recordCall` takes. */
  logActivity(entry: Activity): Promise<void>;
  /** Deletes an app's calls, or all calls if no app is given. Returns how many it deleted. */
  clearActivity(app?: string): Promise<number>;
  pinnedTools(): Promise<PinnedTool[]>;
  pinTool(tool: PinnedTool): Promise<void>;
  unpinTool(origin: string, name: string): Promise<void>;
  saveCheckpoint(checkpoint: Checkpoint): Promise<void>;
  /** Unfinished learning of the app at this URL. Saving finished learning clears it. */
  findCheckpoint(url: string): Promise<Checkpoint | undefined>;
}

/** An id for a new draft. A tool keeps its id when it is renamed, and a draft with that id would replace it. */
export function freeId(wanted: string, stored: Pick<StoredApp, 'tools' | 'drafts'> | undefined): string {
  return freeIdentifier(wanted, (id) =>
    [...(stored?.tools ?? []), ...(stored?.drafts ?? [])].some(({ recipe }) => recipe.id === id),
  );
}

export function recipesIn({ tools, drafts }: Pick<StoredApp, 'tools' | 'drafts'>): Recipe[] {
  return [...tools, ...drafts].map(({ recipe }) => recipe);
}

/** Whether any draft needs the person. Those that an approval left out are unticked, and do not count. */
export function awaitsReview({ drafts, version }: { drafts: { ticked: boolean }[]; version?: string }): boolean {
  return drafts.some(({ ticked }) => ticked || !version);
}
