import type { LearnOrder } from '../../../shared/lifecycle/learn.ts';
import type { Policy } from '../../../shared/protocol/authority.ts';
import type { Question } from '../../../shared/protocol/call.ts';
import type { HeldRequest } from '../../../shared/protocol/held.ts';
import type { LearnProgress } from '../../../shared/protocol/learning.ts';
import type { Approval, Library, StoredApp } from '../../../shared/protocol/library.ts';
import type { Arguments, Recipe } from '../../../shared/recipe/recipe.ts';
import type { Failure, ToolResult } from '../../../shared/result/result.ts';
import type { TaskGrant } from '../../../shared/runtime/task-grants.ts';
import type { Readable } from '../../../shared/teach/page/pointing.ts';
import type { HostState } from '../host-port.ts';

export interface RecordingState {
  phase: 'starting' | 'recording' | 'drafting';
  steps: { id: number; text: string }[];
  pointing?: Readable;
  /** The name that the draft will have. */
  name?: string;
  /** The hosts of the tabs that the app has opened, in which nothing is recorded. */
  unrecorded?: string[];
  /** Why the last Stop made no draft. */
  problem?: Pick<Failure, 'error' | 'hint'>;
  /** The id of the draft that it ended in. */
  draft?: string;
}

export interface WatchingState {
  phase: 'starting' | 'watching' | 'finishing';
  /** How many things that were done are yet to be drafted. */
  waiting: number;
  /** Why some gave no draft. */
  passedOver: string[];
}

/** A draft that learning has found so far, with its steps in words. */
export interface DraftPreview extends Pick<Recipe, 'id' | 'name' | 'description' | 'risk' | 'intent' | 'parameters'> {
  steps: string[];
}

/** Long work that goes on whether or not a panel is open. An origin has one job at a time. */
export interface Job {
  id: string;
  origin: string;
  title: string;
  status: 'running' | 'stopping' | 'done' | 'failed';
  /** The stored app that it works on. Learning a new app sets it at the end. */
  app?: string;
  order?: LearnOrder;
  recording?: RecordingState;
  watching?: WatchingState;
  phase?: LearnProgress['phase'];
  message: string;
  fraction?: number;
  drafts: DraftPreview[];
  /** What the person should know about a job that is done. */
  remark?: string;
  /** It ended early, and left its drafts and a checkpoint. */
  unfinished?: boolean;
  isOutOfTime?: boolean;
  failure?: Failure;
}

export interface PendingQuestion extends Question {
  id: string;
}

/** What the worker publishes in `storage.session`, which content scripts cannot read. */
export interface LiveState {
  jobs: Job[];
  questions: PendingQuestion[];
  /** The tasks that agents may now do for real. */
  tasks: TaskGrant[];
  /** Changes whenever a query may have a new answer. */
  revision: string;
}

export interface Site {
  host: HostState;
  stored?: StoredApp;
  /** The number of drafts that unfinished learning had found. Absent when there is none to go on from. */
  checkpointDrafts?: number;
}

export interface OpenedApp extends StoredApp {
  /** Its learning ended with more to try. */
  canGoOn: boolean;
}

export interface Overview extends Awaited<ReturnType<Library['summariseApps']>> {
  origins: string[];
  held: Record<string, HeldRequest[]>;
  profile: string;
}

export interface PanelQueries {
  site(url: string): Promise<Site>;
  overview(): Promise<Overview>;
  app(name: string): Promise<OpenedApp>;
  activity: Library['activity'];
}

export interface PanelCommands
  extends Pick<
    Library,
    | 'editDraft'
    | 'tickDrafts'
    | 'discardDrafts'
    | 'clearActivity'
    | 'removeDrafts'
    | 'forgetRemovals'
    | 'removeTool'
    | 'removeApp'
    | 'revokeOrigin'
    | 'judgeRequest'
  > {
  /** This and `validate` resolve once their job has started. */
  learn(order: LearnOrder): Promise<void>;
  validate(app: string): Promise<void>;
  /** Records in the person's tab on the URL's origin, or in a new one. The next three name the recording by that origin. */
  record(url: string, name?: string): Promise<void>;
  pointAt(origin: string, what: Readable | null): Promise<void>;
  removeStep(origin: string, id: number): Promise<void>;
  stopRecording(origin: string, name: string): Promise<void>;
  watch(url: string): Promise<void>;
  /** What was done until then is still drafted. */
  stopWatching(origin: string): Promise<void>;
  endTask(id: string): Promise<void>;
  /** Marks a draft's or tool's targets on the page, and gives the indices of the steps that it could mark. */
  showTargets(app: string, id: string, isDraft: boolean): Promise<number[]>;
  /** Stops a job that is running, and forgets one that has ended. */
  endJob(id: string): Promise<void>;
  approve(app: string, approvals: Approval[]): Promise<void>;
  setPolicy(app: string, tool: string, policy: Policy): Promise<unknown>;
  rehearseDraft(app: string, id: string, args: Arguments): Promise<ToolResult>;
  runTool(app: string, id: string, args: Arguments): Promise<ToolResult>;
  answer(question: string, yes: boolean): Promise<void>;
}

export interface PanelRequest {
  to: 'panel';
  method: string;
  args: unknown[];
}

export interface PanelReply {
  value?: unknown;
  failure?: Failure;
}

export function isActive({ status }: Job): boolean {
  return status === 'running' || status === 'stopping';
}
