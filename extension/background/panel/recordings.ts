import { snakeCase } from '../../../shared/language/words.ts';
import { freeId, recipesIn } from '../../../shared/protocol/library.ts';
import { originOf } from '../../../shared/recipe/app.ts';
import type { Step } from '../../../shared/recipe/step.ts';
import { identifierSchema } from '../../../shared/recipe/target.ts';
import { clip } from '../../../shared/result/limits.ts';
import { RoteError, toFailure } from '../../../shared/result/result.ts';
import { abortable } from '../../../shared/tab/waiting.ts';
import { type Act, describeAct, targetInRow } from '../../../shared/teach/act.ts';
import { draftShown, withRoute } from '../../../shared/teach/draft.ts';
import { FollowedTabs } from '../../../shared/teach/followed-tabs.ts';
import type { Readable } from '../../../shared/teach/page/pointing.ts';
import { Recording } from '../../../shared/teach/recording.ts';
import { inPlaceOf } from '../../../shared/teach/replacing.ts';
import { stepsOf } from '../../../shared/teach/shown.ts';
import type { Background } from '../background.ts';
import type { Job, RecordingState } from './api.ts';
import type { Work } from './jobs.ts';
import { personCall } from './person.ts';

interface Running {
  recording: Recording;
  show(): void;
  /** Ends the wait for Stop. */
  stop?(name: string | undefined): void;
}

type Update = Parameters<Work>[0];

/** The recordings under way, by origin. */
export class Recordings {
  private readonly running = new Map<string, Running>();

  constructor(private readonly background: Background) {}

  /** `name` is offered as the draft's. */
  work(origin: string, tabId: string, name?: string): Work {
    return (update, signal): Promise<Partial<Job>> => this.record({ origin, firstTab: tabId, name }, update, signal);
  }

  point(origin: string, what: Readable | undefined): Promise<void> {
    return this.on(origin).recording.point(what);
  }

  removeStep(origin: string, id: number): void {
    const { recording, show } = this.on(origin);
    recording.remove(id);
    show();
  }

  stop(origin: string, typed: string): void {
    const name = typed.trim() ? snakeCase(typed, 8) : undefined;
    if (name !== undefined && !identifierSchema.safeParse(name).success) {
      throw new RoteError(
        'invalid_input',
        'A name needs Latin letters.',
        'Use one like `create_note`, or leave it empty.',
      );
    }
    this.on(origin).stop?.(name);
  }

  private on(origin: string): Running {
    const running = this.running.get(origin);
    if (running) return running;
    throw new RoteError('state_error', 'The recording has ended.', 'Record the tool again.');
  }

  private async record(
    { origin, firstTab, name: offered }: { origin: string; firstTab: string; name?: string },
    update: Update,
    signal: AbortSignal,
  ): Promise<Partial<Job>> {
    const ended = new AbortController();
    let state: Pick<RecordingState, 'phase' | 'problem'> = { phase: 'recording' };
    let isLost = false;
    const show = (change: typeof state = state): void => {
      state = change;
      const { pointing, steps } = recording;
      if (!ended.signal.aborted)
        update({
          recording: { ...state, name: offered, pointing, unrecorded: [...tabs.unrecorded], steps: steps.map(inWords) },
        });
    };
    // Closing the first tab, or cancelling the debugging bar, is as good as Stop.
    const onLost = (id: string, isCancelled: boolean): void => {
      isLost ||= isCancelled || id === firstTab;
      if (isLost) running.stop?.(offered);
    };
    const following = { origin, firstTab, isWatching: false, onChange: (): void => show(), onLost };
    const tabs: FollowedTabs = new FollowedTabs(this.background.runtime, following, ended.signal);
    const recording: Recording = new Recording(tabs);
    const running: Running = { recording, show: (): void => show() };
    try {
      await tabs.start();
      this.running.set(origin, running);
      show();
      for (;;) {
        const name = await abortable(
          new Promise<string | undefined>((stop) => Object.assign(running, { stop })),
          signal,
        );
        show({ phase: 'drafting' });
        try {
          return await this.draft(recording, name, update, signal);
        } catch (error) {
          if (signal.aborted || isLost) throw error;
          const { error: text, hint } = toFailure(error);
          show({ phase: 'recording', problem: { error: text, hint: `The recording goes on. ${hint}` } });
        }
      }
    } catch (error) {
      if (signal.aborted) return { remark: 'The recording was discarded.' };
      throw error;
    } finally {
      ended.abort();
      this.running.delete(origin);
      await tabs.ended();
    }
  }

  private async draft(
    recording: Recording,
    name: string | undefined,
    update: Update,
    signal: AbortSignal,
  ): Promise<Partial<Job>> {
    const { runtime, library, profile } = this.background;
    update({ message: 'Waiting for the app to save' });
    const shown = await recording.demonstration();
    const [first] = stepsOf(shown);
    const known = first && (await library.findApp(first.url));
    const call = personCall({ signal, progress: ({ message }): void => update({ message }) });
    const recipes = known ? recipesIn(known) : [];
    const proposal = { app: known?.app, known: recipes, name, sourceTab: shown.sourceTab };
    const { app, draft, result, traces } = await withRoute(
      runtime,
      await draftShown(runtime, shown, proposal, call),
      proposal,
      call,
    );
    // A tool that is recorded again under its own name is replaced, once the draft is approved.
    const old = recipes.find((each) => each.name === name);
    const recipe = old ? inPlaceOf(old, draft.recipe) : { ...draft.recipe, id: freeId(draft.recipe.id, known) };
    const stored = await library.saveDraft(app, { ...draft, recipe }, await profile(), traces);
    await library.allowOrigin(originOf(app));
    const remark =
      result?.success === false
        ? `It is kept as an unticked draft, since its replay failed. What you did may have used up what it acts on: try it with other values.`
        : undefined;
    return { app: stored.app.name, remark, recording: { phase: 'drafting', steps: [], draft: recipe.id } };
  }
}

function inWords(act: Act): RecordingState['steps'][number] {
  const { id, step, seen } = act;
  if (seen?.field?.secret) return { id, text: `Type into ${seen.target.description} (not recorded)` };
  if (step.do === 'upload') return { id, text: `Upload a file to ${step.target.description}` };
  const target = seen?.row?.isRecord ? targetInRow(act, seen.row.key) : undefined;
  return { id, text: clip(describeAct(target ? { ...act, step: { ...step, target } as Step } : act), 200) };
}
