import engineScript from '../page/engine.gen.ts';
import type * as EngineApi from '../page/engine.inject.ts';
import { LIMITS } from '../protocol/limits.ts';
import type { App } from '../recipe/app.ts';
import type { Arguments, Repair } from '../recipe/recipe.ts';
import type { Check, Step, StepOf } from '../recipe/step.ts';
import type { Target, Value } from '../recipe/target.ts';
import { parametersNeededBy } from '../recipe/walk.ts';
import type { NativeDialog } from '../tab/dialogs.ts';
import type { Frame } from '../tab/frame.ts';
import type { Remote } from '../tab/page-script.ts';
import type { Tab } from '../tab/tab.ts';
import type { Write } from '../tab/traffic.ts';
import watch from '../tab/watch.gen.ts';

export interface RunOptions {
  app: App;
  args: Arguments;
  signal: AbortSignal;
  stepMs?: number;
  /** The tab is guarded, so a held write counts as accepted. */
  rehearsal?: boolean;
  /** The tab is already on the view, so it is not loaded again. */
  inPlace?: boolean;
  /** No look-alike stands in for a target that is gone. */
  exactly?: boolean;
}

/** An element in a frame. It lasts as long as its document does. */
export interface Handle {
  frame: Frame;
  ref: number;
  /** The iframes that hold it, outermost first. */
  through: Handle[];
}

export interface Filled {
  handle: Handle;
  target: Target;
  text: string;
  description: string;
  /** The tab's count of documents when it was typed. */
  documents: number;
  clickedSince?: boolean;
}

/** A choice or a tick that was made in a form. */
export interface Chosen {
  step: StepOf<'select' | 'set_checked'>;
  path: string;
  ref: number;
  documents: number;
  clickedSince?: boolean;
}

/** The state of one pass over some steps. */
export interface Run extends RunOptions {
  tab: Tab;
  stepMs: number;
  /** Whether the recipe writes, which raises the bar for a repair. */
  strict: boolean;
  /** Where the present step sits in the recipe, such as `steps.2`. */
  path: string;
  writes: Write[];
  repairs: Repair[];
  /** What read and download steps found. */
  output: Record<string, unknown>;
  /** Filled fields, read back once more before the committing step. */
  filled: Filled[];
  chosen: Chosen[];
  /** Texts typed into password and card fields, which no result may repeat. */
  secrets: Set<string>;
  /** Digests of the browser's storage before the first step, where a check looks at it. */
  storageBefore?: number[];
  /** The element last acted on. */
  touched?: Handle;
  /** How many fetches, documents and writes the tab had started before the last step that gave input. */
  fetchesAtInput: number;
  documentsAtInput: number;
  writesAtInput: number;
  /** A digest of the rows that the next step reads, as they were before that input. */
  rowsAtInput?: string;
  /** The answers for the dialogs that the present step is about to raise. */
  answers: StepOf<'answer_dialog'>[];
  /** Alerts, and the questions that no step expected. */
  dialogs: NativeDialog[];
  /** Set by the runner for a committing step. A step calls it at the last moment before its input goes out. */
  beforeInput?: () => Promise<void>;
  /** The present step makes the change, whether or not it is marked so. */
  committing?: boolean;
  /** Set by the runner. A step calls it once it has found what it will act on or read. */
  beforeAct?: () => Promise<void>;
  /** Set by the runner. A long step calls it to show that the page still answers. */
  onProgress?: () => void;
  /** Set by the runner for a write: the rows whose names are known to be unique in all pages of their list. */
  uniqueRows?: Map<string, { exactCase: boolean }>;
}

/** Starts collecting writes and answering dialogs, until the options' signal ends. */
export function startRun(tab: Tab, options: RunOptions, strict: boolean): Run {
  const run: Run = {
    ...options,
    tab,
    strict,
    stepMs: options.stepMs ?? LIMITS.stepMs,
    path: '',
    writes: tab.traffic.collect(options.signal),
    repairs: [],
    output: {},
    filled: [],
    chosen: [],
    secrets: new Set(),
    fetchesAtInput: 0,
    documentsAtInput: 0,
    writesAtInput: 0,
    answers: [],
    dialogs: [],
  };
  // The scripts go in while a new document waits for its resources, not after. A step's own call reports any failure.
  tab.on(
    'Page.frameNavigated',
    ({ frame }) =>
      frame.parentId ?? Promise.allSettled([tab.mainFrame.install(engineScript), tab.mainFrame.install(watch)]),
    options.signal,
  );
  tab.dialogs.answerWith((dialog) => {
    if (dialog.type === 'beforeunload') return { accept: true };
    const answer = run.answers.shift();
    if (!answer || dialog.type === 'alert') run.dialogs.push(dialog);
    if (!answer) return { accept: dialog.type === 'alert' };
    return { accept: answer.accept, promptText: answer.value === undefined ? undefined : textOf(run, answer.value) };
  }, options.signal);
  return run;
}

/** Has the choice confirmed before the committing step. Outside a form, making it again might be a second write. */
export async function noteChoice(run: Run, step: Chosen['step'], { frame, ref }: Handle): Promise<void> {
  if (!run.strict || run.committing || !(await inPage(frame).isInForm(ref))) return;
  const others = run.chosen.filter((other) => other.ref !== ref);
  run.chosen = [...others, { step, path: run.path, ref, documents: run.tab.documents }];
}

export function inPage(frame: Frame): Remote<typeof EngineApi> {
  return frame.use(engineScript);
}

export function resolveValue({ args }: Pick<Run, 'args'>, value: Value | boolean): unknown {
  return typeof value === 'object' ? args[value.param] : value;
}

export function textOf(run: Pick<Run, 'args'>, value: Value): string {
  return String(resolveValue(run, value) ?? '');
}

export function applies(part: Step | Check, args: Arguments): boolean {
  return parametersNeededBy(part).every((name) => args[name] !== undefined);
}
