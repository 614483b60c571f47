import type { Download } from '../page/downloaded-file.ts';
import engineScript from '../page/engine.gen.ts';
import type * as EngineApi from '../page/engine.inject.ts';
import type { App } from '../recipe/app.ts';
import type { Arguments, Repair } from '../recipe/recipe.ts';
import type { Check, Step, StepOf } from '../recipe/step.ts';
import type { Target, Value } from '../recipe/target.ts';
import { parametersNeededBy } from '../recipe/walk.ts';
import { LIMITS } from '../result/limits.ts';
import type { NativeDialog } from '../tab/dialogs.ts';
import type { Frame } from '../tab/frame.ts';
import type { Remote } from '../tab/page-script.ts';
import type { Tab } from '../tab/tab.ts';
import type { Write } from '../tab/traffic.ts';
import watch from '../tab/watch.gen.ts';

export interface Mode {
  /** The recipe writes, which raises the bar for a repair. */
  strict: boolean;
  /** The tab is guarded, so a held write counts as accepted. */
  rehearsal?: boolean;
  /** The tab is already on the view, so it is not loaded again. */
  inPlace?: boolean;
  /** The tab is the person's, so its page is never loaded again. */
  isBorrowed?: boolean;
  /** No look-alike stands in for a target that is gone. */
  exactly?: boolean;
}

export interface RunOptions extends Omit<Mode, 'strict' | 'isBorrowed'> {
  app: App;
  args: Arguments;
  signal: AbortSignal;
  stepMs?: number;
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
  /** The text in the field's own format. */
  typed: string;
  /** It is read back only after it has been left, since the app may rewrite it then. */
  isLeftFirst?: boolean;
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

/** The step that is being performed. */
interface PresentStep {
  /** Where it sits in the recipe, such as `steps.2`. */
  path: string;
  /** It makes the change, whether or not it is marked so. */
  committing?: boolean;
  /** The next step presses a key. */
  isBeforeKey?: boolean;
  /** The next step's target. */
  leadsTo?: Target;
  /** The answers to the dialogs that it is about to raise. */
  answers: StepOf<'answer_dialog'>[];
  /** What the tab had started before the last input, and a digest of the rows that the next step reads. */
  atInput: { fetches: number; documents: number; writes: number; rows?: string };
}

/** What has been entered. It is read back once more before the committing step. */
interface Entries {
  filled: Filled[];
  chosen: Chosen[];
  /** Texts typed into password and card fields, which no result may repeat. */
  secrets: Set<string>;
  /** Parameters whose values their fields held already. */
  unchanged: Set<string>;
  /** Every field that was typed into, read back or not. */
  typedSoFar: Filled[];
  /** Parameters that are numbers, though they are given as text. */
  numeric: Set<string>;
  /** The encoding in which the form is sent. */
  charset?: string;
}

/** What has come of the steps so far. */
export interface RunLog {
  writes: Write[];
  /** What the app sent on loading or between calls, which is not the tool's doing. */
  unasked: Write[];
  repairs: Repair[];
  /** What read and download steps found. */
  output: Record<string, unknown>;
  /** The file that a download step took. */
  download?: Download;
  /** Alerts, and the questions that no step expected. */
  dialogs: NativeDialog[];
}

/** What the runner of a whole recipe asks of its steps. Steps that are performed by themselves have none of it. */
interface Runner {
  /** A committing step calls it at the last moment before its input goes out. */
  beforeInput?: () => Promise<void>;
  /** A `confirm` step calls it before it says yes. What was sent until then only brought the question. */
  beforeConfirming?: () => Promise<void>;
  /** A step calls it once it has found what it will act on or read. */
  beforeAct?: () => Promise<void>;
  /** Takes the place of a navigation, where pages are fetched and shown inert. */
  load?: (url: string) => Promise<unknown>;
  /** A long step calls it to show that the page still answers. */
  onProgress?: () => void;
  /** For a write: the rows whose names are known to be unique in all pages of their list. */
  uniqueRows?: Map<string, { exactCase: boolean }>;
  /** Digests of the browser's storage before the first step, where a check looks at it. */
  storageBefore?: number[];
}

/** One pass over some steps. */
export interface Run extends Required<Omit<RunOptions, keyof Mode>> {
  tab: Tab;
  mode: Mode;
  step: PresentStep;
  form: Entries;
  log: RunLog;
  runner: Runner;
  /** The tool's name and the label of its committing control, whose words its own write may share. */
  purpose: string;
  /** The parameters by which the view's address names a record. */
  record: string[];
  /** The element last acted on. */
  touched?: Handle;
}

/** Starts collecting writes and answering dialogs, until the options' signal ends. */
export function startRun(tab: Tab, options: RunOptions, strict: boolean): Run {
  const { app, args, signal, stepMs = LIMITS.stepMs, rehearsal, inPlace, exactly } = options;
  const run: Run = {
    tab,
    app,
    args,
    signal,
    stepMs,
    mode: { strict, rehearsal, inPlace, exactly, isBorrowed: inPlace && strict && !rehearsal },
    step: { path: '', answers: [], atInput: { fetches: 0, documents: 0, writes: 0 } },
    form: { filled: [], chosen: [], secrets: new Set(), unchanged: new Set(), typedSoFar: [], numeric: new Set() },
    log: { writes: tab.traffic.collect(signal), unasked: [], repairs: [], output: {}, dialogs: [] },
    runner: {},
    purpose: '',
    record: [],
  };
  tab.holdOn(signal);
  // Installs the page scripts while a new document still waits for its resources, which saves time. If that fails, the
  // step that needs them reports it.
  tab.on(
    'Page.frameNavigated',
    ({ frame }) =>
      frame.parentId ?? Promise.allSettled([tab.mainFrame.install(engineScript), tab.mainFrame.install(watch)]),
    options.signal,
  );
  tab.dialogs.answerWith((dialog) => {
    if (dialog.type === 'beforeunload') return { accept: true };
    const answer = run.step.answers.shift();
    if (!answer || dialog.type === 'alert') run.log.dialogs.push(dialog);
    if (!answer) return { accept: dialog.type === 'alert' };
    return { accept: answer.accept, promptText: answer.value === undefined ? undefined : textOf(run, answer.value) };
  }, options.signal);
  return run;
}

/** For an input that only leads up to the one that makes the change, such as opening a dropdown. */
export function withoutCommit(run: Run): Run {
  return { ...run, runner: { ...run.runner, beforeInput: undefined } };
}

/**
 * Notes a choice, to be checked again before the committing step. One outside a form is not noted, since making it
 * again might be a second write.
 */
export async function noteChoice(run: Run, step: Chosen['step'], { frame, ref }: Handle): Promise<void> {
  if (!run.mode.strict || run.step.committing || !(await inPage(frame).isInForm(ref))) return;
  const others = run.form.chosen.filter((other) => other.ref !== ref);
  run.form.chosen = [...others, { step, path: run.step.path, ref, documents: run.tab.documents }];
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
